// Node.js with `ws`, which unmasks through the native bufferutil. A broadcast is encoded once.
import http from "node:http";
import { WebSocketServer } from "ws";
import { isBroadcast, Race } from "./race.js";

const TEXT_FRAME = { binary: false };

/** @type {{ race: Race, sockets: Set<import("ws").WebSocket> }[]} */
const rooms = [];

const web = http.createServer((request, response) => {
  if (`${request.method} ${request.url}` === "POST /api/rooms") {
    const room = `${rooms.push({ race: new Race(), sockets: new Set() }) - 1}`;
    response.writeHead(201, { "content-type": "application/json" }).end(JSON.stringify({ room }));
  } else {
    response.writeHead(404).end();
  }
});

// Shared listeners, with the state on the socket, cost less memory than closures for each.
/** @param {Buffer} data */
function onMessage(data) {
  const reply = this.room.race.answerJson(this, data.toString());
  const payload = Buffer.from(JSON.stringify(reply));
  if (!isBroadcast(reply.type)) return this.send(payload, TEXT_FRAME);
  for (const socket of this.room.sockets) socket.send(payload, TEXT_FRAME);
}

function onClose() {
  this.room.sockets.delete(this);
}

const upgrades = new WebSocketServer({ server: web, clientTracking: false });
upgrades.on("connection", (socket, request) => {
  socket.on("error", socket.terminate);
  socket.room = rooms[Number(request.url.replace("/ws/", ""))];
  socket.player = null;
  if (!socket.room) return socket.close();
  socket.room.sockets.add(socket);
  socket.on("message", onMessage).on("close", onClose);
});

web.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${web.address().port}`));
