/** @import { Setup } from "./round.js" */

import { starGoal } from "../games/star-goal.js";

/** What three stars and two stars take on a board. @param {Setup} setup */
export function starRule({ board, route, shortest }) {
  const scoring = { board, par: route.length, shortest };
  const three =
    shortest === null
      ? "The server didn’t say what the best possible is here, so two stars is the most"
      : starGoal(scoring);
  return [three, ". ", starGoal(scoring, 2), "."];
}
