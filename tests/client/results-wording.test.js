import assert from "node:assert/strict";
import { test } from "node:test";
import { plainText } from "../../client-web/public/lib/format.js";
import { placeOf } from "../../client-web/public/lib/run-outcome.js";
import { qualityOf, timeOrReason, waited } from "../../client-web/public/lib/run-wording.js";
import {
  championHeadline,
  groupByMatch,
  leadHeadline,
  matchShareText,
  ownPlace,
  roundOutcome,
  scorersOf,
  tieBreakOf,
} from "../../client-web/public/room/match-wording.js";
import {
  findersOf,
  notesOn,
  ownOutcome,
  placeHeadline,
  podiumOf,
} from "../../client-web/public/room/results-wording.js";

const run = (player, name, rank, moves, ms, more) => {
  return { player, name, rank, moves, ms, status: "finished", hinted: false, ...more };
};
const caught = run(2, "Cy", 3, 4, null, { status: "timed_out", stopped_by: "last_call", left: 3 });
const row = (player, name, rank, points, more) => ({ player, name, rank, points, ...more });
const matchOf = (...table) => ({ round: 3, rounds: 3, over: true, table });

test("a finisher is told the gap in whatever decided the race", () => {
  const standings = [run(0, "Ada", 1, 7, 9000), run(1, "Bo", 2, 9, 11_500)];
  const [ada, bo] = standings;
  const told = (ranking, own) => plainText(ownOutcome({ ranking, standings }, own));
  assert.equal(told("fastest", ada), "7 moves in 0:09.0. 2.5 s ahead of Bo.");
  assert.equal(told("fewest", bo), "9 moves in 0:11.5. 2 moves behind Ada.");
  bo.hinted = true;
  assert.match(told("fastest", bo), /Your hint dropped you to the back\.$/);
  assert.equal(placeHeadline({ standings }, bo), "You came 2nd");
});

test("one who did not finish has no place, but a reason and a distance", () => {
  const results = { standings: [run(0, "Ada", 1, 7, 9000), caught] };
  assert.equal(placeOf(caught), null);
  assert.equal(plainText(placeHeadline(results, caught)), "Ada wins");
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

test("a disqualified finisher has no place, margin, record or step on the podium", () => {
  const [ada, eve] = [run(0, "Ada", 1, 7, 9000), run(1, "Eve", 2, 7, 50, { disqualified: true })];
  const results = { ranking: "fewest", fewest_found: 7, standings: [ada, eve] };
  assert.equal(placeOf(eve), null);
  assert.equal(timeOrReason(eve), "Disqualified");
  assert.equal(plainText(placeHeadline(results, eve)), "Ada wins");
  assert.equal(ownOutcome(results, eve), "The host disqualified you from this race.");
  assert.equal(ownOutcome(results, ada), "7 moves in 0:09.0.");
  assert.deepEqual([findersOf(results), podiumOf(results), notesOn(results)], [[ada], [ada], ""]);
  const match = matchOf(row(0, "Ada", 1, 2), row(1, "Eve", 2, 0));
  assert.match(roundOutcome(results, match, 1), /^The host disqualified you.* 2nd overall\.$/);
});

test("a finish that is too fast for a person is never called perfect", () => {
  const ada = run(0, "Ada", 1, 7, 100, { perfect: true, too_fast: true });
  assert.equal(qualityOf(ada), "too fast for a person");
  assert.equal(ownOutcome({ standings: [ada] }, ada), "7 moves in 0:00.1, too fast for a person.");
  assert.equal(qualityOf({ ...ada, too_fast: false }), "perfect");
});

test("a race or a match alone is no win", () => {
  const ada = run(0, "Ada", 1, 7, 9000);
  const results = { standings: [ada] };
  const alone = matchOf(row(0, "Ada", 1, 3));
  assert.equal(plainText(placeHeadline(results)), "Ada solved it");
  assert.deepEqual([podiumOf(results), scorersOf(alone)], [[], []]);
  assert.equal(leadHeadline(alone, 0), "3 points so far");
  assert.equal(championHeadline(alone, 0), "3 points in all");
  const deserted = matchOf(row(0, "Ada", 1, 3), row(1, "Bo", 2, 1));
  assert.equal(roundOutcome(results, deserted, 0), "7 moves in 0:09.0. You are 1st overall.");
});

test("results say when the other measure broke a tie", () => {
  const notes = (ranking, moves, ms, rank = 2) =>
    notesOn({ ranking, standings: [run(0, "Ada", 1, 7, 9000), run(1, "Bo", rank, moves, ms)] });
  assert.equal(notes("fewest", 7, 9500), "Level on moves, so time decided it.");
  assert.equal(notes("fastest", 8, 9000), "Level on time, so moves decided it.");
  assert.equal(
    notes("fastest", 7, 9500) + notes("fewest", 8, 9000) + notes("fewest", 7, 9000, 1),
    "",
  );
});

test("results say who was away, and whose time the server did not see", () => {
  const ghost = run(1, "Bo", 2, 9, 9500, { self_reported: true, ghost: true });
  const standings = [run(0, "Ada", 1, 7, 9000, { self_reported: true }), ghost];
  assert.equal(
    plainText(notesOn({ standings, interrupted: true, away: [{ player: 2, name: "Cy" }] })),
    "Away at the start: Cy. The server was away for part of this race, and the clock ran on. " +
      "Timed by their own device while the server was away: Ada.",
  );
});

test("a title can be won, shared, decided by a tie-break or won by nobody", () => {
  const level = matchOf(row(0, "Ada", 1, 5, { wins: 2 }), row(1, "Bo", 2, 5, { wins: 1 }));
  assert.equal(championHeadline(level, 0), "You are the champion!");
  assert.equal(tieBreakOf(level), "Level on points, so rounds won decided it.");
  const shared = matchOf(row(0, "Ada", 1, 5), row(1, "Bolt", 1, 5, { level: 3 }));
  assert.equal(plainText(championHeadline(shared, 0)), "Ada and Bolt (computer) share the title");
  assert.equal(ownPlace(shared, 0), "You came joint 1st of 2 with 5 points.");
  assert.equal(tieBreakOf(shared), "");
  assert.equal(championHeadline(matchOf(row(0, "Ada", 1, 0)), 0), "No champion this time");
});

test("a lead is kept only by one who had it alone", () => {
  const after = (second) =>
    matchOf(row(0, "Ada", 1, 5, { previous_rank: 1 }), row(1, "Bo", 2, 4, second));
  assert.equal(plainText(leadHeadline(after({ previous_rank: 2 }), 1)), "Ada keeps the lead");
  assert.equal(plainText(leadHeadline(after({ previous_rank: 1 }), 1)), "Ada takes the lead");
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
