/**
 * The routes that pages show: from the engine, or from the server for a game that needs search.
 * They spell nothing crude, so on a rare board they are longer than the best possible.
 */

/** @import { Board, Move } from "../types/wire.js" */

import { gameOf } from "../games/games.js";
import { applyMove, replay, solve, stacks } from "../hanoi-engine.js";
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

/**
 * Several finishes may tie, so one that was already recommended is named by its first move.
 * @param {Board} board
 * @param {Move} first
 * @returns {Promise<Move[]>}
 */
export async function finishFrom(board, first) {
  return [first, ...(await findAdvice(applyMove(board, first))).route];
}

/**
 * Par's route cannot change, so where it would spell a crude word, a clean finish takes over.
 * @param {Board} board
 * @param {Move[]} route
 * @returns {Promise<{route: Move[], note?: string}>}
 */
export async function cleanParRoute(board, route) {
  const positions = replay(board, route);
  const step = route.findIndex(([, to], index) => {
    const spelled = stacks(positions[index + 1])[to].join("");
    return gameOf(board).masked(spelled) !== spelled;
  });
  if (step < 0) return { route };
  const finish = await findAdvice(positions[step]);
  const note = `Par’s own ${route.length} moves spell a word that we’d rather not show, so from move ${step + 1} this takes another way.`;
  return { route: [...route.slice(0, step), ...finish.route], note };
}
