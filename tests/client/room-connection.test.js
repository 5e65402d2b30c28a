import assert from "node:assert/strict";
import { test } from "node:test";
import { backoffMs, Connection } from "../../client-web/public/room-client/connection.js";
import { fakeNetwork } from "./support/room.js";

function connected(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const network = fakeNetwork();
  const onDrop = t.mock.fn();
  const connection = new Connection({
    openSocket: network.open,
    onOpen() {},
    onMessage() {},
    onDrop,
  });
  connection.start();
  network.latest().accept();
  const pass = (ms) => {
    for (let passed = 0; passed < ms; passed += 50) t.mock.timers.tick(50);
  };
  return { connection, network, pass, drops: () => onDrop.mock.callCount() };
}

test("backoff grows, is jittered, and stays short through a restart's grace", () => {
  assert.deepEqual([backoffMs(0, 0), backoffMs(0, 1)], [100, 400]);
  assert.deepEqual([backoffMs(2, 0), backoffMs(2, 1)], [400, 1600]);
  assert.equal(backoffMs(14, 1), 3000);
  assert.equal(backoffMs(5000, 1), 10_000);
});

test("a quiet socket is pinged, and kept while it answers", (t) => {
  const { network, pass, drops } = connected(t);
  for (let beat = 1; beat <= 10; beat++) {
    pass(5000);
    assert.equal(network.latest().sent.length, beat);
    network.latest().say({ type: "pong", t: 0 });
  }
  assert.equal(drops(), 0);
});

test("a socket that dies without closing is given up within 15 s, and replaced", (t) => {
  const { network, pass, drops } = connected(t);
  pass(15_000);
  assert.equal(drops(), 1);
  assert.deepEqual(
    network.sockets.map(({ readyState }) => readyState),
    [3, 0],
  );
});

test("an attempt that hangs is given up too", (t) => {
  const { network, pass } = connected(t);
  network.latest().hangUp();
  pass(15_000);
  assert.equal(network.sockets.length, 3);
});

test("waking skips the backoff", (t) => {
  const { connection, network } = connected(t);
  network.latest().hangUp();
  connection.wake();
  assert.equal(network.sockets.length, 2);
});

test("waking tests an open socket, with little patience", (t) => {
  const { connection, network, pass, drops } = connected(t);
  connection.wake();
  assert.equal(network.latest().sent[0].type, "ping");
  pass(2000);
  assert.equal(drops(), 1);
});

test("a welcome starts the backoff afresh", (t) => {
  const { network, pass } = connected(t);
  for (let failure = 0; failure < 6; failure++) {
    network.latest().hangUp();
    pass(3000);
  }
  network.latest().accept();
  network.latest().say({ type: "welcome" });
  network.latest().hangUp();
  pass(400);
  assert.equal(network.sockets.length, 8);
});

test("once stopped, it stays away", (t) => {
  const { connection, network, pass } = connected(t);
  connection.stop();
  connection.wake();
  pass(60_000);
  assert.equal(network.sockets.length, 1);
});
