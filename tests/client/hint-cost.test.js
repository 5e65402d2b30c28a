import assert from "node:assert/strict";
import { test } from "node:test";
import { backupSetup } from "../../client-web/public/solo/backup-boards.js";
import { hintCost } from "../../client-web/public/solo/hint-cost.js";
import { Round } from "../../client-web/public/solo/round.js";

const BACKUP = { ...backupSetup("2026-12-25"), shortest: 8 };
const PRACTICE = { ...BACKUP, key: "words-medium-e2:x" };
const DAILY = { ...PRACTICE, daily: "2027-01-04" };

function costAfter(spent, setup, hinted = false) {
  return hintCost(new Round(setup, { log: [], spent, ms: 0, hinted, paused: false }));
}

test("a hint costs a star only while the third is in reach, and Perfect likewise", () => {
  assert.match(costAfter(7, DAILY).sentence, /no Perfect/);
  assert.match(costAfter(8, DAILY).sentence, /^With a hint, two stars is the most\./);
  assert.equal(costAfter(11, DAILY).label, "Costs a star");
  assert.equal(costAfter(12, DAILY).label, "Keeps stars");
  assert.equal(costAfter(0, DAILY, true).label, "Free now");
  assert.equal(costAfter(0, { ...PRACTICE, shortest: null }).label, "No record");
});

test("a hint costs a record only on a board that sets one", () => {
  const labels = [PRACTICE, DAILY, BACKUP].map((setup) => costAfter(12, setup).label);
  assert.deepEqual(labels, ["No record", "Keeps stars", "Keeps stars"]);
});
