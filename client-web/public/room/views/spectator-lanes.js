/** A race as lanes, best first: each racer runs along a track, beside their live board. */

/** @import { Board, PlayerView } from "../../types/wire.js" */
/** @import { LiveStanding, Sight } from "../live-standings.js" */
/** @import { CardOptions, Look } from "./racer-parts.js" */
/** @import { Measures } from "./spectator-tally.js" */
import { gameOf } from "../../games/games.js";
import { movesLeft } from "../../hanoi-engine.js";
import { el, fill, setText } from "../../lib/dom.js";
import { formatTime, plural, verbatim } from "../../lib/format.js";
import { isPlaced } from "../../lib/run-outcome.js";
import { completeCount, progressOf, waitLeft } from "../live-standings.js";
import { absenceOf, boardSlot, racerLabel } from "./racer-parts.js";
import { avatar, colourOf, whenChanged } from "./room-widgets.js";
import { rankedList } from "./spectator-list.js";
import { createTally } from "./spectator-tally.js";

const LANE = { width: 17, height: 3.3 };
/** Lanes change places no more often than this, so that an eye can follow each change. */
const RESORT_MS = 900;

/** @param {Measures} race @param {CardOptions} options */
export function createLanes(race, options) {
  const list = rankedList("Racers", "lanes", LANE, (player) => createLane(player, race, options));
  /** @type {number[]} */
  let order = [];
  let sortedAt = Number.NEGATIVE_INFINITY;
  const fieldChanged = whenChanged((/** @type {number[]} */ ..._counts) => {});
  return {
    element: list.element,
    /** @param {LiveStanding[]} rows best first
     * @param {Look & { courseSight: Sight }} look a course can tell how far along a hidden board is */
    update(rows, { room, sight, courseSight, leader, focus }) {
      // A place that the host has taken away goes at once.
      const struck = rows.filter(({ racer }) => racer.disqualified).length;
      const resort = fieldChanged(rows.length, struck) || performance.now() > sortedAt + RESORT_MS;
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
        const placed =
          rows.length > 1 && (isPlaced(racer) || (racing && courseSight === "all" && !allLevel));
        lane?.draw(racer, sight, courseSight === "all", waitLeft(room, racer));
        lane?.press(racer.player === focus);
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

/** @param {number} player @param {Measures} race @param {CardOptions} options */
function createLane(player, race, options) {
  const place = el("span", { class: "place num" });
  const label = racerLabel(player, options);
  const state = el("b", { class: "state num" });
  const runner = el("span", { class: "runner" });
  const course = el("div", { class: "course" }, runner);
  const tally = createTally(race);
  const detail = el("span", { class: "detail num muted" });
  const slot = boardSlot(true);
  const way = el("div", { class: "way" });
  const element = el(
    "li",
    { class: "lane", "data-player": player },
    place,
    el("div", { class: "run" }, el("div", { class: "head" }, label.parts, state), way),
    slot.element,
    label.pick,
  );
  element.style.setProperty("--own", colourOf(player));

  const showWay = whenChanged((/** @type {boolean} */ onCourse) =>
    fill(way, onCourse ? [course, detail] : tally.element),
  );
  const showRunner = whenChanged(
    /** @param {string} name @param {number | undefined} level */
    (name, level) => fill(runner, avatar({ player, name, level })),
  );

  /** @param {PlayerView} racer @param {Sight} sight @param {boolean} onCourse @param {number} wait */
  function draw(racer, sight, onCourse, wait) {
    const { board } = racer;
    const finished = isPlaced(racer);
    const headway = onCourse && board ? headwayOf(board, race.par) : null;
    const going = wait ? `waits ${wait} s` : absenceOf(racer) || headway?.text || "";
    label.draw(racer, element);
    setText(state, finished ? formatTime(racer.ms) : going);
    element.classList.toggle("waiting", wait > 0);
    slot.draw(racer, sight);
    showWay(onCourse);
    if (!onCourse) return tally.draw(racer.moves);
    const words = board && sight === "all" ? gameOf(board).spelledWords(board) : [];
    showRunner(racer.name, racer.level);
    const spelled = words.filter((word) => word !== null).map(verbatim);
    setText(detail, [plural(racer.moves, "move"), ...spelled].join(" · "));
    element.style.setProperty("--share", String(finished ? 1 : (headway?.share ?? 0)));
  }

  return {
    element,
    draw: whenChanged(draw),
    press: label.press,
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
