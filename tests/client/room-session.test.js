import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "../../client-web/public/room/session.js";
import { fakeNetwork, racing, TOWER } from "./support/room.js";

const FIRST = { from: 0, to: 2 };
const SECOND = { from: 0, to: 1 };

function memory(seat = null) {
  const store = {
    load: () => structuredClone(seat),
    save(next) {
      seat = structuredClone(next);
    },
    clear() {
      seat = null;
    },
  };
  return store;
}

/** Ada's tab. `welcome` opens its latest socket, with `log` as all that the server has of hers. */
function tab(seats) {
  const network = fakeNetwork();
  const session = new Session(network.open, seats);
  return {
    session,
    network,
    say: (message) => network.latest().say(message),
    refuse: (code, more) => network.latest().say({ type: "error", code, message: code, ...more }),
    numbersSent: () => network.latest().sent.flatMap(({ n }) => n ?? []),
    welcome(log = [], room = racing([{ moves: log.length }, {}])) {
      network.latest().accept();
      network.latest().say({ type: "welcome", player: 0, token: "secret", log, room });
    },
    comeBack(log, room) {
      session.wake();
      this.welcome(log, room);
    },
  };
}

function inRace(t, seats = memory()) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const ada = tab(seats);
  ada.session.join("Ada");
  ada.welcome();
  return ada;
}

function shuffle(session, count) {
  for (let i = 0; i < count; i++) assert.ok(i % 2 ? session.move(1, 0) : session.move(0, 1));
}

test("a move shows before the server has heard of it", (t) => {
  const { session, network } = inRace(t);
  session.move(0, 2);
  assert.deepEqual(session.run.board.pegs, [[2, 3], [], [1]]);
  assert.deepEqual(network.latest().sent.at(-1), { type: "move", n: 1, ...FIRST, race: "r1" });
});

test("an illegal move, and an undo of nothing, are not sent", (t) => {
  const ada = inRace(t);
  assert.equal(ada.session.move(1, 2), false);
  assert.equal(ada.session.undo(), false);
  assert.deepEqual(ada.numbersSent(), []);
});

test("moves made offline are sent on return, after those that the server has", (t) => {
  const ada = inRace(t);
  ada.session.move(0, 2);
  ada.network.latest().hangUp();
  ada.session.move(0, 1);
  ada.session.undo();
  assert.equal(ada.session.status, "reconnecting");
  ada.comeBack([FIRST]);
  assert.deepEqual(ada.network.latest().sent, [
    { type: "join", name: "", token: "secret" },
    { type: "move", n: 2, ...SECOND, race: "r1" },
    { type: "undo", n: 3, race: "r1" },
  ]);
});

test("acknowledged moves that a crash lost are sent again", (t) => {
  const ada = inRace(t);
  ada.session.move(0, 2);
  ada.say({ type: "moved", player: 0, n: 1, ...FIRST, ms: 5 });
  ada.network.latest().hangUp();
  ada.comeBack([]);
  assert.deepEqual(ada.numbersSent(), [1]);
});

test("a reload keeps the seat and the unsent moves", (t) => {
  const seats = memory();
  const before = inRace(t, seats);
  before.network.latest().hangUp();
  shuffle(before.session, 3);
  const after = tab(seats);
  assert.ok(after.session.resume());
  after.welcome();
  assert.deepEqual(after.numbersSent(), [1, 2, 3]);
});

for (const [what, race, log] of [
  ["another race's", "r0", [FIRST, SECOND]],
  ["at odds with the server's", "r1", [SECOND, FIRST]],
  ["illegal", "r1", [FIRST, FIRST]],
  ["rubbish", "r1", [FIRST, null]],
  ["no list", "r1", "rubbish"],
]) {
  test(`stored moves that are ${what} give way to the server's`, (t) => {
    t.mock.timers.enable({ apis: ["setTimeout"] });
    const ada = tab(memory({ token: "secret", race, log }));
    ada.session.resume();
    ada.welcome([FIRST]);
    assert.deepEqual(ada.session.run.log, [FIRST]);
    assert.deepEqual(ada.numbersSent(), []);
  });
}

test("a long backlog goes no faster than it is acknowledged", (t) => {
  const ada = inRace(t);
  ada.network.latest().hangUp();
  shuffle(ada.session, 400);
  ada.comeBack([]);
  assert.equal(ada.numbersSent().length, 250);
  ada.say({ type: "moved", player: 0, n: 1, ...SECOND, ms: 5 });
  assert.equal(ada.numbersSent().at(-1), 251);
});

test("rate-limited moves are sent again after the wait, and none is dropped", (t) => {
  const ada = inRace(t);
  shuffle(ada.session, 2);
  ada.refuse("rate_limited", { retry_after_ms: 700 });
  ada.refuse("out_of_order", { n: 2 });
  t.mock.timers.tick(699);
  assert.deepEqual(ada.numbersSent(), [1, 2]);
  t.mock.timers.tick(1);
  assert.deepEqual(ada.numbersSent(), [1, 2, 1, 2]);
});

