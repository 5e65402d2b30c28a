/** Reviews a line in a game that needs search. No DOM. */

/** @import { Board, Move } from "../../types/wire.js" */
/** @import { Line } from "./line-of-play.js" */
/** @import { Review } from "./move-quality.js" */

import { applyMove, isWon } from "../hanoi-engine.js";
import { lostGround, qualityOf } from "./move-quality.js";

/** A word route is reviewed by asking the server about its positions, so there has to be an end. */
export const MOST_QUESTIONS = 60;

/**
 * Reviews a line with as few questions to the solver as it can: every position along an answer is
 * answered too.
 * @param {Line} line
 * @param {(board: Board) => Promise<Move[]>} solve Gives a shortest route.
 * @returns {Promise<Review>}
 */
export async function reviewBySolving({ positions, route }, solve) {
  /** @type {Map<string, Move[]>} */
  const finishes = new Map();
  let questions = 0;

  /** @param {Board} board */
  async function finishOf(board) {
    if (isWon(board)) return [];
    const known = finishes.get(JSON.stringify(board));
    if (known || questions++ >= MOST_QUESTIONS) return known ?? null;
    const finish = await solve(board);
    let position = board;
    for (const [made, move] of finish.entries()) {
      finishes.set(JSON.stringify(position), finish.slice(made));
      position = applyMove(position, move);
    }
    return finish;
  }

  /** @type {(Move[] | null)[]} */
  const answers = [];
  for (const board of positions) answers.push(await finishOf(board));
  const left = answers.map((finish) => finish?.length ?? null);
  const better = route.map((_, index) =>
    lostGround(qualityOf(left, index + 1)) ? (answers[index]?.[0] ?? null) : null,
  );
  return { left, better };
}
