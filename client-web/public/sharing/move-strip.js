/** A run as coloured squares, which say how good each move was and never what it was. */

/** @import { Review } from "../analysis/move-quality.js" */

import { qualityOf, tally } from "../analysis/move-quality.js";

/** From the mildest to the worst. */
const SQUARES = { best: "🟩", unknown: "⬜", wasted: "🟨", backward: "🟥" };
const ROW = 10;
const MOST_SQUARES = 40;

/**
 * The rows of squares, and a line that counts them in words. In a long run a square stands for
 * several moves, and has the colour of the worst.
 * @param {Pick<Review, "left">} review
 */
export function moveStrip({ left }) {
  const moves = left.length - 1;
  const each = Math.ceil(moves / MOST_SQUARES);
  const squares = Array.from({ length: Math.ceil(moves / each) }, (_, square) => {
    const length = Math.min(each, moves - square * each);
    const found = Array.from({ length }, (_, n) => String(qualityOf(left, square * each + n + 1)));
    return Object.entries(SQUARES).findLast(([quality]) => found.includes(quality))?.[1];
  });
  const rows = Array.from({ length: Math.ceil(squares.length / ROW) }, (_, row) =>
    squares.slice(row * ROW, (row + 1) * ROW).join(""),
  );
  const { best, wasted, backward, unknown } = tally({ left });
  const counts = [
    best && `${best} best`,
    wasted && `${wasted} wasted`,
    backward && `${backward} backward`,
    unknown && `${unknown} not judged`,
    each > 1 && `${each} moves a square`,
  ];
  return [...rows, counts.filter(Boolean).join(" · ")];
}
