/** Racers as cards, alone or in a grid. */

/** @import { PlayerView } from "../../types/wire.js" */
/** @import { LiveStanding, Sight } from "../live-standings.js" */
/** @import { CardOptions, Look } from "./racer-parts.js" */
import { el, setText } from "../../lib/dom.js";
import { formatTime, ordinal } from "../../lib/format.js";
import { loadStyles } from "../../lib/loading.js";
import { bestColumns } from "../grid-columns.js";
import { progressOf, waitLeft } from "../live-standings.js";
import { absenceOf, boardSlot, racerLabel } from "./racer-parts.js";
import { colourOf, keyedRows, whenChanged } from "./room-widgets.js";

loadStyles("room/racer-cards.css");

const CROWD = 12;
/** Bounds what rivals can take of a frame, so that a slow device still answers its own player. */
const CARDS_A_FRAME = 4;
/** Where cards are shown best first, they change places no more often than this. */
const RESORT_MS = 1500;

/**
 * One racer: name, live board, progress, moves and time.
 * @param {number} player @param {CardOptions} options
 */
export function createRacerCard(player, { small = true, ...options }) {
  const place = el("span", { class: "place num" });
  const label = racerLabel(player, options);
  const slot = boardSlot(small);
  const bar = el("i");
  const track = el("div", { class: "track", role: "img" }, bar);
  const count = el("b");
  const unit = el("span", { class: "unit" });
  const time = el("span", { class: "time" });
  const element = el(
    "div",
    { class: "racer", "data-player": player },
    el("div", { class: "head" }, place, label.parts),
    slot.element,
    track,
    el("div", { class: "foot num" }, el("span", { class: "moves" }, count, unit), time),
    label.pick,
  );
  element.style.setProperty("--own", colourOf(player));

  /** @param {PlayerView} racer @param {Sight} sight @param {number} par
   * @param {number} wait seconds until they may begin */
  function drawRacer(racer, sight, par, wait) {
    const { board, moves } = racer;
    label.draw(racer, element);
    element.classList.toggle("ghost", racer.ghost && !racer.level);
    slot.draw(racer, sight);
    const progress = board && sight === "all" ? progressOf(board, par) : null;
    track.hidden = progress === null;
    if (progress !== null) {
      bar.style.scale = `${progress} 1`;
      track.ariaLabel = `${Math.round(progress * 100)}% of the way`;
    }
    setText(count, String(moves));
    setText(unit, moves === 1 ? " move" : " moves");
    setText(time, wait ? `waits ${wait} s` : absenceOf(racer) || formatTime(racer.ms));
    element.classList.toggle("waiting", wait > 0);
  }

  return {
    element: el("li", {}, element),
    press: label.press,
    draw: whenChanged(drawRacer),
    rank: whenChanged(
      /** @param {number | null} shown @param {boolean} leads */
      (shown, leads) => {
        setText(place, shown === null ? "" : ordinal(shown));
        element.classList.toggle("leader", leads);
      },
    ),
  };
}

/**
 * The racers' cards, as large as their box allows. They keep their seats' order, so that an eye
 * can rest on one; `--order` holds their places for layouts that show only the first few.
 * @param {string} label @param {CardOptions} [options]
 */
export function createRacerGrid(label, options = {}) {
  const element = el("ul", { class: "tiles", tabindex: 0, "aria-label": label });
  const cardsFor = keyedRows(element, (player) => createRacerCard(player, options));
  let box = { width: 0, height: 0 };
  let sortedAt = Number.NEGATIVE_INFINITY;

  /** The cards' draws, longest waiting first. @type {Map<number, () => boolean>} */
  const waiting = new Map();
  let frame = 0;

  function drawSome() {
    frame = 0;
    let drawn = 0;
    for (const [player, draw] of waiting) {
      waiting.delete(player);
      if (draw() && ++drawn === CARDS_A_FRAME) break;
    }
    if (waiting.size > 0) frame = requestAnimationFrame(drawSome);
  }

  function fit() {
    const count = element.children.length;
    element.style.setProperty("--columns", String(bestColumns(count, box.width, box.height)));
    element.dataset.size = count > CROWD ? "crowd" : count > 1 ? "group" : "one";
  }
  const refit = whenChanged(/** @param {number} _count */ (_count) => fit());
  const observer = new ResizeObserver(([entry]) => {
    if (entry) box = entry.contentRect;
    // Not at once: a new layout can bring a scroll bar, which would resize the box in this frame.
    requestAnimationFrame(fit);
  });
  observer.observe(element);

  return {
    element,
    /**
     * @param {LiveStanding[]} rows best first
     * @param {Look} look
     */
    update(rows, { room, sight, par, placed, leader, focus }) {
      const cards = cardsFor(rows.map(({ racer }) => racer.player).sort((a, b) => a - b));
      const resort = performance.now() > sortedAt + RESORT_MS;
      if (resort) sortedAt = performance.now();
      if (element.dataset.sight !== sight) element.dataset.sight = sight;
      refit(rows.length);
      rows.forEach((row, i) => {
        const { player } = row.racer;
        const card = cards.get(player);
        if (!card) return;
        const wait = room ? waitLeft(room, row.racer) : 0;
        waiting.set(player, () => card.draw(row.racer, sight, par, wait));
        card.rank(placed(row) && !row.racer.disqualified ? row.place : null, player === leader);
        if (resort) card.element.style.setProperty("--order", String(i));
        card.press(player === focus);
      });
      if (frame === 0) drawSome();
    },
    destroy() {
      cancelAnimationFrame(frame);
      observer.disconnect();
    },
  };
}
