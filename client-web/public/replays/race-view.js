/** The race itself: every board on one timeline, over the chart. */

/** @import { Series } from "./chart.js" */
/** @import { Replay } from "./view-context.js" */
/** @import { Run } from "./timeline.js" */

import { createBoard } from "../board/board.js";
import { describeMove } from "../board/describe.js";
import { gameOf } from "../games/games.js";
import { announce } from "../lib/announce.js";
import { messageOf } from "../lib/api.js";
import { el, setText } from "../lib/dom.js";
import { formatTime, plural, verbatim } from "../lib/format.js";
import { badges } from "../lib/run-badges.js";
import { isPlaced, placeOf } from "../lib/run-outcome.js";
import { stopReason, waited } from "../lib/run-wording.js";
import { button } from "../lib/widgets.js";
import { createPlaybackControls } from "../playback/playback-controls.js";
import { createChart, LINE_STYLES, lineSample } from "./chart.js";
import { standingsTable } from "./standings.js";
import { chartedMs, movesMade } from "./timeline.js";
import { placedName, verdictOf } from "./wording.js";

/** More boards than this would bury the results, and slow a phone's playback. */
const BOARDS_AT_FIRST = 24;

/** @param {Replay} replay */
export function createRaceView(replay) {
  const { record, timeline, reviews } = replay;
  const { runs } = timeline;
  const crowded = runs.length > LINE_STYLES;
  let shownStep = 0;
  let frame = 0;

  /** @type {Map<Run, ReturnType<typeof createCard>>} */
  const cards = new Map();
  const boards = el("ol", { class: `racers${crowded ? " crowded" : ""}`, "aria-label": "Boards" });
  const more = button(`Show all ${runs.length} boards`, showAllBoards);
  const controls = createPlaybackControls((step, playback) => {
    chart.setCursor(playback.time);
    if (step === shownStep) return;
    if (!playback.playing && Math.abs(step - shownStep) === 1) announceStep(step);
    shownStep = step;
    for (const card of cards.values()) card.show(step);
  });
  const chart = createChart(controls.seek);
  const legend = el("ul", { class: "legend", "aria-label": "Lines" });
  const chartStatus = el("div", { class: "row small muted chart-status" });

  /** @param {number} step */
  function announceStep(step) {
    if (step === 0) return announce("The start.");
    const { run, n } = timeline.moves[step - 1];
    const move = describeMove(run.positions[n - 1], run.standing.log[n - 1]);
    announce(`${verbatim(run.standing.name)}, move ${n}: ${move}.`);
  }

  /**
   * A few players each have a line of their own. In a crowd only the one who is followed does.
   * @param {Run} run
   */
  function styleOf(run) {
    if (!crowded) return runs.indexOf(run);
    return run === replay.followed ? 0 : null;
  }

  function showChart() {
    /** @type {Series[]} */
    const lines = runs.flatMap((run) => {
      const review = reviews.of(run);
      return review ? [{ run, review, style: styleOf(run) }] : [];
    });
    chart.show(lines, replay.followed, chartedMs(timeline, replay.followed));
    legend.replaceChildren(
      ...runs.flatMap((run) => {
        const style = styleOf(run);
        const name = placedName(run.standing);
        return style === null ? [] : [el("li", {}, lineSample(style), name)];
      }),
      el("li", { class: "legend-slip" }, "Lost ground"),
    );
    chartStatus.replaceChildren(...describeGaps(replay));
  }

  /** Puts each in its place by rank, and moves no other, which may have the focus.
   * @param {Run[]} wanted */
  function addBoards(wanted) {
    for (const run of wanted.filter((one) => !cards.has(one))) {
      const card = createCard(run, replay);
      const next = runs.slice(runs.indexOf(run)).find((later) => cards.has(later));
      boards.insertBefore(card.element, (next && cards.get(next)?.element) ?? null);
      cards.set(run, card);
    }
    more.hidden = cards.size === runs.length;
  }

  function showAllBoards() {
    const hidden = runs.filter((run) => !cards.has(run));
    addBoards(hidden);
    refresh();
    cards.get(hidden[0])?.element.querySelector("button")?.focus();
  }

  function refresh() {
    addBoards([replay.followed]);
    for (const card of cards.values()) card.show(shownStep);
    showChart();
  }

  addBoards(runs.slice(0, BOARDS_AT_FIRST));
  // A tower's reviews all come in one go, and each would draw every line again.
  reviews.subscribe(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(refresh);
  });
  reviews.want(gameOf(record.board).needsSearch ? runs.slice(0, LINE_STYLES) : runs);
  controls.loadTimes(timeline.times, timeline.duration);

  const chartCard = el(
    "section",
    { class: "card race-chart" },
    el("h2", { class: "eyebrow" }, "Moves from the win"),
    chart.element,
    legend,
    chartStatus,
  );
  const element = el(
    "div",
    { class: "stack" },
    el(
      "div",
      { class: "race" },
      // A crowd's boards fill several screens, and would bury the chart.
      crowded ? [chartCard, boards, more] : [boards, chartCard],
      el("div", { class: "card race-transport" }, controls.element),
    ),
    el(
      "section",
      { class: "card stack" },
      el("h2", {}, "Results"),
      el("p", { class: "race-verdict" }, verdictOf(record)),
      standingsTable(replay),
      el("p", { class: "muted small" }, "Tap a name to go through that run, move by move."),
    ),
  );
  return { element, refresh, pause: controls.pause };
}

