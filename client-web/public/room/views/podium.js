/** @import { Child } from "../../lib/dom.js" */

import { el } from "../../lib/dom.js";
import { ordinal } from "../../lib/format.js";
import { icon } from "../../lib/widgets.js";
import { avatar, nameTag } from "./room-widgets.js";

const STEPS = 3;

/**
 * @template {{ player: number, name: string, rank: number, level?: number | null, ghost?: boolean }} Row
 * @param {Row[]} rows Best first.
 * @param {(row: Row) => Child} detailOf
 */
export function podium(rows, detailOf) {
  if (rows.length === 0) return null;
  // Nobody who shares first place is left off.
  const shown = rows.filter(({ rank }, i) => i < STEPS || (rank === 1 && i < 2 * STEPS));
  const steps = shown.map((row) =>
    el(
      "li",
      { "data-rank": row.rank },
      row.rank === 1 && icon("crown"),
      avatar(row),
      nameTag(row),
      (row.level || row.ghost) && el("small", { class: "muted" }, row.level ? "computer" : "ghost"),
      el("div", { class: "block" }, el("b", { class: "step" }, ordinal(row.rank)), detailOf(row)),
    ),
  );
  return el("ol", { class: "podium", "aria-label": "Podium" }, steps);
}
