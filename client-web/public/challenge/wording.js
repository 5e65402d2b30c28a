/** The words of a challenge. No DOM. */

/** @import { ChallengeInfo, GhostInfo } from "../../types/wire.js" */

import { ranks } from "../hanoi-engine.js";
import { formatTime, plural } from "../lib/format.js";

/**
 * The ghosts in the order in which the race would rank them.
 * @param {Pick<ChallengeInfo, "ghosts" | "ranking">} challenge
 * @returns {(GhostInfo & {rank: number})[]}
 */
export function rankGhosts({ ghosts, ranking }) {
  const places = ranks(ranking, ghosts);
  return ghosts
    .map((ghost, index) => ({ ...ghost, rank: places[index] }))
    .sort((a, b) => a.rank - b.rank);
}

/**
 * What it takes to come first.
 * @param {GhostInfo} leader
 * @param {ChallengeInfo["ranking"]} ranking
 */
export function target({ moves, ms, hinted }, ranking) {
  if (hinted) return "They used a hint, so finish without one and you win.";
  if (ranking === "fastest") return `Fastest wins. The time to beat is ${formatTime(ms, 2)}.`;
  return `Fewest moves win. Beat ${plural(moves, "move")}, or match that in under ${formatTime(ms, 2)}.`;
}
