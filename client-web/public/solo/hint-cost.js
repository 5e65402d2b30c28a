/** What a hint would take from a round. It has no DOM. */

/** @import { Round } from "./round.js" */

import { setsBests } from "./backup-boards.js";

/**
 * @typedef {object} HintCost
 * @property {string} label Short enough for a button on a phone.
 * @property {string} sentence
 * @property {boolean} isStar Whether the third star goes, and Perfect with it.
 */

/**
 * @param {Round} round
 * @returns {HintCost}
 */
export function hintCost({ setup, hinted, stars, moves }) {
  if (hinted) {
    const sentence = "You’ve had help on this board, so more hints cost nothing.";
    return { label: "Free now", sentence, isStar: false };
  }
  const record = setsBests(setup) ? " You won’t set a record for moves or time." : "";
  if (stars === 3) {
    const perfect = moves < (setup.shortest ?? 0) ? ", so no Perfect" : "";
    const sentence = `With a hint, two stars is the most${perfect}.${record}`;
    return { label: "Costs a star", sentence, isStar: true };
  }
  const sentence = `A hint costs you no star now.${record || " Your result will say that you had one."}`;
  return { label: record ? "No record" : "Keeps stars", sentence, isStar: false };
}
