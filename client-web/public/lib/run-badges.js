/** What sets a run apart from a person's own unaided race. */

/** @import { GhostInfo } from "../types/wire.js" */
/** @typedef {Pick<GhostInfo, "name" | "hinted" | "bot" | "ghost" | "self_reported"> & {level?: number | null}} Marked */

import { el } from "./dom.js";

/**
 * @param {Marked} run
 * @returns {string[]}
 */
export function marksOf({ ghost, bot, self_reported, hinted, level }) {
  if (level) return [`Computer, level ${level}`];
  const marks = { Ghost: ghost, Bot: bot, "Self-reported": self_reported, Hint: hinted };
  return Object.entries(marks).flatMap(([mark, applies]) => (applies ? [mark] : []));
}

/** @param {Marked} run */
export function badges(run) {
  return marksOf(run).map((mark) => el("span", { class: "badge" }, mark));
}

/**
 * A name for places that hold plain text alone.
 * @param {Marked} run
 */
export function markedName(run) {
  const marks = marksOf(run).join(", ").toLowerCase();
  return marks ? `${run.name} (${marks})` : run.name;
}
