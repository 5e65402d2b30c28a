// Bun's server is uWebSockets. A room is one of its native topics.
import { isBroadcast, Race } from "./race.js";

/** @type {Race[]} */
const races = [];

const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch(request) {
    const [, area, topic] = new URL(request.url).pathname.split("/");
    if (area === "api" && topic === "rooms" && request.method === "POST") {
      return Response.json({ room: `${races.push(new Race()) - 1}` }, { status: 201 });
    }
    const race = area === "ws" ? races[Number(topic)] : undefined;
    const upgraded = race && server.upgrade(request, { data: { player: null, race, topic } });
    return upgraded ? undefined : new Response("Not found", { status: 404 });
  },
  websocket: {
    open: (socket) => socket.subscribe(socket.data.topic),
    message(socket, text) {
      const member = socket.data;
      const reply = member.race.answerJson(member, text);
      const json = JSON.stringify(reply);
      if (isBroadcast(reply.type)) server.publish(member.topic, json);
      else socket.send(json);
    },
  },
});

console.log(server.url.origin);
