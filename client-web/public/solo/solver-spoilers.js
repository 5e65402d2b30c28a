/** Which saved towers the solver would help with. It has no DOM. */

/** @import { Board } from "../types/wire.js" */
/** @import { SavedRound } from "./saved-rounds.js" */

import { typedBoard } from "../board/describe.js";
import { parseTowerKey } from "../games/hanoi.js";
import { wasHinted } from "../records/records.js";
import { Round } from "./round.js";
import { isUnfinished, rounds, savedRound } from "./saved-rounds.js";
import { towerSetup } from "./tower-setup.js";

/**
 * The keys of the half-played towers that stand somewhere on a route, and have had no hint.
 * @param {Board[]} positions
 */
export function towersGivenAway(positions) {
  const shown = new Set(positions.map(typedBoard));
  return rounds
    .read()
    .rounds.filter((saved) => isUnfinished(saved) && !saved.hinted && !wasHinted(saved.key))
    .filter((saved) => parseTowerKey(saved.key) && shown.has(positionOf(saved)))
    .map(({ key }) => key);
}

/**
 * Whether a tower is open in this browser at just this position.
 * @param {string} key
 * @param {string | null} typed
 */
export function standsAt(key, typed) {
  const saved = parseTowerKey(key) && savedRound(key);
  return !!saved && !saved.won && positionOf(saved) === typed;
}

/** @param {SavedRound} saved */
function positionOf(saved) {
  return typedBoard(new Round(towerSetup(saved.key), saved).board);
}