/**
 * One player's board. Its name is the button that follows that player in the chart.
 * @param {Run} run
 * @param {Replay} replay
 */
function createCard(run, replay) {
  const { standing, positions } = run;
  const label = `${standing.name}'s board`;
  const view = createBoard({ board: positions[0], label, small: true });
  const name = el(
    "button",
    { type: "button", class: "racer-name", onclick: () => replay.follow(run) },
    el("span", { class: "racer-rank num" }, placeOf(standing) ?? "–"),
    el("bdi", {}, standing.name),
  );
  const count = el("span", { class: "racer-moves" });
  const state = el("span", { class: "racer-state" });
  const element = el(
    "li",
    { class: "card racer" },
    el("div", { class: "racer-head" }, name, badges(standing)),
    view.element,
    el("p", { class: "racer-foot num" }, count, state),
  );
  let shownMoves = 0;

  /** @param {number} step */
  function show(step) {
    const moves = movesMade(run, step);
    if (moves !== shownMoves) view.set(positions[moves]);
    shownMoves = moves;
    const over = moves === standing.moves;
    const finished = over && isPlaced(standing);
    const stopped = standing.status !== "timed_out" || step === replay.timeline.moves.length;
    name.ariaPressed = String(run === replay.followed);
    element.classList.toggle("finished", finished);
    setText(count, plural(moves, "move"));
    if (finished && standing.ms !== null) setText(state, `✓ ${formatTime(standing.ms)}`);
    else if (moves === 0 && !over && standing.wait_ms) setText(state, waited(standing));
    else if (over && stopped) setText(state, stopReason(standing));
    else setText(state, distanceText(replay.reviews.of(run)?.left[moves]));
  }
  return { element, show };
}

/** @param {number | null | undefined} left Undefined until the run has been reviewed. */
function distanceText(left) {
  if (left === undefined) return "";
  return `${left ?? "?"} to go`;
}

/**
 * Says what the chart lacks and why, and offers to fetch it.
 * @param {Replay} replay
 * @returns {HTMLElement[]}
 */
function describeGaps({ timeline: { runs }, reviews, follow, followed }) {
  const missing = runs.filter((run) => !reviews.of(run));
  if (missing.some((run) => reviews.isPending(run))) {
    return [el("p", {}, `Working out distances: ${plural(missing.length, "player")} to go…`)];
  }
  if (missing.length > 0) {
    const failure = missing.map((run) => reviews.failureOf(run)).find(Boolean);
    const chartTheRest = () => {
      reviews.want(missing);
      follow(followed);
    };
    const label = `Chart ${plural(missing.length, "more player")}`;
    const offer = button(label, chartTheRest, { kind: "small" });
    return failure ? [el("p", {}, messageOf(failure)), offer] : [offer];
  }
  if (!runs.some((run) => reviews.of(run)?.left.includes(null))) return [];
  return [el("p", {}, "A gap in a line is a distance that the solver could not prove in time.")];
}
