/** A route for a board that this browser has yet to finish is shown only as a hint. */

import { parsePuzzle } from "../games/games.js";
import { hasFinished, markHinted, wasHinted } from "./records.js";

/** @param {string} key */
export function wouldSpoil(key) {
  return !hasFinished(key) && !wasHinted(key);
}

/** @param {string} key */
export function acceptSpoiler(key) {
  markHinted(key);
}

/**
 * For a route shown with no question. A finished board can be played again, so where hints last, this is one.
 * @param {string} key
 * @returns {string | null} What to tell the player, if anything.
 */
export function chargeFinishedBoard(key) {
  if (!hasFinished(key) || !parsePuzzle(key).game.hintsLast) return null;
  markHinted(key);
  return "Your result stands. After this look, playing the board again alone earns two stars at most.";
}