test("a move that the server refuses is taken back, with those after it", (t) => {
  const ada = inRace(t);
  shuffle(ada.session, 3);
  ada.refuse("too_many_moves", { n: 1 });
  assert.deepEqual(ada.session.run.board, TOWER);
});

test("a hint for a position that has been left is not shown", (t) => {
  const ada = inRace(t);
  ada.session.move(0, 2);
  ada.say({ type: "hint", ...FIRST, n: 0 });
  assert.equal(ada.session.run.hint, null);
  ada.say({ type: "hint", ...SECOND, n: 1 });
  assert.deepEqual(ada.session.run.hint, SECOND);
});

test("a gap in a rival's moves fetches the room afresh", (t) => {
  const ada = inRace(t);
  ada.say({ type: "moved", player: 1, n: 2, ...FIRST, ms: 5 });
  assert.equal(ada.session.status, "reconnecting");
});

for (const code of ["replaced", "kicked"]) {
  test(`a tab that is ${code} does not come back by itself`, (t) => {
    const ada = inRace(t);
    ada.refuse(code);
    ada.session.wake();
    t.mock.timers.tick(60_000);
    assert.equal(ada.session.ending.code, code);
    assert.equal(ada.network.sockets.length, 1);
  });
}

test("a tab that slept through being replaced does not snatch the seat", (t) => {
  const seats = memory();
  const older = inRace(t, seats);
  older.network.latest().hangUp();
  tab(seats).session.resume();
  older.session.wake();
  older.network.latest().accept();
  assert.equal(older.session.ending.code, "replaced");
  assert.deepEqual(older.network.latest().sent, []);
});

test("a busy server is tried again, no sooner than it asks", (t) => {
  const ada = inRace(t);
  ada.network.latest().hangUp();
  ada.session.wake();
  ada.network.latest().accept();
  ada.refuse("busy", { retry_after_ms: 4000 });
  assert.equal(ada.session.obstacle, "busy");
  t.mock.timers.tick(4000);
  assert.equal(ada.network.sockets.length, 2);
  t.mock.timers.tick(800);
  assert.equal(ada.network.sockets.length, 3);
});

test("a command is refused, not queued, while offline", (t) => {
  const ada = inRace(t);
  ada.network.latest().hangUp();
  assert.equal(ada.session.command({ type: "resign" }), false);
  ada.comeBack([]);
  assert.equal(ada.network.latest().sent.length, 1);
});

function knocking(t, seats, name = "Ada") {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const ada = tab(seats);
  ada.session.join(name);
  ada.network.latest().accept();
  return ada;
}

test("a reload before the first welcome repeats the very same join", (t) => {
  const seats = memory();
  const before = knocking(t, seats);
  const after = tab(seats);
  assert.ok(after.session.resume());
  after.welcome();
  assert.deepEqual(after.network.latest().sent[0], before.network.latest().sent[0]);
  assert.equal(seats.load().askedAs, undefined);
});

test("a refused join is not repeated", (t) => {
  const seats = memory();
  const ada = knocking(t, seats);
  ada.refuse("room_locked");
  assert.equal(seats.load(), null);
  assert.equal(ada.session.resume(), false);
});

test("a refused join leaves another tab's seat stored", (t) => {
  const seats = memory({ token: "theirs", tab: "other" });
  knocking(t, seats).refuse("room_full");
  assert.deepEqual(seats.load(), { token: "theirs", tab: "other" });
});

/** Ada starts `wait_ms` late. `clock.now` is the race's clock. */
function startingLate(t, wait_ms) {
  const clock = { now: 0 };
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(performance, "now", () => clock.now);
  const ada = tab(memory());
  ada.session.join("Ada");
  ada.welcome([], racing([{ wait_ms }, {}]));
  return { ...ada, clock };
}

test("no move is made or kept before a late start is over", (t) => {
  const { session, clock, numbersSent } = startingLate(t, 4000);
  clock.now = 3999;
  assert.equal(session.move(0, 2), false);
  assert.deepEqual(session.run.log, []);
  clock.now = 4000;
  assert.ok(session.move(0, 2));
  assert.deepEqual(numbersSent(), [1]);
});

test("moves that reach the server just before the wait ends are sent again", (t) => {
  const { session, clock, refuse, numbersSent } = startingLate(t, 4000);
  clock.now = 4000;
  shuffle(session, 2);
  refuse("not_racing", { n: 1 });
  refuse("out_of_order", { n: 2 });
  t.mock.timers.tick(100);
  assert.deepEqual(numbersSent(), [1, 2, 1, 2]);
  assert.equal(session.status, "live");
});

test("the board stops at the last call, though the results are yet to come", (t) => {
  const { session, clock, say } = startingLate(t, 0);
  say({ type: "last_call", ms: 9000 });
  clock.now = 8999;
  assert.ok(session.move(0, 2));
  clock.now = 9000;
  assert.equal(session.move(0, 1), false);
  assert.equal(session.undo(), false);
});
