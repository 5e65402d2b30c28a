/** The words that go with a challenge, wherever it appears. No DOM. */

/** @import { ChallengeInfo } from "../types/wire.js" */
/** @typedef {Pick<ChallengeInfo, "ghosts" | "sender" | "ranking">} Sent */

import { verbatim } from "../lib/format.js";
import { decidedBy } from "../lib/run-wording.js";

/** A ghost does not say which of the two causes it had. */
export const SELF_REPORTED_GHOST =
  "A self-reported ghost was timed by its player’s own device, because they played alone or the " +
  "server was away. We checked the moves, but not the clock.";

/** What is sent with the link. @param {Sent} challenge */
export function invitation({ ghosts, sender, ranking }) {
  return `Can you beat ${ghosts[sender].name}’s ghost at Hanoi Race? ${decidedBy(ranking)}.`;
}

/** Tells the one who sends the link whose run it holds. @param {Sent} challenge */
export function whatIsSent({ ghosts, sender, ranking }) {
  const others = ghosts.length > 1 ? ` and ${ghosts.length - 1} more` : "";
  return (
    `Send this link, and your friend races ${verbatim(ghosts[sender].name)}’s ghost${others} ` +
    `on the same board, whenever they like. ${decidedBy(ranking)}.`
  );
}
