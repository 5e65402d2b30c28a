/** How a run ended, in the same words in a room and in a replay. It has no DOM. */

/** @import { Standing } from "../types/wire.js" */

import { formatTime, formatWait, plural } from "./format.js";
import { isPlaced } from "./run-outcome.js";

const REASONS = {
  time_limit: "Out of time",
  last_call: "Last call",
  host: "Host ended it",
  absence: "Dropped out",
  resigning: "Resigned",
  leaving: "Left",
  removal: "Removed",
};

/** Why a run has no place. Older races hold no reason.
 * @param {Pick<Standing, "status" | "stopped_by"> & { disqualified?: boolean }} run */
export function stopReason({ status, stopped_by, disqualified }) {
  if (disqualified) return "Disqualified";
  return (stopped_by && REASONS[stopped_by]) ?? (status === "resigned" ? "Resigned" : "Unfinished");
}

/** A word on a finish, or "". @param {Pick<Standing, "perfect" | "too_fast">} run */
export function qualityOf({ perfect, too_fast }) {
  return too_fast ? "too fast for a person" : perfect ? "perfect" : "";
}

/** Empty where it is not known, or counts for nothing.
 * @param {Pick<Standing, "left"> & { disqualified?: boolean }} run */
export function distanceLeft({ left, disqualified }) {
  return left && !disqualified ? `${left} to go` : "";
}

/** The same, to end a sentence. @param {Pick<Standing, "left">} run */
export function fromTheFinish({ left }) {
  return left ? `, ${plural(left, "move")} from the finish` : "";
}

/** Empty for one who started with the rest. @param {Pick<Standing, "wait_ms">} run */
export function waited({ wait_ms }) {
  return wait_ms ? `waited ${formatWait(wait_ms)}` : "";
}

/** @param {Standing} run */
export function timeOrReason(run) {
  if (run.ms !== null && isPlaced(run)) return formatTime(run.ms, 2);
  return [stopReason(run), distanceLeft(run)].filter(Boolean).join(", ");
}

/** What decided a race. @param {"fastest" | "fewest"} ranking */
export function decidedBy(ranking) {
  return ranking === "fastest" ? "Fastest wins" : "Fewest moves win";
}
