/** What the last round did to a match's table, for players and watchers alike. */

/** @import { MatchView, TableRow } from "../../types/wire.js" */

import { el } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";

/** Before the first round all were level, and an order that gives nothing away is the seats'.
 * @param {MatchView} match */
export function orderBefore({ table }) {
  return table.toSorted((a, b) => a.previous_rank - b.previous_rank || a.player - b.player);
}

/** @param {MatchView} match @param {TableRow} row */
export function movement({ round }, { rank, previous_rank }) {
  if (round <= 1 || rank === previous_rank) return null;
  const way = rank < previous_rank ? "up" : "down";
  const places = Math.abs(previous_rank - rank);
  const label = `${way} ${plural(places, "place")}`;
  return el("span", { class: `movement ${way}`, role: "img", "aria-label": label }, places);
}
