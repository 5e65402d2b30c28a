import assert from "node:assert/strict";
import { test } from "node:test";
import { puzzle } from "../../client-web/public/hanoi-engine.js";
import { readTower } from "../../client-web/public/solo/read-tower.js";
import { Round } from "../../client-web/public/solo/round.js";
import { scrambledKey, towerSetup } from "../../client-web/public/solo/tower-setup.js";

function table(progress) {
  let now = 1000;
  const round = new Round(towerSetup("hanoi-3"), progress, () => now);
  const wait = (ms) => {
    now += ms;
  };
  return { round, wait };
}

test("the clock starts with the first move and stops at the win", () => {
  const { round, wait } = table();
  wait(5000);
  assert.equal(round.ms, 0);
  for (const move of round.setup.route) {
    round.play(move);
    wait(100);
  }
  assert.equal(round.ms, 600);
  assert.deepEqual([round.won, round.stars, round.log.at(-1).ms], [true, 3, 600]);
});

test("the clock waits for a pause and for a tab that is left, and for both at once", () => {
  const { round, wait } = table();
  round.play([0, 2]);
  wait(10);
  round.setAway(true);
  wait(1000);
  round.setPaused(true);
  round.setAway(false);
  wait(1000);
  round.setPaused(false);
  wait(5);
  assert.equal(round.ms, 15);
});

test("undo is one more move, and stops at the start", () => {
  const { round } = table();
  round.play([0, 2]);
  assert.deepEqual(round.undo(), [2, 0]);
  assert.equal(round.undo(), null);
  assert.equal(round.moves, 2);
  assert.deepEqual(round.board, round.setup.board);
});

test("a reset keeps the count, the clock and the hint", () => {
  const { round, wait } = table();
  round.play([0, 1]);
  round.hinted = true;
  wait(50);
  round.reset();
  assert.equal(round.undo(), null);
  for (const move of round.setup.route) round.play(move);
  const { moves, ms, hinted, stars } = round.finish;
  assert.deepEqual({ moves, ms, hinted, stars }, { moves: 8, ms: 50, hinted: true, stars: 2 });
});

test("a stored round goes on from where it was, as far as its moves are legal", () => {
  const log = [0, 1, 2].map((ms) => ({ from: 0, to: 2, ms }));
  const { round, wait } = table({ log, spent: 0, ms: 700, hinted: false, paused: false });
  wait(30);
  assert.deepEqual([round.moves, round.ms], [1, 730]);
});

test("a scramble is never the classic start", () => {
  const seeds = Array.from({ length: 200 }, (_, seed) => String(seed));
  const isClassic = (key) => puzzle(key).board.pegs[0].length === 3;
  const first = seeds.findIndex((seed) => isClassic(`hanoi-3:${seed}`));
  assert.ok(first >= 0);
  const draws = seeds.slice(first);
  assert.ok(!isClassic(scrambledKey(3, () => draws.shift())));
});

test("a typed tower is read, or refused with the cause", () => {
  assert.deepEqual(readTower(" 5, 124 ,3"), puzzle("hanoi-5:demo").board);
  assert.deepEqual(readTower("hanoi-5:demo"), puzzle("hanoi-5:demo").board);
  for (const [text, cause] of [
    ["123", /three pegs/],
    ["12,😀,3", /“😀” is not a disk/],
    ["123,9,", /“9” is not a disk/],
    ["12,2,3", /Disk 2 is there twice/],
    ["12,4,", /Disk 3 is missing/],
    ["1,2,", /at least 3/],
    ["132,,", /Disk 3 cannot sit on the smaller disk 2/],
  ]) {
    assert.throws(() => readTower(text), cause);
  }
});
