/** A route for a board that this browser has yet to finish is shown only as a hint. */

import { hasFinished, markHinted, wasHinted } from "./records.js";

/** @param {string} key */
export function wouldSpoil(key) {
  return !hasFinished(key) && !wasHinted(key);
}

/** @param {string} key */
export function acceptSpoiler(key) {
  markHinted(key);
}
