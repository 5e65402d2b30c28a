// Colyseus on its default transport, with MessagePack messages and no schema state.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { isBroadcast, Race } from "./race.js";

// Both are cheaper than the defaults of 50 ms and 3 s. A patch rate of 0 would start a 17 ms clock.
const PATCH_MS = 1000;
const PING_MS = 60_000;

class Hanoi extends Room {
  onCreate() {
    this.patchRate = PATCH_MS;
    const race = new Race();
    for (const command of ["move", "join", "watch", "start"]) {
      this.onMessage(command, (client, body) => {
        const { type, ...reply } = race.answer(client.userData, command, body ?? {});
        if (isBroadcast(type)) this.broadcast(type, reply);
        else client.send(type, reply);
      });
    }
  }

  /** @param {import("@colyseus/core").Client} client */
  onJoin(client) {
    client.userData = { player: null };
  }
}

const transport = new WebSocketTransport({ pingInterval: PING_MS });
const game = new Server({ transport, gracefullyShutdown: false, greet: false });
game.define("hanoi", Hanoi);
await game.listen(0, "127.0.0.1");
console.log(`http://127.0.0.1:${transport.server.address().port}`);
