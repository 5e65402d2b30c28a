import assert from "node:assert/strict";
import { test } from "node:test";
import { solve } from "../../client-web/public/hanoi-engine.js";
import { removedAt } from "../../client-web/public/room/seat-removal.js";
import { Session } from "../../client-web/public/room-client/session.js";
import { fakeNetwork, lobby, racing, seat, TOWER } from "./support/room.js";

const FIRST = { from: 0, to: 2 };
const SECOND = { from: 0, to: 1 };

function memory(kept = null) {
  const store = {
    load: () => structuredClone(kept),
    save(next) {
      kept = structuredClone(next);
    },
    clear() {
      kept = null;
    },
  };
  return store;
}

/** Ada's tab. `welcome` opens its latest socket, with `log` as all that the server has of hers. */
function tab(seats) {
  const network = fakeNetwork();
  const session = new Session(network, seats);
  return {
    session,
    network,
    say: (message) => network.latest().say(message),
    refuse: (code, more) => network.latest().say({ type: "error", code, message: code, ...more }),
    numbersSent: () => network.latest().sent.flatMap(({ n }) => n ?? []),
    sent: (type) => network.latest().sent.filter((message) => message.type === type),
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

/** Stops the clocks. Setting `now` on the result moves the race's. */
function stopClocks(t) {
  const clock = { now: 0 };
  t.mock.timers.enable({ apis: ["setTimeout", "Date"], now: Date.UTC(2026, 0) });
  t.mock.method(performance, "now", () => clock.now);
  return clock;
}

function inRace(t, seats = memory(), room = undefined) {
  const clock = stopClocks(t);
  const ada = tab(seats);
  ada.session.join("Ada");
  ada.welcome([], room);
  return { ...ada, clock };
}

function reload(seats, log, room) {
  const ada = tab(seats);
  ada.session.resume();
  ada.welcome(log, room);
  return ada;
}

function shuffle(session, count) {
  for (let i = 0; i < count; i++) assert.ok(i % 2 ? session.move(1, 0) : session.move(0, 1));
}

test("a move shows before the server has heard of it", (t) => {
  const { session, network } = inRace(t);
  session.move(0, 2);
  assert.deepEqual(session.run.board.pegs, [[2, 3], [], [1]]);
  assert.deepEqual(network.latest().sent.at(-1), {
    type: "move",
    n: 1,
    ...FIRST,
    race: "r1",
    at: 0,
  });
});

test("an illegal move, and an undo of nothing, are not sent", (t) => {
  const ada = inRace(t);
  assert.equal(ada.session.move(1, 2), false);
  assert.equal(ada.session.undo(), false);
  assert.deepEqual(ada.numbersSent(), []);
});

test("moves made offline are sent on return with their times, after those that the server has", (t) => {
  const ada = inRace(t);
  ada.session.move(0, 2);
  ada.network.latest().hangUp();
  ada.clock.now = 700.6;
  ada.session.move(0, 1);
  ada.clock.now = 900;
  ada.session.undo();
  ada.clock.now = 5000;
  assert.equal(ada.session.status, "reconnecting");
  ada.comeBack([FIRST]);
  assert.deepEqual(ada.network.latest().sent, [
    { type: "join", name: "", token: "secret" },
    { type: "move", n: 2, ...SECOND, race: "r1", at: 700 },
    { type: "undo", n: 3, race: "r1", at: 900 },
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
  assert.deepEqual(ada.session.run.hint.move, [SECOND.from, SECOND.to]);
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

test("a join takes the seat that another tab has taken meanwhile", (t) => {
  const ada = knocking(t, memory({ token: "theirs", tab: "other" }));
  assert.deepEqual(ada.sent("join"), [{ type: "join", name: "", token: "theirs" }]);
});

test("a seat from elsewhere is never stored over the browser's own", (t) => {
  stopClocks(t);
  const seats = memory({ token: "the host's", tab: "other" });
  const ada = tab(seats);
  ada.session.resume({ token: "secret" });
  ada.welcome();
  assert.ok(ada.session.move(0, 2));
  assert.deepEqual(seats.load(), { token: "the host's", tab: "other" });
});

/** Ada starts `wait_ms` late. */
function startingLate(t, wait_ms) {
  return inRace(t, memory(), racing([{ wait_ms }, {}]));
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

test("the board stops at the time limit offline too", (t) => {
  const { session, clock, network } = inRace(
    t,
    memory(),
    racing([{}, {}], { time_limit_ms: 9000 }),
  );
  network.latest().hangUp();
  clock.now = 8999;
  assert.ok(session.move(0, 2));
  clock.now = 9000;
  assert.equal(session.move(0, 1), false);
});

test("the time that a device slept while offline is in its next move's time", (t) => {
  const ada = inRace(t);
  ada.session.resync();
  ada.clock.now = 700;
  ada.session.resync(5000);
  ada.session.move(0, 2);
  assert.equal(ada.session.run.log[0].at, 5700);
});

test("a move's time outlives a reload", (t) => {
  const seats = memory();
  const before = inRace(t, seats);
  before.clock.now = 700;
  before.session.move(0, 2);
  before.clock.now = 4000;
  assert.equal(reload(seats).sent("move")[0].at, 700);
});

test("stored moves with no time, or with rubbish for one, are sent without it", (t) => {
  stopClocks(t);
  const seats = memory({ token: "secret", race: "r1", log: [FIRST, { ...SECOND, at: -1.5 }] });
  assert.deepEqual(reload(seats).sent("move"), [
    { type: "move", n: 1, ...FIRST, race: "r1" },
    { type: "move", n: 2, ...SECOND, race: "r1" },
  ]);
});

test("a win is kept with the seat until the server confirms it", (t) => {
  const seats = memory();
  const ada = inRace(t, seats);
  ada.clock.now = 700;
  for (const [from, to] of solve(TOWER)) ada.session.move(from, to);
  assert.deepEqual(seats.load().solved, { race: "r1", moves: 7, ms: 700 });
  ada.say({ type: "finished", player: 0, moves: 7, ms: 700, stars: 3 });
  assert.equal(seats.load().solved, undefined);
});

const READY = [{ type: "ready", ready: true }];
const AFTER_A_RACE = lobby({ phase: "results", race: racing().race });

function ready(t, seats) {
  const ada = inRace(t, seats, lobby());
  ada.session.command(READY[0]);
  return ada;
}

test("Ready comes back after a minute in another app, and after a reload", (t) => {
  const seats = memory();
  const ada = ready(t, seats);
  ada.network.latest().hangUp();
  t.mock.timers.setTime(Date.now() + 60_000);
  ada.comeBack([], lobby());
  assert.deepEqual(ada.sent("ready"), READY);
  assert.deepEqual(reload(seats, [], lobby()).sent("ready"), READY);
});

test("Ready lasts for as long as the page stays connected", (t) => {
  const seats = memory();
  const ada = ready(t, seats);
  t.mock.timers.setTime(Date.now() + 3_600_000);
  ada.say({ type: "pong", t: 0 });
  assert.deepEqual(reload(seats, [], lobby()).sent("ready"), READY);
});

for (const [what, meanwhile, room = lobby()] of [
  ["into a later race's lobby", () => {}, AFTER_A_RACE],
  ["from a tab that is opened long after", (_, t) => t.mock.timers.setTime(Date.now() + 300_000)],
  ["after Not ready", (ada) => ada.session.command({ type: "ready", ready: false })],
  ["once the server has taken it back", (ada) => ada.say({ type: "presence", ...seat(0) })],
]) {
  test(`Ready is not sent again ${what}`, (t) => {
    const seats = memory();
    meanwhile(ready(t, seats), t);
    assert.deepEqual(reload(seats, [], room).sent("ready"), []);
  });
}

test("Ready does not come back with a seat that another device has had", (t) => {
  const ada = inRace(t, memory(), lobby());
  ada.session.command({ type: "ready", ready: true });
  ada.refuse("replaced");
  ada.session.resume();
  ada.welcome([], lobby());
  assert.deepEqual([ada.session.status, ada.sent("ready")], ["live", []]);
});

test("a hint that a move overtook is asked for again, once the move is in", (t) => {
  const ada = inRace(t);
  ada.session.command({ type: "hint" });
  ada.session.move(0, 2);
  ada.say({ type: "hint", ...FIRST, n: 0 });
  assert.equal(ada.sent("hint").length, 1);
  ada.say({ type: "moved", player: 0, n: 1, ...FIRST, ms: 5 });
  assert.equal(ada.sent("hint").length, 2);
});

test("after a reload, a hint is asked for again only if it was charged and not yet used", (t) => {
  const seats = memory();
  const charged = (moves) => racing([{ hinted: true, moves }, {}]);
  inRace(t, seats).session.command({ type: "hint" });
  assert.equal(reload(seats).sent("hint").length, 0);
  const ada = reload(seats, [], charged(0));
  assert.equal(ada.sent("hint").length, 1);
  ada.say({ type: "hint", ...FIRST, n: 0 });
  ada.session.move(0, 2);
  assert.equal(reload(seats, [FIRST], charged(1)).sent("hint").length, 0);
});

test("the first hint shows only its word, and later ones the move, whatever comes between", (t) => {
  const seats = memory();
  const answer = { type: "hint", ...FIRST, n: 0, word: "COZY" };
  const reloaded = () => {
    const again = reload(seats, [], racing([{ hinted: true }, {}]));
    again.say(answer);
    return again.session;
  };
  const ada = inRace(t, seats);
  ada.session.command({ type: "hint" });
  ada.say({ type: "hinted", player: 0 });
  ada.say(answer);
  assert.deepEqual(ada.session.run.hint, { move: null, word: "COZY" });
  const session = reloaded();
  assert.deepEqual(session.run.hint, { move: null, word: "COZY" });
  session.command({ type: "hint" });
  assert.deepEqual(reloaded().run.hint, { move: [0, 2], word: "COZY" });
});

test("a void token means a removal only if nothing else explains it", (t) => {
  const seats = memory();
  const guest = () => ({ ...seats.load(), host: false });
  const ada = inRace(t, seats);
  const droppedAt = Date.now();
  t.mock.timers.setTime(droppedAt + 60_000);
  assert.equal(removedAt("bad_token", guest()), droppedAt);
  assert.equal(removedAt("bad_token", seats.load()), null, "the host");
  assert.equal(removedAt("bad_token", { ...guest(), linked: true }), null, "on two devices");
  assert.equal(removedAt("bad_token", null), null, "left in another tab");
  t.mock.timers.setTime(droppedAt + 600_000);
  assert.equal(removedAt("bad_token", guest()), null, "long away");
  ada.say({ type: "pong", t: 0 });
  ada.session.command({ type: "leave" });
  assert.equal(removedAt("bad_token", guest()), null, "left here");
});
