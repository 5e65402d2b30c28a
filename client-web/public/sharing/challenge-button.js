/** The "Challenge a friend" button. Its dialog loads on the click, to keep game pages light. */

/** @import { Standing } from "../types/wire.js" */
/** @import { ChallengeSource } from "./challenge-dialog.js" */

import { NOT_ARRIVED } from "../lib/loading.js";
import { isPlaced } from "../lib/run-outcome.js";
import { button, toast } from "../lib/widgets.js";

/** Computer rivals are left out of a challenge. @param {Standing[]} standings */
export function canChallenge(standings) {
  return standings.some((run) => isPlaced(run) && !run.level);
}

/**
 * @param {ChallengeSource} source An ended race, or a solo run that ends in a win.
 * @param {string} [label]
 * @returns {HTMLElement}
 */
export function challengeButton(source, label = "Challenge a friend") {
  const open = () =>
    import("./challenge-dialog.js").then(
      (dialog) => dialog.openChallengeDialog(source, label),
      () => toast(NOT_ARRIVED),
    );
  const element = button(label, open, { icon: "flag" });
  if ("log" in source) element.title = "Sends this run to the server, once you confirm";
  return element;
}
