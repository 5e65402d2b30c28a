/** One race's standings, and the figures to measure them by. */

/** @import { BestsPage, Results, Standing } from "../../../types/wire.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Room } from "../state.js" */

import { gameOf } from "../../games/games.js";
import { getJson } from "../../lib/api.js";
import { el, setText } from "../../lib/dom.js";
import { againstPar, formatTime, plural } from "../../lib/format.js";
import { distanceLeft, placeOf, stopReason, waited } from "../../lib/run-outcome.js";
import { stars } from "../../lib/widgets.js";
import { comesAgain } from "../live-standings.js";
import { findersOf } from "../results-wording.js";
import { playerOf } from "../state.js";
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
 * @param {boolean} showWords */
export function standingsTable(room, { ranking, standings }, me, showWords) {
  /** @param {Standing} standing */
  function row(standing) {
    const { player, moves, ms, vs_par, perfect } = standing;
    const words = showWords && ms !== null && wordsOf(room, player);
    const notes = [waited(standing), words, perfect && "perfect"];
    const stopped = [
      el("span", { class: "stopped" }, stopReason(standing)),
      " ",
      el("small", {}, distanceLeft(standing)),
    ];
    return el(
      "tr",
      { class: player === me ? "mine" : null },
      el("td", { class: "place", "data-rank": placeOf(standing) }, placeOf(standing) ?? "–"),
      playerCell(standing, me, notes),
      el("td", { class: "time" }, ms === null ? stopped : formatTime(ms, 2)),
      el("td", { class: "moves" }, moves),
      el("td", {}, vs_par === null ? "–" : signed(vs_par)),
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
 */
export function playerCell(who, me, notes) {
  const kinds = who.level ? [`computer, level ${who.level}`] : marksOf(who, who.player === me);
  const note = [...kinds, ...notes].filter(Boolean).join(" · ");
  const lines = el("div", {}, nameTag(who), note && el("small", { title: note }, note));
  return el("th", { scope: "row" }, avatar(who), lines);
}

/** @param {Room} room @param {number} player */
function wordsOf(room, player) {
  const board = playerOf(room, player)?.board;
  return board && gameOf(board).spelledWords(board).filter(Boolean).join(" ");
}

/** @param {number} difference */
function signed(difference) {
  return difference > 0 ? `+${difference}` : String(difference).replace("-", "−");
}

/** @param {Room} room @param {Results} results */
export function raceFacts(room, results) {
  const { key, race, par, shortest, fewest_found, interrupted } = results;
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
    interrupted &&
      el("p", { class: "notice" }, "The server restarted during this race, and the clock ran on."),
  );
}
