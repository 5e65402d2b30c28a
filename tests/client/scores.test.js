import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import * as records from "../../client-web/public/records/records.js";
import { cleanScores } from "../../client-web/public/records/scores.js";
import { dailyStats } from "../../client-web/public/records/streaks.js";
import {
  countChanges,
  exportScores,
  mergeScores,
  readScores,
} from "../../client-web/public/solo/score-file.js";
import { fakeStorage, firstFormat } from "./fake-storage.js";

const TODAY = new Date().toISOString().slice(0, 10);

function finish(fields) {
  return {
    key: "hanoi-3",
    moves: 7,
    ms: 9000,
    stars: 3,
    hinted: false,
    par: 7,
    shortest: 7,
    ...fields,
  };
}

function streaks(dates, today) {
  const dailies = Object.fromEntries(dates.map((date) => [date, finish({ late: false })]));
  const { streak, longest } = dailyStats(dailies, today);
  return [streak, longest];
}

beforeEach(() => fakeStorage());

test("stars, fewest moves and fastest time are each the best of any round", () => {
  records.recordLevel(finish({ moves: 7, ms: 9000, stars: 3 }));
  records.recordLevel(finish({ moves: 12, ms: 4000, stars: 1 }));
  records.recordLevel(finish({ key: "hanoi-3:x", moves: 5, ms: 100 }));
  assert.deepEqual(records.scores.read().levels, {
    "hanoi-3": { wins: 2, stars: 3, moves: 7, ms: 4000 },
    "hanoi-3-scrambled": { wins: 1, stars: 3, moves: 5, ms: 100 },
  });
});

test("a hinted round sets stars and no other best", () => {
  records.recordLevel(finish({ key: "words-hard-e1:x", hinted: true, stars: 2 }));
  const best = { wins: 1, stars: 2, moves: null, ms: null };
  assert.deepEqual(records.scores.read().levels, { "words-hard": best });
});

test("the first finish of a daily stands, raced or solo", () => {
  const key = `words-medium-e1:${TODAY}`;
  records.recordRace(finish({ key, daily: TODAY, moves: 20 }));
  records.recordDaily(TODAY, finish({ key, moves: 9 }), { raced: false, late: false });
  assert.equal(records.dailyRecord(TODAY).moves, 20);
  assert.equal(dailyStats(records.scores.read().dailies, TODAY).streak, 1);
  assert.ok(records.hasFinished(key));
});

test("a race on an old daily is late, and one whose route was seen is hinted", () => {
  const key = "words-medium-e1:2020-01-01";
  records.markHinted(key);
  records.recordRace(finish({ key, daily: "2020-01-01" }));
  const { late, hinted, stars } = records.dailyRecord("2020-01-01");
  assert.deepEqual({ late, hinted, stars }, { late: true, hinted: true, stars: 2 });
});

test("a streak lasts through the next day, and no longer", () => {
  const dates = ["2027-12-30", "2027-12-31", "2028-01-01"];
  assert.deepEqual(streaks(dates, "2028-01-01"), [3, 3]);
  assert.deepEqual(streaks(dates, "2028-01-02"), [3, 3]);
  assert.deepEqual(streaks(dates, "2028-01-03"), [0, 3]);
  assert.deepEqual(streaks(["2028-03-01", "2028-02-28"], "2028-03-01"), [1, 1]);
  assert.deepEqual(streaks([], "2028-03-01"), [0, 0]);
});

test("a late daily is counted, but carries no streak on", () => {
  const stats = dailyStats(firstFormat()["hanoi-race:scores"].dailies, "2026-12-04");
  assert.deepEqual(stats, { solved: 4, perfect: 1, streak: 3, longest: 3, byStars: [1, 2, 1] });
});

test("an export restores everything, however often it is imported", () => {
  const { version: _, ...old } = firstFormat()["hanoi-race:scores"];
  const { scores, damaged } = readScores(exportScores(old));
  const once = mergeScores(cleanScores({}), scores);
  assert.equal(damaged, 0);
  assert.deepEqual(once, old);
  assert.deepEqual(mergeScores(once, scores), old);
});

test("an import keeps the better bests and the earlier finish", () => {
  const ours = cleanScores({
    levels: { "hanoi-3": { wins: 1, stars: 1, moves: 11, ms: 3000 } },
    dailies: {
      "2026-12-01": finish({ moves: 50, raced: false, late: true }),
      "2026-12-02": finish({ moves: 60, raced: false, late: false }),
    },
  });
  const { levels, dailies } = mergeScores(ours, firstFormat()["hanoi-race:scores"]);
  assert.deepEqual(levels["hanoi-3"], { wins: 4, stars: 3, moves: 7, ms: 3000 });
  assert.deepEqual([dailies["2026-12-01"].moves, dailies["2026-12-02"].moves], [9, 60]);
});

test("a file that is not ours is refused, and damage in ours is counted", () => {
  for (const text of ["", "[]", "{}", '{"format":"hanoi-race-scores"}']) {
    assert.throws(() => readScores(text), /not a file of Hanoi Race scores/);
  }
  assert.throws(() => readScores('{"format":"hanoi-race-scores","version":2}'), /newer/);
  const text = '{"format":"hanoi-race-scores","version":1,"levels":{"hanoi-3":5,"__proto__":{}}}';
  assert.equal(readScores(text).damaged, 2);
});

test("wins are not added up by an import: the higher count stays", () => {
  const withWins = (wins) =>
    cleanScores({ levels: { "hanoi-3": { wins, stars: 3, moves: 7, ms: 3000 } } });
  for (const [ours, theirs, changed] of [
    [2, 3, 1],
    [3, 2, 0],
  ]) {
    const once = mergeScores(withWins(ours), withWins(theirs));
    assert.deepEqual(once, withWins(3));
    assert.deepEqual(countChanges(withWins(ours), once), { dailies: 0, levels: changed });
    assert.deepEqual(mergeScores(once, withWins(theirs)), once);
  }
});

test("only the hint of a word board that is open in neither browser travels", () => {
  const [seen, open] = ["words-hard-e2:seen", "words-hard-e1:open"];
  const theirs = cleanScores({ hinted: ["hanoi-4", "hanoi-4:x", open, seen] });
  assert.deepEqual(JSON.parse(exportScores(theirs, [open])).hinted, [seen]);
  // Files of earlier releases hold them all.
  const ours = cleanScores({ hinted: ["hanoi-5"] });
  assert.deepEqual(mergeScores(ours, theirs, [open]).hinted, [seen, "hanoi-5"]);
});

test("a win clears a tower's hint, but not a word board's", () => {
  for (const key of ["hanoi-4", "words-easy-e2:x"]) {
    records.markHinted(key);
    records.markFinished(key);
  }
  assert.deepEqual(records.scores.read().hinted, ["words-easy-e2:x"]);
});
