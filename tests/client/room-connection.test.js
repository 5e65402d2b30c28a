import assert from "node:assert/strict";
import { test } from "node:test";
import { backoffMs, Connection, lineTo } from "../../client-web/public/room-client/connection.js";
import { fakeNetwork } from "./support/room.js";

function connected(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const network = fakeNetwork();
  const onDrop = t.mock.fn();
  const connection = new Connection(network, { onOpen() {}, onMessage() {}, onDrop });
  connection.start();
  network.latest().accept();
  const pass = async (ms) => {
    for (let passed = 0; passed < ms; passed += 50) {
      t.mock.timers.tick(50);
      await new Promise(setImmediate);
    }
  };
  return { connection, network, pass, drops: () => onDrop.mock.callCount() };
}

test("backoff grows, is jittered, and stays short through a restart's grace", () => {
  assert.deepEqual([backoffMs(0, 0), backoffMs(0, 1)], [100, 400]);
  assert.deepEqual([backoffMs(2, 0), backoffMs(2, 1)], [400, 1600]);
  assert.equal(backoffMs(14, 1), 2000);
  assert.equal(backoffMs(5000, 1), 10_000);
});

test("a quiet socket is pinged, and kept while it answers", async (t) => {
  const { network, pass, drops } = connected(t);
  for (let beat = 1; beat <= 10; beat++) {
    await pass(5000);
    assert.equal(network.latest().sent.length, beat);
    network.latest().say({ type: "pong", t: 0 });
  }
  assert.equal(drops(), 0);
});

test("a socket that dies without closing is given up within 15 s, and replaced", async (t) => {
  const { network, pass, drops } = connected(t);
  await pass(15_000);
  assert.equal(drops(), 1);
  assert.deepEqual(
    network.sockets.map(({ readyState }) => readyState),
    [3, 0],
  );
});

test("an attempt that hangs is given up too", async (t) => {
  const { network, pass } = connected(t);
  network.latest().hangUp();
  await pass(14_500);
  assert.equal(network.sockets.length, 3);
});

test("waking skips the backoff", (t) => {
  const { connection, network } = connected(t);
  network.latest().hangUp();
  connection.wake();
  assert.equal(network.sockets.length, 2);
});

test("waking tests an open socket, with little patience", async (t) => {
  const { connection, network, pass, drops } = connected(t);
  connection.wake();
  assert.equal(network.latest().sent[0].type, "ping");
  await pass(2000);
  assert.equal(drops(), 1);
});

test("a welcome starts the backoff afresh", async (t) => {
  const { network, pass } = connected(t);
  for (let failure = 0; failure < 6; failure++) {
    network.latest().hangUp();
    await pass(3000);
  }
  network.latest().accept();
  network.latest().say({ type: "welcome" });
  network.latest().hangUp();
  await pass(400);
  assert.equal(network.sockets.length, 8);
});

test("once stopped, it stays away", async (t) => {
  const { connection, network, pass } = connected(t);
  connection.stop();
  connection.wake();
  await pass(60_000);
  assert.equal(network.sockets.length, 1);
});

/** The server goes, and takes with it the socket and the one that is tried next. */
async function inOutage(t, health = async () => false) {
  const line = connected(t);
  const { network, pass } = line;
  network.isServerUp = t.mock.fn(health);
  network.latest().hangUp();
  await pass(400);
  network.latest().hangUp();
  return { ...line, asked: () => network.isServerUp.mock.callCount() };
}

test("an ordinary drop is mended without asking after the server", async (t) => {
  const { network, asked } = await inOutage(t);
  assert.deepEqual([network.sockets.length, asked()], [2, 0]);
});

for (const [how, health] of [
  ["refuses", async () => false],
  ["hangs", () => new Promise(() => {})],
]) {
  test(`no socket is tried while the server ${how}, and one is within 2 s of its return`, async (t) => {
    t.mock.method(Math, "random", () => 1);
    const { network, pass } = await inOutage(t, health);
    await pass(120_850);
    assert.equal(network.sockets.length, 2);
    network.isServerUp = async () => true;
    await pass(2000);
    assert.equal(network.sockets.length, 3);
  });
}

test("a server that is down is asked twice a second at most", async (t) => {
  t.mock.method(Math, "random", () => 0);
  const { pass, asked } = await inOutage(t);
  await pass(60_000);
  assert.equal(asked(), 120);
});

test("a socket that fell silent is replaced only once the server answers", async (t) => {
  const { network, pass, drops } = connected(t);
  network.isServerUp = async () => false;
  await pass(30_000);
  assert.deepEqual([drops(), network.sockets.length], [1, 1]);
});

test("waking in an outage asks after the server at once", async (t) => {
  const { connection, network, asked } = await inOutage(t);
  connection.wake();
  assert.deepEqual([network.sockets.length, asked()], [2, 1]);
});

for (const [what, meanwhile, sockets] of [
  ["open one socket between them", () => {}, 3],
  ["open none once it is stopped", (connection) => connection.stop(), 2],
]) {
  test(`late answers ${what}`, async (t) => {
    const waiting = [];
    const slow = () => new Promise((answer) => waiting.push(answer));
    const { connection, network, pass } = await inOutage(t, slow);
    await pass(5000);
    meanwhile(connection);
    for (const answer of waiting) answer(true);
    await pass(50);
    assert.equal(network.sockets.length, sockets);
  });
}

test("the server is up if anything but a proxy's error comes from its own path", async (t) => {
  const line = lineTo("https://example.org/hanoi/", () => "K7M-2QX-9PD");
  const fetched = t.mock.method(globalThis, "fetch", () => Promise.reject(new TypeError()));
  assert.equal(await line.isServerUp(), false);
  assert.equal(String(fetched.mock.calls[0].arguments[0]), "https://example.org/hanoi/healthz");
  for (const [status, isUp] of [
    [200, true],
    [404, true],
    [429, true],
    [502, false],
    [504, false],
  ]) {
    fetched.mock.mockImplementation(async () => new Response("", { status }));
    assert.equal(await line.isServerUp(), isUp, String(status));
  }
});
