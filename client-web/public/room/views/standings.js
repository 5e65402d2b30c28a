/** One race's standings, and the figures to measure them by. */

/** @import { BestsPage, Results, Standing } from "../../types/wire.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Room } from "../../room-client/state.js" */
/** @import { DrawName } from "./managed-names.js" */

import { getJson } from "../../lib/api.js";
import { el, setText } from "../../lib/dom.js";
import { againstPar, formatTime, plural } from "../../lib/format.js";
import { placeOf } from "../../lib/run-outcome.js";
import { distanceLeft, qualityOf, stopReason, waited } from "../../lib/run-wording.js";
import { stars } from "../../lib/widgets.js";
import { comesAgain } from "../live-standings.js";
import { findersOf, notesOn, wordsOf } from "../results-wording.js";
import { listOf, nameOf } from "../wording.js";
import { avatar, marksOf, nameTag } from "./room-widgets.js";

/** Others' words would spoil the board for one who may yet want to solve it.
 * @param {Room} room @param {Results} results @param {number | null} me */
export async function mayShowWords(room, { key, daily, standings }, me) {
  const own = standings.find(({ player }) => player === me);
  if (own) return own.status === "finished";
  if (!comesAgain(room, daily)) return true;
  const records = await import("../../records/records.js").catch(() => null);
  return records?.hasFinished(key) ?? false;
}

/** @param {Room} room @param {Results} results @param {number | null} me
 * @param {boolean} showWords @param {DrawName} [drawName] */
export function standingsTable(room, results, me, showWords, drawName) {
  const { ranking, standings } = results;
  /** @param {Standing} standing */
  function row(standing) {
    const { player, moves, ms, vs_par } = standing;
    const place = placeOf(standing);
    const words = showWords && wordsOf(room, results, standing);
    const notes = [qualityOf(standing), waited(standing), words];
    const stopped = [
      el("span", { class: "stopped" }, stopReason(standing)),
      " ",
      el("small", {}, distanceLeft(standing)),
    ];
    return el(
      "tr",
      { class: player === me ? "mine" : null },
      el("td", { class: "place", "data-rank": standings.length > 1 ? place : null }, place ?? "–"),
      playerCell(standing, me, notes, drawName),
      el("td", { class: "time" }, place ? formatTime(ms ?? 0, 2) : stopped),
      el("td", { class: "moves" }, moves),
      el("td", {}, !place || vs_par === null ? "–" : signed(vs_par)),
      el("td", {}, stars(standing.stars)),
    );
  }
  return el(
    "table",
    { class: "ranked standings num", "data-ranking": ranking },
    tableHead(["#", "Player", "Time", "Moves", "± Par", "Stars"]),
    el("tbody", {}, standings.map(row)),
  );
}

/** @param {Child[]} titles */
export function tableHead(titles) {
  const cells = titles.map((title) => el("th", { scope: "col" }, title));
  return el("thead", {}, el("tr", {}, cells));
}

/**
 * A name, over a line that says who it is and how it went.
 * @param {{ player: number, name: string } & Partial<Standing>} who
 * @param {number | null} me @param {(string | false | null | undefined)[]} notes
 * @param {DrawName} [drawName]
 */
export function playerCell(who, me, notes, drawName = nameTag) {
  const kinds = who.level ? [`computer, level ${who.level}`] : marksOf(who, who.player === me);
  const note = [...kinds, ...notes].filter(Boolean).join(" · ");
  const lines = el("div", {}, drawName(who), note && el("small", { title: note }, note));
  return el("th", { scope: "row" }, avatar(who), lines);
}

/** @param {number} difference */
function signed(difference) {
  return difference > 0 ? `+${difference}` : String(difference).replace("-", "−");
}

/** @param {Room} room @param {Results} results */
export function raceFacts(room, results) {
  const { key, race, par, shortest, fewest_found } = results;
  const notes = notesOn(results);
  const record = el("span");
  getJson(`api/rooms/${room.watch}/bests?key=${encodeURIComponent(key)}`).then(
    (/** @type {BestsPage} */ { bests: [best] }) => {
      if (!best || best.race === race) return;
      const names = listOf(best.names.map((name) => nameOf({ name })));
      setText(record, ` The room's best is ${best.moves}, by ${names} in race ${best.number}.`);
    },
    // The results stand without it, and the history says when it cannot be fetched.
    () => {},
  );
  const found =
    fewest_found !== null &&
    `${listOf(findersOf(results).map(nameOf))} found ${plural(fewest_found, "move")}: ` +
      `${againstPar(fewest_found - par)}.`;
  return el(
    "div",
    { class: "race-facts center small" },
    el("b", {}, `Par ${par} · Best possible ${shortest}`),
    el("p", { class: "muted" }, found, record),
    notes && el("p", { class: "race-notes" }, notes),
  );
}
