/** The results of a recorded race, each name leading to that player's review. */

/** @import { Replay } from "./view-context.js" */
/** @import { Run } from "./timeline.js" */

import { el } from "../lib/dom.js";
import { formatTime, vsPar } from "../lib/format.js";
import { badges, markedName } from "../lib/run-badges.js";
import { stars } from "../lib/widgets.js";

const COLUMNS = ["#", "Player", "Time", "Moves", "Stars", "Against par"];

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
  const { rank, name, ms, moves, vs_par, perfect, status } = standing;
  const href = replay.linkTo("review", run);
  const unfinished = status === "resigned" ? "Resigned" : "Unfinished";
  const player = el(
    "div",
    { class: "row" },
    el("a", { href, "aria-label": `Review ${markedName(standing)}` }, el("bdi", {}, name)),
    badges(standing),
    perfect && el("span", { class: "badge gold" }, "Perfect"),
  );
  return el(
    "tr",
    {},
    el("td", {}, rank),
    el("th", { scope: "row" }, player),
    el("td", {}, ms === null ? unfinished : formatTime(ms, 2)),
    el("td", {}, moves),
    el("td", {}, stars(standing.stars)),
    el("td", {}, vs_par === null ? "–" : vsPar(vs_par)),
  );
}
