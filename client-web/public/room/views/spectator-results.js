/** What a watcher sees after a race: its results, a match's break, or the champion. */

/** @import { MatchView, Results, Standing, TableRow } from "../../../types/wire.js" */
/** @import { Session } from "../session.js" */
/** @import { Room } from "../state.js" */
/** @import { Line } from "./spectator-rows.js" */
/** @import { Footer } from "./spectator-stage.js" */
import { celebrate } from "../../board/celebrate.js";
import { gameOf, puzzleName } from "../../games/games.js";
import { el, wantsLessMotion } from "../../lib/dom.js";
import { formatTime, plural } from "../../lib/format.js";
import { distanceLeft, placeOf, stopReason } from "../../lib/run-outcome.js";
import { loadStyles } from "../../lib/styles.js";
import { figure, stars } from "../../lib/widgets.js";
import { comesAgain } from "../live-standings.js";
import { championHeadline, leadHeadline, lengthOf, tieBreakOf } from "../match-wording.js";
import { playerOf } from "../state.js";
import { headlineOf, roundOf } from "../wording.js";
import { podium } from "./podium.js";
import { heading } from "./room-widgets.js";
import { lineList, OVERLAY_ROWS, pointsCell } from "./spectator-rows.js";
import { stage } from "./spectator-stage.js";
import { movement, orderBefore } from "./table-change.js";

await loadStyles("room/results.css");

/** The pause before a break's table takes its new order, or a champion's sparks fly. */
const SUSPENSE_MS = 1200;

/**
 * @typedef {object} Story
 * @property {string} kind
 * @property {(HTMLElement | null | false | "")[]} news
 * @property {string} label
 * @property {Line[]} lines
 * @property {Line[]} [linesBefore]
 */

/** @param {Session} session @param {Footer | null} footer
 * @param {{ overlay?: boolean, covered: boolean }} options */
export function spectatorResultsScreen(session, footer, { overlay, covered }) {
  const room = /** @type {Room} */ (session.room);
  const [results] = room.history;
  const story = !room.match
    ? raceStory(room, results, covered)
    : room.match.over
      ? championStory(room.match)
      : breakStory(room, room.match, results);
  const list = lineList(story.label, story.kind === "race" ? "finishes" : "match-points");
  const show = (/** @type {Line[]} */ lines) =>
    list.show(overlay ? lines.slice(0, OVERLAY_ROWS) : lines);
  const before = wantsLessMotion() ? undefined : story.linesBefore;
  show(before ?? story.lines);
  const settle = setTimeout(() => {
    show(story.lines);
    const steps = story.kind === "champion" && document.querySelector(".stage .podium");
    if (steps) celebrate(steps);
  }, SUSPENSE_MS);
  const caption = el("h2", { class: "eyebrow" }, story.label);
  return {
    element: stage(
      story.kind,
      story.news.map((part) => part || null),
      [caption, list.element],
      footer,
    ),
    update: () => footer?.update(),
    destroy() {
      clearTimeout(settle);
      list.destroy();
    },
  };
}

/** @param {Room} room @param {Results} results @param {boolean} covered @returns {Story} */
function raceStory(room, results, covered) {
  // The words would spoil a board that the watcher may yet want to solve.
  const secret = covered || comesAgain(room, results.daily);
  /** @param {Standing} run */
  const wordsOf = ({ player, status }) => {
    const board = !secret && status === "finished" && playerOf(room, player)?.board;
    return board ? gameOf(board).spelledWords(board).filter(Boolean).join(" ") : "";
  };
  /** @param {Standing} run */
  const cells = (run) => {
    if (run.ms === null) {
      return [el("span", { class: "note" }, stopReason(run)), el("span", {}, distanceLeft(run))];
    }
    const time = formatTime(run.ms, 2);
    const moves = plural(run.moves, "move");
    const [decides, other] = results.ranking === "fewest" ? [moves, time] : [time, moves];
    return [
      el("span", { class: "note words" }, wordsOf(run)),
      el("span", { class: "note other" }, other),
      el("b", {}, decides),
      stars(run.stars),
    ];
  };
  const name = puzzleName(results.key, results.daily);
  return {
    kind: "race",
    news: [
      el("p", { class: "eyebrow" }, `Race ${results.number} · ${name}`),
      heading(headlineOf(results, null)),
      ...raceFacts(results),
    ],
    label: "Standings",
    lines: results.standings.map((run) => ({
      person: run,
      place: placeOf(run),
      cells: () => cells(run),
    })),
  };
}

/** @param {Results} results */
function raceFacts({ standings, ranking, par, shortest, fewest_found, interrupted }) {
  const finishers = standings.filter(({ status }) => status === "finished");
  return [
    podium(finishers, ({ moves, ms }) =>
      el(
        "span",
        { class: "num" },
        ranking === "fewest" ? plural(moves, "move") : formatTime(ms ?? 0),
      ),
    ),
    el(
      "dl",
      { class: "figures" },
      figure("Fewest found", fewest_found ?? "–"),
      figure("Par", par),
      figure("Best possible", shortest),
    ),
    interrupted && el("p", { class: "muted small" }, "The server restarted, and the clock ran on."),
  ];
}

/** @param {Room} room @param {MatchView} match @param {Results} results @returns {Story} */
function breakStory(room, match, results) {
  /** @param {TableRow} row */
  const gain = ({ gained }) => el("span", { class: "gained" }, gained > 0 && `+${gained}`);
  return {
    kind: "break",
    news: [
      el("p", { class: "eyebrow" }, `${roundOf(room)} · ${puzzleName(results.key, results.daily)}`),
      heading(headlineOf(results, null)),
      ...raceFacts(results),
      el("p", { class: "up-next" }, `Next: ${puzzleName(room.next_puzzle)}`),
    ],
    label: leadHeadline(match, null),
    lines: match.table.map((row) => ({
      person: row,
      place: row.rank,
      cells: () => [movement(match, row), gain(row), pointsCell(row.points)],
    })),
    linesBefore: orderBefore(match).map((row) => ({
      // A copy, so that the line is drawn again even if its place stays.
      person: { ...row },
      place: match.round > 1 ? row.previous_rank : null,
      cells: () => [gain(row), el("b", { class: "total" })],
    })),
  };
}

/** @param {MatchView} match @returns {Story} */
function championStory(match) {
  const scorers = match.table.filter(({ points }) => points > 0);
  /** @param {TableRow} row */
  const rounds = ({ by_round }) =>
    el(
      "span",
      { class: "note by-round" },
      el("span", { class: "visually-hidden" }, "By round: "),
      by_round.map((points) => el("span", {}, points ?? "–", " ")),
    );
  const tieBreak = tieBreakOf(match);
  return {
    kind: "champion",
    news: [
      el("p", { class: "eyebrow" }, lengthOf(match)),
      heading(championHeadline(match, null)),
      podium(scorers, ({ points }) => el("span", { class: "num" }, plural(points, "point"))),
      tieBreak && el("p", { class: "muted small" }, tieBreak),
    ],
    label: "Final table",
    lines: match.table.map((row) => ({
      person: row,
      place: row.rank,
      cells: () => [rounds(row), pointsCell(row.points)],
    })),
  };
}
