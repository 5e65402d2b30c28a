import assert from "node:assert/strict";
import { test } from "node:test";
import { placeOf, timeOrReason, waited } from "../../client-web/public/lib/run-outcome.js";
import {
  championHeadline,
  groupByMatch,
  leadHeadline,
  matchShareText,
  ownPlace,
  tieBreakOf,
} from "../../client-web/public/room/match-wording.js";
import { ownOutcome, placeHeadline } from "../../client-web/public/room/results-wording.js";

const run = (player, name, rank, moves, ms, more) => {
  return { player, name, rank, moves, ms, status: "finished", hinted: false, ...more };
};
const caught = run(2, "Cy", 3, 4, null, { status: "timed_out", stopped_by: "last_call", left: 3 });
const row = (player, name, rank, points, more) => ({ player, name, rank, points, ...more });
const matchOf = (...table) => ({ round: 3, rounds: 3, over: true, table });

test("a finisher is told the gap in whatever decided the race", () => {
  const standings = [run(0, "Ada", 1, 7, 9000), run(1, "Bo", 2, 9, 11_500)];
  const [ada, bo] = standings;
  const told = (ranking, own) => ownOutcome({ ranking, standings }, own);
  assert.equal(told("fastest", ada), "7 moves in 0:09.0. 2.5 s ahead of Bo.");
  assert.equal(told("fewest", bo), "9 moves in 0:11.5. 2 moves behind Ada.");
  bo.hinted = true;
  assert.match(told("fastest", bo), /Your hint dropped you to the back\.$/);
  assert.equal(placeHeadline({ standings }, bo), "You came 2nd");
});

test("one who did not finish has no place, but a reason and a distance", () => {
  const results = { standings: [run(0, "Ada", 1, 7, 9000), caught] };
  assert.equal(placeOf(caught), null);
  assert.equal(placeHeadline(results, caught), "Ada wins");
  assert.equal(timeOrReason(caught), "Last call, 3 to go");
  assert.equal(
    ownOutcome(results, caught),
    "The last call ran out after 4 moves, 3 moves from the finish.",
  );
});

test("a race that was stored without reasons claims none", () => {
  const old = { ...caught, stopped_by: null, left: null, wait_ms: 0 };
  assert.equal(timeOrReason(old), "Unfinished");
  assert.equal(ownOutcome({ standings: [old] }, old), "The race ended after 4 moves.");
  assert.equal(waited(old), "");
});

test("a title can be won, shared, decided by a tie-break or won by nobody", () => {
  const level = matchOf(row(0, "Ada", 1, 5, { wins: 2 }), row(1, "Bo", 2, 5, { wins: 1 }));
  assert.equal(championHeadline(level, 0), "You are the champion!");
  assert.equal(tieBreakOf(level), "Level on points, so rounds won decided it.");
  const shared = matchOf(row(0, "Ada", 1, 5), row(1, "Bolt", 1, 5, { level: 3 }));
  assert.equal(championHeadline(shared, 0), "Ada and Bolt (computer) share the title");
  assert.equal(ownPlace(shared, 0), "You came joint 1st of 2 with 5 points.");
  assert.equal(tieBreakOf(shared), "");
  assert.equal(championHeadline(matchOf(row(0, "Ada", 1, 0)), 0), "No champion this time");
});

test("a lead is kept only by one who had it alone", () => {
  const after = (second) =>
    matchOf(row(0, "Ada", 1, 5, { previous_rank: 1 }), row(1, "Bo", 2, 4, second));
  assert.equal(leadHeadline(after({ previous_rank: 2 }), 1), "Ada keeps the lead");
  assert.equal(leadHeadline(after({ previous_rank: 1 }), 1), "Ada takes the lead");
});

test("a crowd's share text has the top of the table, and one's own row", () => {
  const crowd = Array.from({ length: 30 }, (_, i) => row(i, `P${i}`, i + 1, 30 - i));
  const lines = matchShareText(matchOf(...crowd), 20).split("\n");
  assert.equal(lines.length, 11);
  assert.equal(lines[2], "🥇 P0 · 30 points");
  assert.equal(lines.at(-1), "21st P20 · 10 points");
});

test("rounds are grouped by match, also where one was cut short", () => {
  const races = [2, 1, 1, null, null, 3, 2].map((round) => ({ match: round && { round } }));
  assert.deepEqual(
    groupByMatch(races).map((group) => group.length),
    [2, 1, 1, 1, 2],
  );
});
