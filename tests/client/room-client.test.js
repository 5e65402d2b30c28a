import assert from "node:assert/strict";
import { test } from "node:test";
import { fakeNetwork, lobby, racing, seat, TOWER } from "./support/room.js";

for (const name of ["document", "window", "localStorage", "sessionStorage"]) {
  const get = () => assert.fail(`${name} belongs to the page`);
  Object.defineProperty(globalThis, name, { get, configurable: true });
}
const { joinRoom, watchRoom } = await import("../../client-web/public/hanoi-client.js");

globalThis.location = { origin: "https://other.example" };

const LINK = "https://example.org/r/K7M-2QX-9PD";
const TOKEN = "0123456789abcdef0123456789abcdef";
const settled = () => new Promise(setImmediate);

/** Stands in for the network. Only the paths in `answering` answer over HTTP. */
function server(t, answering = ["/healthz", "/api/site"]) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(performance, "now", () => 0);
  t.mock.method(globalThis, "fetch", async ({ pathname }) => {
    if (!answering.includes(pathname)) throw new TypeError("Failed to fetch");
    return new Response("");
  });
  const { openSocket, latest, sockets } = fakeNetwork();
  globalThis.WebSocket = function WebSocket(url) {
    return Object.assign(openSocket(), { url });
  };
  return {
    latest,
    sockets,
    say: (message) => latest().say(message),
    refuse: (code) => latest().say({ type: "error", code, message: `Because of ${code}.` }),
    typesSent: () => latest().sent.map(({ type }) => type),
    /** Opens the socket that is due. */
    accept() {
      t.mock.timers.tick(2000);
      latest().accept();
    },
    welcome(room = lobby(), own = { player: 0, token: TOKEN }) {
      this.accept();
      latest().say({ type: "welcome", ...own, log: [], room });
    },
  };
}

async function joined(t, room) {
  const far = server(t);
  const joining = joinRoom(LINK, { name: "Ada" });
  far.welcome(room);
  const client = await joining;
  const [statuses, messages] = [[], []];
  client.addEventListener("change", () => statuses.push(client.status));
  client.addEventListener("message", ({ detail }) => messages.push(detail));
  return { far, client, statuses, messages };
}

for (const [link, socket] of [
  [LINK, "wss://example.org/ws/K7M-2QX-9PD"],
  [new URL(LINK), "wss://example.org/ws/K7M-2QX-9PD"],
  [` ${LINK}).\n`, "wss://example.org/ws/K7M-2QX-9PD"],
  [`${LINK}”`, "wss://example.org/ws/K7M-2QX-9PD"],
  ["https://example.org/hanoi/r/k7m2qx9pd/?a=/r/b#now", "wss://example.org/hanoi/ws/k7m2qx9pd"],
  ["http://[::1]:8080/r/w/B4XW9-T2MNC?overlay", "ws://[::1]:8080/r/ws/B4XW9-T2MNC"],
]) {
  test(`the link ${JSON.stringify(link)} is understood`, async (t) => {
    const far = server(t);
    const watching = watchRoom(link);
    far.welcome(lobby(), { player: null, token: null });
    const { player, token, board } = await watching;
    assert.deepEqual([far.latest().url, far.typesSent()], [socket, ["watch"]]);
    assert.deepEqual([player, token, board], [null, null, null]);
  });
}

test("what is not a room's link is refused", async () => {
  for (const link of [undefined, "K7M-2QX-9PD", "https://example.org/l/abc", "ftp://a.org/r/b"]) {
    await assert.rejects(joinRoom(link, { name: "Ada" }), { code: "bad_link" });
  }
});

for (const [what, link, options, greeting] of [
  ["a token", `${LINK}#seat=other`, { name: "Ada", token: TOKEN }, { token: TOKEN }],
  ["a personal link", `${LINK}#seat=${TOKEN}.`, undefined, { token: TOKEN }],
  ["no token", LINK, { name: "Ada", token: null, bot: true }, { name: "Ada", bot: true }],
]) {
  test(`a join with ${what} asks for the right seat`, async (t) => {
    const far = server(t);
    const joining = joinRoom(link, options);
    far.welcome();
    const { player, token } = await joining;
    const { new_token, ...sent } = far.latest().sent[0];
    assert.deepEqual([sent, player, token], [{ type: "join", name: "", ...greeting }, 0, TOKEN]);
  });
}

test("a refused join rejects with the server's reason, and is not repeated", async (t) => {
  const far = server(t);
  const joining = joinRoom(LINK, { name: "Ada" });
  far.accept();
  far.refuse("room_locked");
  await assert.rejects(joining, { code: "room_locked", message: "Because of room_locked." });
  t.mock.timers.tick(60_000);
  assert.equal(far.sockets.length, 1);
});

for (const [code, answering] of [
  ["unreachable", []],
  ["bad_origin", ["/healthz"]],
]) {
  test(`a socket that fails is explained at once as ${code}`, async (t) => {
    const far = server(t, answering);
    const joining = joinRoom(LINK, { name: "Ada" });
    far.latest().hangUp();
    await assert.rejects(joining, { code });
  });
}

