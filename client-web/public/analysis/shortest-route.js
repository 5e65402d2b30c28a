/**
 * The routes that pages show: from the engine, or from the server for a game that needs search.
 * They spell nothing crude, so on a rare board they are longer than the best possible.
 */

/** @import { Board, Move } from "../../types/wire.js" */

import { applyMove, solve } from "../hanoi-engine.js";
import { postJson } from "../lib/api.js";
import { withRetries } from "../lib/retry.js";

/**
 * @typedef {object} Advice
 * @property {Move[]} route The shortest that spells nothing crude.
 * @property {string | null} word One that the route ends on, and the board does not spell yet.
 * @property {number} shortest The true length of a shortest route, which is what pages count.
 */

/**
 * Asks once, for a player who is waiting.
 * @param {Board} board
 * @returns {Promise<Advice>}
 */
export async function findHint(board) {
  const route = solve(board);
  if (route) return { route, word: null, shortest: route.length };
  const { length, hint } = await postJson("api/solve", { board, hint: true });
  return { ...hint, shortest: length };
}

/** As `findHint`, but it waits for a busy solver. @param {Board} board */
export function findAdvice(board) {
  return withRetries(() => findHint(board));
}

/** @param {Board} board */
export async function shortestRoute(board) {
  return (await findAdvice(board)).route;
}

/**
 * Several finishes may tie, so one that was already recommended is named by its first move.
 * @param {Board} board
 * @param {Move} first
 * @returns {Promise<Move[]>}
 */
export async function finishFrom(board, first) {
  return [first, ...(await shortestRoute(applyMove(board, first)))];
}
