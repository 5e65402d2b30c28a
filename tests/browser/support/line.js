import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A relay on loopback that stands for one player's network, and fails as networks do. */
export async function openLine(server) {
  const sockets = new Set();
  let isCut = false;
  const relay = createServer((near) => {
    if (isCut) return near.destroy();
    const far = connect(server.port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("data", (bytes) => from.stalled || to.write(bytes));
      from.on("error", () => from.destroy());
      from.on("close", () => {
        sockets.delete(from);
        if (!from.stalled) to.end();
      });
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const line = {
    url: `http://127.0.0.1:${relay.address().port}/`,
    /** Closes every connection and refuses new ones. */
    cut() {
      isCut = true;
      for (const socket of sockets) socket.destroy();
    },
    /** The same, but open connections fall silent, and neither end is told. */
    stall() {
      isCut = true;
      for (const socket of sockets) socket.stalled = true;
    },
    mend() {
      isCut = false;
    },
  };
  relay.unref();
  return line;
}
