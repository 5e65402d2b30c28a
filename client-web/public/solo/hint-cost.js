/** What a hint would take from a round. It has no DOM. */

/** @import { Round } from "./round.js" */

import { gameOf } from "../games/games.js";
import { setsBests } from "./backup-boards.js";

/**
 * @param {Round} round
 * @returns {{label: string, sentence: string}} The label is short enough for a button on a phone.
 */
export function hintCost({ setup, hinted, stars, moves }) {
  if (hinted) {
    const sentence = "You’ve had help on this board, so more hints cost nothing.";
    return { label: "Free now", sentence };
  }
  const record = setsBests(setup) ? " You won’t set a record for moves or time." : "";
  const lasts = gameOf(setup.board).hintsLast;
  if (stars === 3) {
    const perfect = moves < (setup.shortest ?? 0) ? ", so no Perfect" : "";
    const later = lasts ? " That goes for later tries on this board too." : "";
    const sentence = `With a hint, two stars is the most${perfect}.${record}${later}`;
    return { label: "Costs a star", sentence };
  }
  const later = lasts ? " A later try on this board can earn two stars at most." : "";
  const sentence = `A hint costs you no star now.${record || " Your result will say that you had one."}${later}`;
  return { label: record ? "No record" : "Keeps stars", sentence };
}
