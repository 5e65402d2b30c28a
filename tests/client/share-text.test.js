import assert from "node:assert/strict";
import { test } from "node:test";
import { reviewByEngine } from "../../client-web/public/analysis/move-quality.js";
import { mostMovesFor } from "../../client-web/public/games/star-goal.js";
import { puzzle, replay, solve } from "../../client-web/public/hanoi-engine.js";
import { moveStrip } from "../../client-web/public/sharing/move-strip.js";
import { shareText } from "../../client-web/public/sharing/share-text.js";

const WORDS = {
  key: "words-hard-e1:secret",
  moves: 12,
  ms: 62_300,
  stars: 3,
  hinted: false,
  par: 28,
  shortest: 9,
};

test("a share text colours each move, and tells nothing of the board", () => {
  const left = [9, 8, 8, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0];
  assert.deepEqual(
    shareText({ ...WORDS, rank: 2, racers: 5, ranking: "fewest" }, { left }).split("\n"),
    [
      "Hanoi Race · Hard words",
      "⭐⭐⭐ 12 moves in 1:02.3",
      "🟩🟨🟥🟩🟩🟩🟩🟩🟩🟩",
      "🟩🟩",
      "10 best · 1 wasted · 1 backward",
      "2nd of 5 · Fewest moves win · Par 28 · Best possible 9",
    ],
  );
});

test("a tower's colours come from the engine", () => {
  const { board } = puzzle("hanoi-3");
  const detour = [
    [0, 1],
    [1, 2],
    [2, 0],
  ];
  const review = reviewByEngine(replay(board, [...detour, ...solve(board)]));
  assert.equal(moveStrip(review)[0], `🟨🟩🟥${"🟩".repeat(7)}`);
});

test("without a review, only a flawless run has colours", () => {
  assert.doesNotMatch(shareText(WORDS), /🟩|🟨|🟥|⬜/u);
  assert.match(shareText({ ...WORDS, moves: 9 }), /\n(🟩){9}\n9 best\n.* · perfect$/u);
  assert.match(shareText({ ...WORDS, moves: 9, hinted: true }), /with a hint$/);
});

test("a finish that was too fast is marked as that, and never as perfect", () => {
  const lastLine = (finish) =>
    shareText({ ...WORDS, too_fast: true, ...finish })
      .split("\n")
      .at(-1);
  assert.equal(lastLine({ moves: 9 }), "Par 28 · Best possible 9 · too fast for a person");
  assert.match(lastLine({ hinted: true }), /with a hint · too fast for a person$/);
});

test("moves that the solver could not judge say so", () => {
  assert.deepEqual(moveStrip({ left: [2, null, 1, 0] }), ["⬜⬜🟩", "1 best · 2 not judged"]);
});

test("a run of any length takes 40 squares at most, and hides no slip", () => {
  for (const moves of [1, 40, 41, 255, 5000]) {
    const left = Array.from({ length: moves + 1 }, (_, made) => moves - made);
    left[0] = left[1] - 1;
    const lines = moveStrip({ left });
    const squares = [...lines.slice(0, -1).join("")];
    assert.ok(squares.length <= 40, `${moves} moves`);
    assert.deepEqual(squares, ["🟥", ...Array(squares.length - 1).fill("🟩")]);
    assert.equal(lines.at(-1).includes("moves a square"), moves > 40);
  }
});

test("the star goal is the last count of moves that earns the stars", () => {
  const goals = (scoring) => [3, 2].map((count) => mostMovesFor(count, scoring));
  const board = { game: "words" };
  assert.deepEqual(goals({ board: { game: "hanoi" }, par: 7, shortest: 7 }), [7, 10]);
  assert.deepEqual(goals({ board, par: 28, shortest: 9 }), [13, 28]);
  assert.deepEqual(goals({ board, par: 10, shortest: 9 }), [10, 10]);
  assert.deepEqual(goals({ board, par: 28, shortest: null }), [0, 28]);
});
