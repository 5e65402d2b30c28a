import assert from "node:assert/strict";
import { test } from "node:test";
import { commentOn } from "../../client-web/public/analysis/line-of-play.js";
import { puzzle, replay } from "../../client-web/public/hanoi-engine.js";
import { plainText } from "../../client-web/public/lib/format.js";
import {
  clockNotes,
  dateOf,
  placedName,
  storyOf,
  verdictOf,
} from "../../client-web/public/replays/wording.js";
import { playClaim } from "../../client-web/public/verify/claimed-route.js";

const ADA = { name: "Ada", rank: 1, status: "finished", moves: 7, ms: 5000 };
const BO = { name: "Bo", rank: 2, status: "finished", moves: 9, ms: 6000 };
const RESIGNED = { ...BO, status: "resigned", stopped_by: "resigning", ms: null, left: 2 };

function verdict(ranking, ...standings) {
  return plainText(verdictOf({ ranking, standings }));
}

test("a race has the reader's date, and a daily its own", (t) => {
  const zone = process.env.TZ;
  t.after(() => (zone ? Object.assign(process.env, { TZ: zone }) : delete process.env.TZ));
  const ended_at = "2026-12-25T03:00:00Z";
  process.env.TZ = "America/Los_Angeles";
  assert.equal(dateOf({ daily: null, ended_at }), "24 December 2026");
  assert.equal(dateOf({ daily: "2026-12-25", ended_at }), "25 December 2026");
  process.env.TZ = "Pacific/Auckland";
  assert.equal(dateOf({ daily: null, ended_at: "2026-12-25T20:00:00Z" }), "26 December 2026");
});

test("the verdict says what decided the race", () => {
  assert.equal(verdict("fastest", ADA, BO), "Ada won on time.");
  assert.equal(verdict("fewest", ADA, BO), "Ada won on moves.");
  assert.equal(verdict("fewest", ADA, { ...BO, moves: 7 }), "Ada won on time, level on moves.");
  assert.equal(verdict("fastest", ADA, { ...BO, ms: 5000 }), "Ada won on moves, level on time.");
  assert.match(verdict("fastest", ADA, { ...BO, ms: 1, hinted: true }), /without a hint/);
  assert.match(verdict("fastest", ADA, { ...ADA, name: "Bo" }), /^The win is shared/);
  assert.match(verdict("fastest", ADA, RESIGNED), /^Ada won, with the only finish/);
});

test("a race alone is no win, and neither is rank 1 without a finish that counts", () => {
  assert.equal(verdict("fastest", ADA), "Ada raced alone, with nobody to beat.");
  assert.equal(verdict("fastest", { ...ADA, disqualified: true }), "Nobody won.");
  assert.equal(verdict("fastest", { ...RESIGNED, rank: 1 }), "Nobody won.");
});

test("a disqualified finish has no place and no praise", () => {
  const struck = { ...ADA, disqualified: true };
  assert.deepEqual([ADA, struck, RESIGNED].map(placedName).map(plainText), [
    "1. Ada",
    "Ada, disqualified",
    "Bo",
  ]);
  assert.equal(
    storyOf(struck, 7),
    "Disqualified, so this finish doesn’t count: 7 moves in 0:05.0.",
  );
  assert.match(storyOf({ ...RESIGNED, disqualified: true }, 7), /^Disqualified after 9 moves/);
});

test("a self-reported time is put down to an outage for a person, and to either cause for a ghost", () => {
  const notes = (interrupted, marks) =>
    clockNotes({ interrupted, standings: [{ ...ADA, ...marks }] });
  assert.deepEqual(notes(false, {}), []);
  assert.match(notes(true, {}).join(), /the clock ran on/);
  const person = notes(true, { self_reported: true }).join();
  assert.match(person, /server was away.*own device/);
  assert.doesNotMatch(person, /alone|ghost/);
  assert.match(
    notes(false, { self_reported: true, ghost: true }).join(),
    /^A self-reported ghost.*alone or/,
  );
});

test("a move to a stack that is not there is named as the engine names it, and has no arrow", () => {
  for (const key of ["hanoi-3", "words-easy-e1:demo"]) {
    const { board } = puzzle(key);
    for (const move of [
      [0, 5],
      [8, 0],
      [0, 25],
      [26, 255],
    ]) {
      const { title, arrows } = commentOn(playClaim(board, [move]), 0);
      const [, written] = plainText(title).match(/^Move 1: (\w+→\w+) is illegal$/);
      assert.throws(() => replay(board, [move]), { message: new RegExp(`\\(${written}\\)`) });
      assert.deepEqual(arrows, []);
    }
  }
});
