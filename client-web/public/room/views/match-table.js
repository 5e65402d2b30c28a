/** A match's table, on which the last round's points can be seen to arrive. */

/** @import { MatchView, TableRow } from "../../types/wire.js" */
/** @import { DrawName } from "./managed-names.js" */

import { el } from "../../lib/dom.js";
import { loadStyles } from "../../lib/loading.js";
import { colourOf } from "./room-widgets.js";
import { playerCell, tableHead } from "./standings.js";
import { movement, orderBefore } from "./table-change.js";

loadStyles("room/results.css");
loadStyles("room/match.css");

/**
 * The markup is always the table as it now stands. The sheet alone plays the way there, so that a
 * screen reader, and one who wants less motion, get the outcome at once.
 * @param {MatchView} match
 * @param {object} [options]
 * @param {number | null} [options.me]
 * @param {boolean} [options.animate]
 * @param {boolean} [options.byRound] shows every round's points, and not only the last one's
 * @param {(row: TableRow) => (string | false | undefined)[]} [options.noteOf] goes under a name
 * @param {DrawName} [options.drawName]
 */
export function matchTable(
  match,
  { me = null, animate = false, byRound = false, noteOf, drawName } = {},
) {
  const { table, round } = match;
  const before = orderBefore(match);
  const most = Math.max(1, table[0]?.points ?? 0);
  const bestIn = table[0]?.by_round.map((_, i) =>
    Math.max(...table.map((r) => r.by_round[i] ?? 0)),
  );

  /** @param {TableRow} row @param {number} index */
  function draw(row, index) {
    const { player, rank, previous_rank, points, gained, by_round } = row;
    const rounds = by_round.map((scored, i) =>
      el("span", { class: scored && scored === bestIn[i] ? "top" : null }, scored ?? "–", " "),
    );
    const element = el(
      "tr",
      { class: player === me ? "mine" : null },
      el(
        "td",
        { class: "place", "data-rank": points > 0 ? rank : null },
        ticker(previous_rank, rank),
      ),
      playerCell(row, me, noteOf?.(row) ?? [], drawName),
      byRound
        ? el("td", { class: "by-round" }, rounds)
        : el(
            "td",
            { class: "change" },
            movement(match, row),
            el("b", { class: gained > 0 ? "gained" : "gained none" }, `+${gained}`),
          ),
      el("td", { class: "points" }, ticker(points - gained, points)),
    );
    setProperties(element, {
      "--own": player === me ? "var(--potion-7)" : colourOf(player),
      "--index": index,
      "--rows-moved": before.indexOf(row) - index,
      "--share": points / most,
      "--share-before": (points - gained) / most,
    });
    return element;
  }

  return el(
    "table",
    { class: `ranked match-table num${animate ? " scoring" : ""}` },
    tableHead(["#", "Player", byRound ? "Rounds" : `Round ${round}`, "Points"]),
    el("tbody", {}, table.map(draw)),
  );
}

/** A number that can count up to itself. @param {number} from @param {number} to */
function ticker(from, to) {
  const counting = el("i", { "aria-hidden": true });
  setProperties(counting, { "--from": from, "--to": to });
  return el("span", { class: "ticker" }, el("b", {}, to), counting);
}

/** @param {HTMLElement} element @param {Record<string, string | number>} properties */
function setProperties(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    element.style.setProperty(name, String(value));
  }
}
