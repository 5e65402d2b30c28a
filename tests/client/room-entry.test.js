import assert from "node:assert/strict";
import { test } from "node:test";
import { defaultLastCall } from "../../client-web/public/room-entry/last-call.js";
import * as pace from "../../client-web/public/room-entry/pace.js";
import * as recent from "../../client-web/public/room-entry/recent-rooms.js";
import { fakeStorage } from "./fake-storage.js";

const ROOM = "K7M-2QX-9PD";
const ME = 1;
const LIMITS = { last_call_ms: 45_000, time_limit_ms: 900_000 };

function startAt(level) {
  fakeStorage({ "hanoi-race:pace": { version: 1, level } });
  pace.savePaceRoom({ room: ROOM, level, counted: 0 });
}

/** A race against rivals who take 30, 40 and 50 seconds. */
function race(number, own, levels = pace.rivalsFor(pace.paceLevel())) {
  const rivals = levels.map((level, n) => ({ player: 2 + n, level, ms: 50_000 - 10_000 * n }));
  const runs = [{ player: ME, ms: null, stopped_by: null, ...own }, ...rivals];
  const time = ({ ms }) => ms ?? Number.POSITIVE_INFINITY;
  const rankOf = (run) => 1 + runs.filter((other) => time(other) < time(run)).length;
  const standings = runs.map((run) => ({ ...run, rank: rankOf(run) }));
  return { number, ranking: "fastest", match: null, standings };
}

test("the last call grows with the puzzle, up to a minute and a half", () => {
  const seconds = (settings) => defaultLastCall(settings) / 1000;
  const puzzles = ["hanoi-3", "hanoi-4:x", "words-easy", "daily", "hanoi-8", "words-expert"];
  assert.deepEqual(
    puzzles.map((puzzle) => seconds({ puzzle })),
    [30, 45, 45, 60, 90, 90],
  );
  assert.equal(seconds({ puzzle: "hanoi-8", match: { rounds: ["hanoi-3", "hanoi-5"] } }), 60);
  assert.equal(seconds({}), 60);
  assert.equal(defaultLastCall({ puzzle: "hanoi-3", ranking: "fewest" }), null);
});

test("a challenge has no last call, which would cut a slow ghost off", () => {
  assert.equal(defaultLastCall({ challenge: "c1", ranking: "fastest" }), null);
});

test("a newcomer meets the gentlest rivals, and the top level the strongest", () => {
  fakeStorage();
  assert.deepEqual(pace.rivalsFor(pace.paceLevel()), [1, 1, 1]);
  assert.deepEqual(pace.rivalsFor(10), [8, 9, 10]);
});

test("the level follows wins and losses, and stays from 1 to 10", () => {
  for (const [level, own, expected] of [
    [5, { ms: 15_000 }, 7],
    [5, { ms: 29_000 }, 6],
    [5, { ms: 35_000 }, 5],
    [5, { ms: 45_000 }, 4],
    [5, { stopped_by: "resigning" }, 4],
    [5, { stopped_by: "time_limit" }, 4],
    [5, { stopped_by: "absence" }, 5],
    [9, { ms: 1000 }, 10],
    [1, { ms: 99_000 }, 1],
  ]) {
    startAt(level);
    assert.equal(pace.countRaces(ROOM, [race(1, own)], ME, LIMITS), expected - level);
    assert.equal(pace.paceLevel(), expected, JSON.stringify(own));
  }
});

test("a win over rivals who were stopped is a runaway only in half the time that they had", () => {
  for (const [ms, stopped_by, step] of [
    [45_000, "last_call", 2],
    [46_000, "last_call", 1],
    [450_000, "time_limit", 2],
    [880_000, "time_limit", 1],
  ]) {
    startAt(5);
    const rivals = [3, 4, 5].map((level) => ({ level, rank: 2, ms: null, stopped_by }));
    const standings = [{ player: ME, rank: 1, ms, stopped_by: null }, ...rivals];
    const results = { number: 1, ranking: "fastest", match: null, standings };
    assert.equal(pace.countRaces(ROOM, [results], ME, LIMITS), step, `${ms} ms`);
  }
});

test("a race counts once, and only in a room that Race now made", () => {
  startAt(5);
  const first = race(1, { ms: 29_000 });
  assert.equal(pace.countRaces("ANO-THE-RXX", [first], ME, LIMITS), 0);
  assert.equal(pace.countRaces(ROOM, [first], ME, LIMITS), 1);
  assert.equal(pace.countRaces(ROOM, [first], ME, LIMITS), 0);
  assert.equal(pace.countRaces(ROOM, [race(2, { ms: 29_000 }), first], ME, LIMITS), 1);
  assert.equal(pace.paceLevel(), 7);
});

test("a race that is no test of the level leaves it alone", () => {
  for (const results of [
    race(1, { ms: 1000 }, [1, 1, 1]),
    race(1, { ms: 99_000 }, [8, 9, 10]),
    race(1, { ms: 1000 }, []),
    race(1, { player: 9, ms: 1000 }, [3, 4, 5]),
    { ...race(1, { ms: 1000 }, [3, 4, 5]), ranking: "fewest" },
    { ...race(1, { ms: 1000 }, [3, 4, 5]), match: { round: 1 } },
  ]) {
    startAt(5);
    assert.equal(pace.countRaces(ROOM, [results], ME, LIMITS), 0);
  }
});

test("damaged storage gives a level in range, and no room that leads off the site", () => {
  const entry = { puzzle: "daily", others: [] };
  fakeStorage({
    "hanoi-race:pace": { version: 1, level: 99, rooms: [null, { room: ROOM }] },
    "hanoi-race:rooms": { version: 1, rooms: [7, { ...entry, room: "../x" }, { room: ROOM }] },
  });
  assert.deepEqual([pace.paceLevel(), pace.paceRoom(ROOM)], [10, undefined]);
  assert.deepEqual(recent.recentRooms(), []);
});

function visit(room, names, rivals = []) {
  const players = [
    ...["Me", ...names].map((name, n) => ({ player: ME + n, name, ghost: false })),
    ...rivals.map((level, n) => ({ player: 100 + n, name: "Bolt", ghost: true, level })),
  ];
  const settings = { match: null, rivals };
  recent.rememberRoom({ room, players, settings, next_puzzle: "hanoi-3" }, ME);
}

const listed = () => recent.recentRooms().map(({ room }) => room);

test("the last four rooms are kept, the latest first, until one is forgotten", () => {
  fakeStorage();
  for (const room of ["A", "B", "C", "D", "E", "C"]) visit(room, ["Bo", "Cy", "Di", "Ed"]);
  assert.deepEqual(listed(), ["C", "E", "D", "B"]);
  const { others, people } = recent.recentRooms()[0];
  assert.deepEqual([others, people], [["Bo", "Cy", "Di"], 4]);
  recent.forgetRoom("E");
  assert.deepEqual(listed(), ["C", "D", "B"]);
});

test("races with computers alone do not push out a room with a friend in it", () => {
  fakeStorage();
  visit("A", ["Bo"], [3]);
  for (const room of ["B", "C", "D", "E", "F"]) visit(room, [], [1, 1, 1]);
  assert.deepEqual(listed(), ["F", "A"]);
});
