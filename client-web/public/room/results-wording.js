/** The sentences on a race's results. It has no DOM. */

/** @import { Results, Standing } from "../../types/wire.js" */

import { formatTime, ordinal, plural } from "../lib/format.js";
import { fromTheFinish } from "../lib/run-outcome.js";
import { headlineOf, nameOf } from "./wording.js";

const STOPS = {
  time_limit: "Time ran out",
  last_call: "The last call ran out",
  host: "The host ended the race",
  absence: "You were away too long",
  resigning: "You resigned",
  leaving: "You left",
  removal: "The host removed you",
};

/** Leads with the viewer's own place. @param {Results} results @param {Standing} [own] */
export function placeHeadline(results, own) {
  if (own?.status === "finished" && own.rank > 1) return `You came ${ordinal(own.rank)}`;
  return headlineOf(results, own?.player ?? null);
}

/** How the viewer's run went. @param {Results} results @param {Standing} own */
export function ownOutcome(results, own) {
  const { stopped_by, moves, ms, perfect } = own;
  const made = plural(moves, "move");
  if (ms === null) {
    const stop = (stopped_by && STOPS[stopped_by]) ?? "The race ended";
    return `${stop} after ${made}${fromTheFinish(own)}.`;
  }
  const run = `${made} in ${formatTime(ms)}${perfect ? ", a perfect game" : ""}.`;
  return `${run} ${marginOf(results, own)}`.trim();
}

/** What lay between a finisher and the winner, or between the winner and the next.
 * @param {Results} results @param {Standing} own */
function marginOf({ standings, ranking }, own) {
  const other = standings[own.rank === 1 ? 1 : 0];
  if (!other || other.ms === null || own.ms === null || other.rank === own.rank) return "";
  if (own.hinted !== other.hinted) return own.hinted ? "Your hint dropped you to the back." : "";
  const moves = Math.abs(own.moves - other.moves);
  const ms = Math.abs(own.ms - other.ms);
  const seconds = `${(Math.max(ms, 10) / 1000).toFixed(ms < 1000 ? 2 : 1)} s`;
  const gap = ms === 0 || (ranking === "fewest" && moves > 0) ? plural(moves, "move") : seconds;
  return `${gap} ${own.rank === 1 ? "ahead of" : "behind"} ${nameOf(other)}.`;
}

/** Who set this race's `fewest_found`. @param {Results} results */
export function findersOf({ standings, fewest_found }) {
  return standings.filter(
    ({ status, moves, hinted, bot, ghost }) =>
      status === "finished" && moves === fewest_found && !hinted && !bot && !ghost,
  );
}
