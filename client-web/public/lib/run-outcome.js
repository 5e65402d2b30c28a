/** Which runs have a place, in a room and in a replay alike. */

/** @import { Standing } from "../types/wire.js" */

/** Whether a run counts as a finish. A disqualified one keeps its status, and does not.
 * @param {{ status: string | null, disqualified?: boolean }} run a standing, or a player */
export function isPlaced({ status, disqualified }) {
  return status === "finished" && !disqualified;
}

/** Null for one who has no place to show.
 * @param {Pick<Standing, "status" | "rank"> & { disqualified?: boolean }} run */
export function placeOf(run) {
  return isPlaced(run) ? run.rank : null;
}
