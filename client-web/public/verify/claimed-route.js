/** Judges a claimed route: is it legal, and does it win? No DOM. */

/** @import { Board, Move } from "../types/wire.js" */
/** @import { Line } from "../analysis/line-of-play.js" */

import { applyMove, isWon, refusal } from "../hanoi-engine.js";

/**
 * Plays a route as far as it is legal.
 * @param {Board} board
 * @param {Move[]} route
 * @returns {Line}
 */
export function playClaim(board, route) {
  const positions = [board];
  for (const [index, move] of route.entries()) {
    const reason = refusal(positions[index], move);
    if (reason) return { route: route.slice(0, index), positions, illegal: { move, reason } };
    positions.push(applyMove(positions[index], move));
  }
  return { route, positions };
}

/**
 * @param {Line} line
 * @returns {"illegal" | "solved" | "unsolved"}
 */
export function outcomeOf({ positions, illegal }) {
  if (illegal) return "illegal";
  return isWon(positions[positions.length - 1]) ? "solved" : "unsolved";
}
