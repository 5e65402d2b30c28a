/** The results of a recorded race, each name leading to that player's review. */

/** @import { Standing } from "../types/wire.js" */
/** @import { Replay } from "./view-context.js" */
/** @import { Run } from "./timeline.js" */

import { el } from "../lib/dom.js";
import { capitalise, vsPar } from "../lib/format.js";
import { badges, markedName } from "../lib/run-badges.js";
import { isPlaced, placeOf } from "../lib/run-outcome.js";
import { qualityOf, timeOrReason, waited } from "../lib/run-wording.js";
import { stars } from "../lib/widgets.js";

const COLUMNS = ["#", "Player", "Time", "Moves", "Stars", "Against par"];

/** @param {Standing} standing */
function qualityMark(standing) {
  const quality = capitalise(qualityOf(standing));
  const look = standing.too_fast ? "muted small" : "badge gold";
  return quality && el("span", { class: look }, quality);
}

/** @param {Replay} replay */
export function standingsTable(replay) {
  const headings = COLUMNS.map((column) => el("th", { scope: "col" }, column));
  const head = el("thead", {}, el("tr", {}, headings));
  const rows = replay.timeline.runs.map((run) => row(run, replay));
  return el(
    "div",
    { class: "table-wrap", tabindex: 0, role: "region", "aria-label": "Results" },
    el("table", { class: "table standings num" }, head, el("tbody", {}, rows)),
  );
}

/**
 * @param {Run} run
 * @param {Replay} replay
 */
function row(run, replay) {
  const { standing } = run;
  const { name, moves, vs_par } = standing;
  const href = replay.linkTo("review", run);
  const player = el(
    "div",
    { class: "row" },
    el("a", { href, "aria-label": `Review ${markedName(standing)}` }, el("bdi", {}, name)),
    badges(standing),
    waited(standing) && el("span", { class: "muted small" }, waited(standing)),
    qualityMark(standing),
  );
  return el(
    "tr",
    {},
    el("td", {}, placeOf(standing) ?? "–"),
    el("th", { scope: "row" }, player),
    el("td", { class: "time" }, timeOrReason(standing)),
    el("td", {}, moves),
    el("td", {}, stars(standing.stars)),
    el("td", {}, vs_par === null || !isPlaced(standing) ? "–" : vsPar(vs_par)),
  );
}
