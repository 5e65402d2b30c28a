import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  applyMove,
  capacity,
  hint,
  isWon,
  movesLeft,
  parseKey,
  puzzle,
  ranks,
  refusal,
  replay,
  seeded,
  solve,
  solves,
  stackName,
  stacks,
  stars,
  undoMove,
} from "../../client-web/public/hanoi-engine.js";
import { TIERS, tubeWords } from "../../client-web/public/hanoi-words.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const fixture = (name) => JSON.parse(read(`shared/tests/fixtures/${name}.json`));
const words = (typed) => ({ game: "words", tubes: typed.split(","), edition: 1 });

test("seeded numbers are the published ones", () => {
  for (const [text, ...outputs] of [
    ["", 2625274932, 2119670693, 3324411561],
    ["a", 2670119670, 1323809741, 1575654966],
    ["words-medium-e1:2026-12-25", 1692907108, 2304798525, 2852350708],
    ["é😀", 1003046429, 3652560054, 1001920759],
  ]) {
    const random = seeded(text);
    assert.deepEqual([random.next(), random.next(), random.next()], outputs);
  }
});

test("the port agrees with Rust on the golden keys", () => {
  const golden = [...fixture("golden-keys"), ...fixture("golden-keys-e2")];
  assert.equal(golden.length, 40 + 26);
  for (const { key, board, route, par } of golden) {
    assert.deepEqual(puzzle(key), { key, game: board.game, board, route, par });
    assert.equal(replay(board, route).findIndex(isWon), par, key);
  }
});

test("the port agrees with Rust on a year of dailies' keys in each edition", () => {
  for (const [index, dailies] of ["dailies", "dailies-e2"].map(fixture).entries()) {
    assert.equal(dailies.length, 366);
    for (const { key, board, shortest } of dailies) {
      const start = { ...words(board), edition: index + 1 };
      assert.deepEqual(puzzle(key).board, start);
      assert.ok(solves(start, puzzle(key).route), key);
      assert.ok(shortest >= TIERS.medium.min && shortest <= TIERS.medium.max, key);
    }
  }
});

test("the port refuses a move in Rust's own words", () => {
  for (const { board, move, message } of fixture("refusals")) {
    assert.throws(() => replay(board, [move]), { message, step: 1 });
    assert.throws(() => applyMove(board, move), { message: refusal(board, move) });
    assert.equal(solves(board, [move]), false);
  }
});

test("only an exact key is a key", () => {
  assert.deepEqual(parseKey("hanoi-5"), { key: "hanoi-5", game: "hanoi", disks: 5, seed: null });
  for (const text of [
    "",
    "daily",
    "hanoi-2",
    "hanoi-05",
    "hanoi-5:",
    "hanoi-5:é",
    "hanoi-5\n",
    "hanoi-5-scrambled",
    `hanoi-5:${"x".repeat(65)}`,
    "words-easy-e1",
    "words-easy-e0:x",
    "words-easy-e3:x",
  ]) {
    assert.equal(parseKey(text), null, text);
    assert.throws(() => puzzle(text), /A puzzle key looks like/);
  }
});

test("hints are optimal from every position of six disks", () => {
  const goal = { game: "hanoi", pegs: [[], [], [1, 2, 3, 4, 5, 6]] };
  const moves = [0, 1, 2].flatMap((from) => [0, 1, 2].map((to) => [from, to]));
  const distances = new Map([[JSON.stringify(goal), 0]]);
  for (const [json, distance] of distances) {
    const board = JSON.parse(json);
    for (const move of moves.filter((move) => !refusal(board, move))) {
      const next = JSON.stringify(applyMove(board, move));
      if (!distances.has(next)) distances.set(next, distance + 1);
    }
    assert.equal(movesLeft(board), distance);
    assert.equal(solve(board).length, distance);
    assert.ok(solves(board, solve(board)));
  }
  assert.equal(distances.size, 3 ** 6);
  assert.equal(hint(goal), null);
});

test("a move leaves the board that it was given alone", () => {
  for (const { board, route } of [puzzle("hanoi-4:demo"), puzzle("words-easy-e1:demo")]) {
    const before = structuredClone(board);
    assert.notDeepEqual(applyMove(board, route[0]), before);
    assert.deepEqual(board, before);
  }
});

test("a stack that is not a whole number on the board is refused", () => {
  for (const stack of [-1, 0.5, Number.NaN, "1", undefined]) {
    assert.match(refusal(puzzle("hanoi-3").board, [0, stack]), /no such peg/);
  }
});

test("a word board shows its words, and leaves solving to the server", () => {
  const board = words("COZY,,JOBS,F,ITS");
  assert.deepEqual(tubeWords(board), ["COZY", null, "JOBS", null, null]);
  assert.deepEqual(
    [stacks(board)[4], capacity(board), stackName(board, 4)],
    [["I", "T", "S"], 4, "tube 5"],
  );
  assert.deepEqual(
    [isWon(board), movesLeft(board), hint(board), solve(board)],
    [false, null, null, null],
  );
  assert.ok(isWon(words("COZY,,JOBS,SIFT,")));
});

test("undo takes back the latest move not yet taken back", () => {
  const log = [
    { from: 0, to: 2 },
    { from: 0, to: 1 },
  ];
  for (const [from, to] of [
    [1, 0],
    [2, 0],
  ]) {
    assert.deepEqual(undoMove(log), [from, to]);
    log.push({ from, to, undo: true });
  }
  assert.equal(undoMove(log), null);
  assert.deepEqual(undoMove([...log, { from: 0, to: 1 }]), [1, 0]);
});

test("stars follow the table, and a hint caps them at two", () => {
  const earned = (round, counts) => counts.map((moves) => stars({ ...round, moves }));
  assert.deepEqual(earned({ game: "hanoi", par: 7 }, [7, 8, 10, 11]), [3, 2, 2, 1]);
  assert.deepEqual(earned({ game: "hanoi", par: 7, hinted: true }, [7, 11]), [2, 1]);
  assert.deepEqual(earned({ game: "words", par: 28, shortest: 9 }, [13, 14, 28, 29]), [3, 2, 2, 1]);
  assert.deepEqual(earned({ game: "words", par: 10, shortest: 10 }, [10, 11]), [3, 1]);
  assert.deepEqual(earned({ game: "words", par: 28, shortest: null }, [9]), [2]);
});

test("ranks are shared by equals, with the hinted and then the unfinished last", () => {
  const finish = (moves, ms, hinted = false) => ({ moves, ms, hinted });
  const racers = [
    finish(9, 4000),
    null,
    finish(7, 5000),
    finish(7, 1, true),
    finish(7, 5000),
    null,
  ];
  assert.deepEqual(ranks("fastest", racers), [1, 5, 2, 4, 2, 5]);
  assert.deepEqual(ranks("fewest", racers), [3, 5, 1, 4, 1, 5]);
});
