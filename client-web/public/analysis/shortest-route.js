/** Shortest routes: from the engine, or from the server for a game that needs search. */

/** @import { Board, Move, Solution } from "../../types/wire.js" */

import { applyMove, solve } from "../hanoi-engine.js";
import { postJson } from "../lib/api.js";
import { withRetries } from "../lib/retry.js";

/**
 * @param {Board} board
 * @returns {Promise<Move[]>}
 */
export async function shortestRoute(board) {
  const known = solve(board);
  if (known) return known;
  /** @type {Solution} */
  const { route } = await withRetries(() => postJson("api/solve", { board }));
  return route;
}

/**
 * A shortest finish. Several may tie, so one that was already recommended is named by its start.
 * @param {Board} board
 * @param {Move | null} [first] A move known to begin a shortest finish.
 * @returns {Promise<Move[]>}
 */
export async function finishFrom(board, first) {
  return first ? [first, ...(await shortestRoute(applyMove(board, first)))] : shortestRoute(board);
}
