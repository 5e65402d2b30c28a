/** A race as lanes, best first: each racer runs along a track, beside their live board. */

/** @import { Board, PlayerView } from "../../../types/wire.js" */
/** @import { LiveStanding, Sight } from "../live-standings.js" */
/** @import { Look } from "./racer-cards.js" */
import { gameOf } from "../../games/games.js";
import { movesLeft } from "../../hanoi-engine.js";
import { el, fill, setText } from "../../lib/dom.js";
import { formatTime, plural } from "../../lib/format.js";
import { stars } from "../../lib/widgets.js";
import { completeCount, progressOf, waitLeft } from "../live-standings.js";
import { absenceOf, boardSlot } from "./racer-cards.js";
import { avatar, badges, colourOf, nameTag, whenChanged } from "./room-widgets.js";
import { rankedList } from "./spectator-list.js";

const LANE = { width: 17, height: 3.3 };
/** Lanes change places no more often than this, so that an eye can follow each change. */
const RESORT_MS = 900;

/** @param {((player: number) => void) | undefined} onPick */
export function createLanes(onPick) {
  const list = rankedList("Racers", "lanes", LANE, (player) => createLane(player, onPick));
  /** @type {number[]} */
  let order = [];
  let sortedAt = Number.NEGATIVE_INFINITY;
  return {
    element: list.element,
    /** @param {LiveStanding[]} rows best first @param {Look & { veiled: boolean }} look */
    update(rows, { room, sight, par, leader, focus, veiled }) {
      const resort = rows.length !== order.length || performance.now() > sortedAt + RESORT_MS;
      if (resort) {
        // Equals stay as they were: drawing level is not overtaking.
        const was = (/** @type {LiveStanding} */ row) => order.indexOf(row.racer.player);
        const sorted = rows.toSorted((a, b) => a.place - b.place || was(a) - was(b));
        if (sorted.some((row, i) => was(row) !== i)) sortedAt = performance.now();
        order = sorted.map(({ racer }) => racer.player);
      }
      const lanes = list.show(order);
      const allLevel = rows.at(-1)?.place === 1;
      list.element.dataset.sight = sight;
      for (const { racer, place } of rows) {
        const lane = lanes.get(racer.player);
        const racing = racer.status === "racing";
        const placed = racer.status === "finished" || (racing && sight === "all" && !allLevel);
        lane?.draw(racer, sight, par, waitLeft(room, racer), veiled);
        lane?.pick(racer.player === focus);
        // A medal that half the field shared would mean nothing.
        const alone = rows.every((row) => row.place !== place || row.racer === racer);
        if (resort) lane?.rank(placed ? place : null, alone || !racing, racer.player === leader);
      }
    },
    destroy: list.destroy,
  };
}

/** How far along a board is, as a share of the way and in words. @param {Board} board
 * @param {number} par */
function headwayOf(board, par) {
  const share = progressOf(board, par);
  if (share !== null) return { share, text: `${movesLeft(board)} to go` };
  const { completeToWin, completeNoun } = gameOf(board);
  const made = completeCount(board);
  return { share: made / completeToWin, text: plural(made, completeNoun) };
}

/** @param {number} player @param {((player: number) => void) | undefined} onPick */
function createLane(player, onPick) {
  const place = el("span", { class: "place num" });
  const who = onPick
    ? el("button", { class: "who", type: "button", onclick: () => onPick(player) })
    : el("span", { class: "who" });
  const marks = el("span", { class: "marks" });
  const state = el("b", { class: "state num" });
  const runner = el("span", { class: "runner" });
  const detail = el("span", { class: "detail num muted" });
  const slot = boardSlot(true);
  const element = el(
    "li",
    { class: "lane", "data-player": player },
    place,
    el(
      "div",
      { class: "run" },
      el("div", { class: "head" }, who, marks, state),
      el("div", { class: "course" }, runner),
      detail,
    ),
    slot.element,
  );
  element.style.setProperty("--own", colourOf(player));

  /** @type {PlayerView | null} */
  let drawn = null;
  /** @param {PlayerView} racer @param {Sight} sight @param {number} par @param {number} wait
   * @param {boolean} veiled */
  function draw(racer, sight, par, wait, veiled) {
    const { board, status } = racer;
    const finished = status === "finished";
    if (!drawn) {
      who.append(nameTag(racer));
      runner.append(avatar(racer));
    }
    if (drawn?.hinted !== racer.hinted || drawn.status !== status) {
      fill(marks, badges(racer, false), finished && stars(racer.stars));
      element.dataset.status = status ?? "";
    }
    drawn = racer;
    const seen = sight === "all" ? board : null;
    const headway = seen && headwayOf(seen, par);
    const words = seen && !veiled ? gameOf(seen).spelledWords(seen).filter(Boolean) : [];
    const moves = plural(racer.moves, "move");
    const going = wait ? `waits ${wait} s` : absenceOf(racer) || headway?.text || moves;
    setText(state, finished ? formatTime(racer.ms) : going);
    setText(detail, finished || going !== moves ? [moves, ...words].join(" · ") : "");
    element.style.setProperty("--share", String(finished ? 1 : (headway?.share ?? 0)));
    element.classList.toggle("waiting", wait > 0);
    slot.draw(racer, veiled ? "counts" : sight);
  }

  return {
    element,
    draw: whenChanged(draw),
    pick: whenChanged((/** @type {boolean} */ picked) => {
      if (onPick) who.ariaPressed = String(picked);
    }),
    rank: whenChanged(
      /** @param {number | null} shown @param {boolean} medal @param {boolean} leads */
      (shown, medal, leads) => {
        setText(place, shown ?? "");
        place.dataset.place = String(medal && shown);
        element.classList.toggle("leader", leads);
      },
    ),
  };
}
