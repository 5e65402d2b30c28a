/** Judges each move of a run by what it did to the distance from the win. */

/** @import { Board, RunReview } from "../types/wire.js" */
/** @typedef {Pick<RunReview, "left" | "better">} Review */
/** @typedef {"best" | "wasted" | "backward" | "unknown"} Quality */

import { hint, movesLeft } from "../hanoi-engine.js";

/**
 * The review of a run in a game that needs no search, in the form in which the server gives one.
 * @param {Board[]} positions The start, and the board after each move.
 * @returns {Review}
 */
export function reviewByEngine(positions) {
  const left = positions.map((board) => movesLeft(board));
  const better = positions
    .slice(0, -1)
    .map((board, index) => (lostGround(qualityOf(left, index + 1)) ? hint(board) : null));
  return { left, better };
}

/**
 * @param {Review["left"]} left
 * @param {number} n A move's number, from 1.
 * @returns {Quality}
 */
export function qualityOf(left, n) {
  const before = left[n - 1] ?? null;
  const after = left[n] ?? null;
  if (before === null || after === null) return "unknown";
  if (after < before) return "best";
  return after === before ? "wasted" : "backward";
}

/** @param {Quality} quality */
export function lostGround(quality) {
  return quality === "wasted" || quality === "backward";
}

/**
 * @param {Pick<Review, "left">} review
 * @returns {Record<Quality, number>} How many moves were of each quality.
 */
export function tally({ left }) {
  const counts = { best: 0, wasted: 0, backward: 0, unknown: 0 };
  for (let n = 1; n < left.length; n++) counts[qualityOf(left, n)]++;
  return counts;
}

/**
 * The first move after move `n` that lost ground, going round to the start; null if none did.
 * @param {Review} review
 * @param {number} n
 */
export function nextSlip({ left }, n) {
  const moves = left.length - 1;
  for (let ahead = 0; ahead < moves; ahead++) {
    const candidate = ((n + ahead) % moves) + 1;
    if (lostGround(qualityOf(left, candidate))) return candidate;
  }
  return null;
}

/**
 * The share of the judged moves that came nearer to the win, in whole percent; null if none was
 * judged. Rounded down, so that 100 means flawless.
 * @param {Review} review
 */
export function accuracy(review) {
  const { best, wasted, backward } = tally(review);
  const judged = best + wasted + backward;
  return judged === 0 ? null : Math.floor((100 * best) / judged);
}
