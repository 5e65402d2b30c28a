/** The words of a challenge. No DOM. */

/** @import { ChallengeInfo, GhostInfo } from "../types/wire.js" */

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
 * The words before and after the sender's name. One who opens their own link is not asked to beat
 * themselves; a name proves nothing, so the other words suit a namesake too.
 * @param {GhostInfo} sender
 * @param {string} reader The name that this browser races under.
 */
export function headingAround(sender, reader) {
  return sender.name === reader ? ["Race ", "’s ghost"] : ["Can you beat ", "?"];
}

/**
 * What it takes to beat a ghost.
 * @param {GhostInfo} ghost
 * @param {ChallengeInfo["ranking"]} ranking
 */
export function target({ moves, ms, hinted }, ranking) {
  if (hinted) return "They used a hint, so finish without one and you beat them.";
  if (ranking === "fastest") return `Fastest wins. The time to beat is ${formatTime(ms, 2)}.`;
  return `Fewest moves win. Beat ${plural(moves, "move")}, or match that in under ${formatTime(ms, 2)}.`;
}
