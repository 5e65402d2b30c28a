/** What a watcher sees after a race: its results, a match's break, or the champion. */

/** @import { MatchView, Results, Standing, TableRow } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */
/** @import { Line } from "./spectator-rows.js" */
/** @import { Footer } from "./spectator-stage.js" */
import { puzzleName } from "../../games/games.js";
import { el, fill, setText, wantsLessMotion } from "../../lib/dom.js";
import { formatTime, plural } from "../../lib/format.js";
import { loadStyles } from "../../lib/loading.js";
import { isPlaced, placeOf } from "../../lib/run-outcome.js";
import { decidedBy, distanceLeft, qualityOf, stopReason } from "../../lib/run-wording.js";
import { celebrate, figure, stars } from "../../lib/widgets.js";
import { comesAgain } from "../live-standings.js";
import {
  championHeadline,
  leadHeadline,
  lengthOf,
  scorersOf,
  tieBreakOf,
} from "../match-wording.js";
import { notesOn, podiumOf, wordsOf } from "../results-wording.js";
import { headlineOf, roundOf } from "../wording.js";
import { podium } from "./podium.js";
import { heading, whenChanged } from "./room-widgets.js";
import { lastBoards } from "./spectator-boards.js";
import { lineList, OVERLAY_ROWS, pointsCell } from "./spectator-rows.js";
import { stage } from "./spectator-stage.js";
import { movement, orderBefore } from "./table-change.js";

loadStyles("room/results.css");

/** The pause before a break's table takes its new order, or a champion's sparks fly. */
const SUSPENSE_MS = 1200;

/**
 * @typedef {object} Story
 * @property {string} kind
 * @property {string} eyebrow
 * @property {string} title
 * @property {(HTMLElement | null | false | "")[]} facts
 * @property {HTMLElement | null} [boards]
 * @property {string} label
 * @property {Line[]} lines
 * @property {Line[]} [linesBefore]
 */

/** @param {Session} session @param {Footer | null} footer
 * @param {{ overlay?: boolean, covered: boolean }} options */
export function spectatorResultsScreen(session, footer, { overlay, covered }) {
  const tell = () => storyOf(/** @type {Room} */ (session.room), covered);
  let story = tell();
  let inSuspense = !wantsLessMotion();
  const [eyebrow, title] = [el("p", { class: "eyebrow" }), heading()];
  const facts = el("div", { class: "facts" });
  const reveal = el("div", { class: "reveal" });
  const caption = el("h2", { class: "eyebrow" });
  const list = lineList(session, story.label, story.kind === "race" ? "finishes" : "match-points");

  function showLines() {
    const lines = (inSuspense && story.linesBefore) || story.lines;
    list.show(overlay ? lines.slice(0, OVERLAY_ROWS) : lines);
  }
  /** The host can rename and disqualify, so results change while they are shown. */
  const show = whenChanged((/** @type {unknown[]} */ ..._sources) => {
    story = tell();
    setText(eyebrow, story.eyebrow);
    setText(title, story.title);
    setText(caption, story.label);
    list.element.ariaLabel = story.label;
    fill(
      facts,
      story.facts.map((part) => part || null),
    );
    fill(reveal, !overlay && story.boards);
    showLines();
  });
  const settle = setTimeout(() => {
    inSuspense = false;
    showLines();
    const steps = story.kind === "champion" && facts.querySelector(".podium");
    if (steps) celebrate(steps);
  }, SUSPENSE_MS);
  return {
    element: stage(story.kind, [eyebrow, title, facts], [caption, list.element, reveal], footer),
    update() {
      const { room } = session;
      if (room?.phase === "results") show(room.history[0], room.match);
      footer?.update();
    },
    destroy() {
      clearTimeout(settle);
      list.destroy();
    },
  };
}

/** @param {Room} room @param {boolean} covered */
function storyOf(room, covered) {
  const [results] = room.history;
  // The words would spoil a board that the watcher may yet want to solve. A covered race has no
  // Hide spoilers to turn off, and its results are its reveal.
  const secret = (covered && !results.boards) || comesAgain(room, results.daily);
  if (!room.match) return raceStory(room, results, secret);
  return room.match.over
    ? championStory(room.match)
    : breakStory(room, room.match, results, secret);
}

/** @param {Room} room @param {Results} results @param {boolean} secret @returns {Story} */
function raceStory(room, results, secret) {
  const { standings } = results;
  /** @param {Standing} run */
  const cells = (run) => {
    if (run.ms === null || !isPlaced(run)) {
      return [
        el("span", { class: "note" }, stopReason(run)),
        el("span", { class: "other" }, distanceLeft(run)),
      ];
    }
    const time = formatTime(run.ms, 2);
    const moves = plural(run.moves, "move");
    const [decides, other] = results.ranking === "fewest" ? [moves, time] : [time, moves];
    return [
      run.too_fast && el("span", { class: "badge bad", title: qualityOf(run) }, "too fast"),
      el("span", { class: "note words" }, !secret && wordsOf(room, results, run)),
      el("span", { class: "note other" }, other),
      el("b", {}, decides),
      stars(run.stars),
    ];
  };
  return {
    kind: "race",
    eyebrow: `Race ${results.number} · ${puzzleName(results.key, results.daily)}`,
    title: headlineOf(results, null),
    facts: raceFacts(room, results, secret),
    boards: secret ? null : lastBoards(results),
    label: "Standings",
    lines: standings.map((run) => ({
      person: run,
      place: standings.length > 1 ? placeOf(run) : undefined,
      cells: () => cells(run),
    })),
  };
}

/** @param {Room} room @param {Results} results @param {boolean} secret */
function raceFacts(room, results, secret) {
  const { standings, ranking, par, shortest, fewest_found } = results;
  const words = !secret && standings[0] && wordsOf(room, results, standings[0]);
  return [
    words && el("p", { class: "winning-words" }, words.replaceAll(" ", " · ")),
    podium(podiumOf(results), ({ moves, ms }) =>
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
    el("p", { class: "note" }, `${decidedBy(ranking)}. ${notesOn(results)}`),
  ];
}

/** @param {Room} room @param {MatchView} match @param {Results} results @param {boolean} secret
 * @returns {Story} */
function breakStory(room, match, results, secret) {
  /** @param {TableRow} row */
  const gain = ({ gained }) => el("span", { class: "gained" }, gained > 0 && `+${gained}`);
  return {
    kind: "break",
    eyebrow: `${roundOf(room)} · ${puzzleName(results.key, results.daily)}`,
    title: headlineOf(results, null),
    facts: [
      ...raceFacts(room, results, secret),
      el("p", { class: "up-next" }, `Next: ${puzzleName(room.next_puzzle)}`),
    ],
    boards: secret ? null : lastBoards(results),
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
  const scorers = scorersOf(match);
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
    eyebrow: lengthOf(match),
    title: championHeadline(match, null),
    facts: [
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
