/** Small pieces that several of the page's cards use. */

/** @import { LeagueView } from "../types/wire.js" */
/** @import { Child } from "../lib/dom.js" */

import { keyed } from "../league-entry/patch.js";
import { el } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { memberOf, nameOf, topAndOwn } from "./lookups.js";
import { state, toggleOpened } from "./state.js";

const MOST_ROWS = 10;

/** @param {string} text */
export function badge(text, tone = "") {
  return el("span", { class: `badge ${tone}` }, text);
}

/** @param {LeagueView} view @param {number} member */
export function memberName(view, member) {
  const note = member === view.you ? "you" : memberOf(view, member)?.gone && "left";
  return [el("bdi", {}, nameOf(view, member)), note && [" ", el("small", {}, `(${note})`)]].flat();
}

/** @param {number | null} rank @param {boolean} [deserved] Nobody wins a medal with no points. */
export function rankCell(rank, deserved = true) {
  const medal = deserved && rank !== null && rank <= 3 ? rank : null;
  return el("td", { class: "rank" }, el("span", { "data-medal": medal }, rank ?? "–"));
}

/** @param {LeagueView} view @param {number} member @param {...Child} cells */
export function memberRow(view, member, ...cells) {
  return keyed(member, el("tr", { class: member === view.you ? "own" : null }, ...cells));
}

/** @param {string} label @param {string} [kind] */
export function column(label, kind) {
  return el("th", { scope: "col", class: kind }, label);
}

/**
 * Cuts a long list to its top and the reader's own row, until they ask for all of it.
 * @template {{member: number}} Row
 * @param {LeagueView} view @param {string} list A name for the list. @param {Row[]} all
 */
export function shortened(view, list, all) {
  const few = topAndOwn(all, MOST_ROWS, view.you);
  if (few.length === all.length) return { rows: all, more: null };
  const opened = state.opened.has(list);
  const label = opened ? "Show fewer" : `Show all ${all.length}`;
  const more = button(label, () => toggleOpened(list), { kind: "quiet small" });
  return { rows: opened ? all : few, more: keyed(list, more) };
}