for (const [code, happen] of [
  ["unreachable", () => {}],
  ["busy", (far) => far.refuse("busy")],
]) {
  test(`a join that gets nowhere is given up as ${code}`, async (t) => {
    const far = server(t);
    const joining = joinRoom(LINK, { name: "Ada" });
    far.accept();
    happen(far);
    t.mock.timers.tick(8000);
    await assert.rejects(joining, { code });
    assert.equal(far.latest().readyState, 3);
  });
}

test("a lost welcome is asked for again, as the same seat", async (t) => {
  const far = server(t);
  const joining = joinRoom(LINK, { name: "Ada" });
  far.accept();
  far.latest().hangUp();
  await settled();
  far.welcome();
  assert.equal((await joining).status, "live");
  assert.deepEqual(far.sockets[1].sent, far.sockets[0].sent);
});

test("the state is the wire's snapshot, with its clock brought up to date", async (t) => {
  const { far, client, statuses } = await joined(t, racing());
  assert.deepEqual(client.state, racing());
  performance.now.mock.mockImplementation(() => 1500.7);
  far.say({ type: "resigned", player: 1 });
  const expected = racing([{}, { status: "resigned" }]);
  assert.deepEqual(client.state, { ...expected, race: { ...expected.race, ms: 1500 } });
  assert.deepEqual(statuses, ["live"]);
});

test("quick moves are numbered in turn, and show on the board before the state", async (t) => {
  const { far, client, statuses } = await joined(t, racing());
  const made = [
    client.move(0, 2),
    client.move(0, 2),
    client.send({ type: "move", n: 9, from: 0, to: 1 }),
    client.undo(),
  ];
  assert.deepEqual(made, [true, false, true, true]);
  assert.deepEqual(
    far.latest().sent.flatMap(({ n }) => n ?? []),
    [1, 2, 3],
  );
  assert.deepEqual([client.board.pegs, client.state.players[0].board], [[[2, 3], [], [1]], TOWER]);
  assert.deepEqual(statuses, [], "no listener runs inside a call");
  await settled();
  assert.equal(statuses.length, 3);
});

test("refusals and answers are passed on, but not the client's own pongs", async (t) => {
  const { far, messages } = await joined(t);
  t.mock.timers.tick(5000);
  far.say({ type: "pong", t: far.latest().sent.at(-1).t });
  far.say({ type: "pong", t: 0 });
  far.refuse("not_host");
  far.refuse("not_racing");
  assert.deepEqual(
    messages.map(({ type, code }) => code ?? type),
    ["pong", "not_host", "not_racing"],
  );
});

for (const [where, race, sent] of [
  ["the same race", "r1", ["join", "resign", "rename"]],
  ["another race, unless it was meant for the last", "r2", ["join", "rename"]],
]) {
  test(`what is sent while reconnecting goes out in ${where}`, async (t) => {
    const { far, client, statuses } = await joined(t, racing());
    far.latest().hangUp();
    assert.ok(client.send({ type: "resign" }) && client.send({ type: "rename", name: "Eve" }));
    far.welcome({ ...racing(), race: { ...racing().race, race } });
    assert.deepEqual([far.typesSent(), statuses], [sent, ["reconnecting", "live"]]);
  });
}

function leaveUnheard(far, client) {
  client.send({ type: "leave" });
  far.latest().hangUp();
}

for (const [what, code, happen] of [
  ["a kick", "kicked", (far) => far.refuse("kicked")],
  ["another socket", "replaced", (far) => far.refuse("replaced")],
  ["close()", "closed", (_, client) => client.close()],
  [
    "leaving",
    "left",
    (far, client) => {
      client.send({ type: "leave" });
      far.say({ type: "left", player: 0 });
    },
  ],
  [
    "leaving, when the answer is lost,",
    "left",
    (far, client) => {
      leaveUnheard(far, client);
      far.accept();
      far.refuse("bad_token");
    },
  ],
]) {
  test(`${what} ends the visit as ${code}`, async (t) => {
    const { far, client, statuses } = await joined(t, racing());
    happen(far, client);
    client.close();
    await settled();
    assert.deepEqual([client.ending.code, statuses.at(-1)], [code, "closed"]);
    assert.deepEqual([client.move(0, 2), client.send({ type: "hint" })], [false, false]);
    t.mock.timers.tick(60_000);
    assert.equal(far.latest().readyState, 3);
  });
}

test("a leave that was lost is sent again", async (t) => {
  const { far, client } = await joined(t);
  leaveUnheard(far, client);
  far.welcome(lobby({ players: [seat(0)] }));
  assert.deepEqual(far.typesSent(), ["join", "leave"]);
});

test("a Ready that is taken back while reconnecting is not repeated", async (t) => {
  const { far, client } = await joined(t);
  client.send({ type: "ready", ready: true });
  far.latest().hangUp();
  client.send({ type: "ready", ready: false });
  far.welcome();
  assert.deepEqual(far.latest().sent.slice(1), [{ type: "ready", ready: false }]);
});

test("a watcher who leaves is closed", async (t) => {
  const far = server(t);
  const watching = watchRoom(LINK);
  far.welcome(lobby(), { player: null, token: null });
  const client = await watching;
  client.send({ type: "leave" });
  assert.equal(client.status, "closed");
});
