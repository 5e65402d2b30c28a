/** @import { Board } from "../types/wire.js" */

import { stars } from "../hanoi-engine.js";
import { el } from "../lib/dom.js";

/** @typedef {{board: Board, par: number, shortest?: number | null}} Scoring */

/**
 * The most moves that earn this many stars, or 0 if none do. It asks the engine, which has the rule.
 * @param {2 | 3} count
 * @param {Scoring} scoring
 */
export function mostMovesFor(count, { board: { game }, par, shortest }) {
  let moves = 0;
  while (stars({ game, moves: moves + 1, par, shortest }) >= count) moves++;
  return moves;
}

/**
 * "★★★ in 12 moves or fewer". Empty if that many stars cannot be judged.
 * @param {Scoring} scoring
 * @param {1 | 2 | 3} [count]
 */
export function starGoal(scoring, count = 3) {
  const label = ["One star", "Two stars", "Three stars"][count - 1];
  const props = { class: "star-text", role: "img", "aria-label": label };
  const drawn = el("span", props, "★".repeat(count));
  if (count === 1) return [drawn, " for finishing"];
  const moves = mostMovesFor(count, scoring);
  return moves ? [drawn, ` in ${moves} moves or fewer`] : [];
}
