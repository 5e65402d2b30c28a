/** @import { Ranking } from "../types/wire.js" */

import { parsePuzzle } from "../games/games.js";

/** By a puzzle's effort: long enough for a child to catch up, and never minutes of waiting. */
const LAST_CALLS_MS = [30_000, 45_000, 60_000, 90_000];
/** For a board that the page does not know. */
const USUAL_EFFORT = 3;

/**
 * The last call that suits a room's puzzle, or a match's longest. None where time does not decide,
 * and none in a challenge, where it would stop a slow ghost short of its finish.
 * @param {{puzzle?: string, ranking?: Ranking, challenge?: string | null, match?: {rounds: string[]} | null}} settings
 */
export function defaultLastCall({ puzzle = "", ranking, challenge, match }) {
  if (ranking === "fewest" || challenge) return null;
  const efforts = (match?.rounds ?? [puzzle]).map((one) => parsePuzzle(one).effort ?? USUAL_EFFORT);
  return LAST_CALLS_MS[Math.min(Math.max(1, ...efforts), LAST_CALLS_MS.length) - 1];
}
