/** One player's run, move by move, with each mistake and the move that was better. */

/** @import { Replay } from "./view-context.js" */
/** @import { Run } from "./timeline.js" */

import { createAnalysisBoard } from "../analysis/analysis-board.js";
import { finalWords } from "../analysis/line-of-play.js";
import { wordTiles } from "../analysis/word-tiles.js";
import { messageOf } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { plainText } from "../lib/format.js";
import { badges } from "../lib/run-badges.js";
import { button, stars } from "../lib/widgets.js";
import { countUpTo } from "../playback/playback.js";
import { createChart } from "./chart.js";
import { placedName, storyOf } from "./wording.js";

/** @param {Replay} replay */
export function createReviewView(replay) {
  const { record, timeline, reviews } = replay;
  /** @type {Run | null} */
  let run = null;
  /** @type {number[]} */
  let times = [];

  const picker = el(
    "select",
    { onchange: () => replay.follow(timeline.runs[picker.selectedIndex]) },
    timeline.runs.map(({ standing }) =>
      el("option", { translate: "no" }, plainText(placedName(standing))),
    ),
  );
  const summary = el("div", { class: "stack review-summary" });
  const status = el("div", { class: "row small muted", role: "status" });
  const chart = createChart((ms) => analysis.goTo(countUpTo(times, ms)));
  const analysis = createAnalysisBoard({
    board: record.board,
    notes: [summary, status, chart.element],
    onStep: (step) => chart.setCursor(times[Math.min(step, times.length - 1)] ?? 0),
  });
  const field = el("label", { class: "review-picker" }, el("span", {}, "Player"), picker);
  const element = el(
    "div",
    { class: "stack" },
    timeline.runs.length > 1 && field,
    analysis.element,
  );

  /** @param {Run} shown */
  function showReview(shown) {
    const review = reviews.of(shown);
    const failure = reviews.failureOf(shown);
    chart.element.hidden = !review || times.length === 0;
    if (review) {
      analysis.setReview(review);
      chart.show([{ run: shown, review, style: 0 }], shown, times.at(-1) ?? 0);
      fill(status, review.left.includes(null) && "The solver ran out of time on some moves.");
    } else if (failure) {
      const retry = () => {
        reviews.want([shown]);
        showReview(shown);
      };
      fill(status, messageOf(failure), button("Try again", retry, { kind: "small" }));
    } else {
      fill(status, "Judging each move…");
    }
  }

  function refresh() {
    if (run === replay.followed) return;
    run = replay.followed;
    times = run.standing.log.map(({ ms }) => ms);
    picker.selectedIndex = timeline.runs.indexOf(run);
    fill(summary, summarise(run, record.shortest));
    analysis.load({ route: run.route, positions: run.positions, log: run.standing.log });
    showReview(run);
  }

  reviews.subscribe((reviewed) => reviewed === run && showReview(reviewed));
  return { element, refresh, pause: analysis.pause };
}

/**
 * @param {Run} run
 * @param {number} shortest
 */
function summarise(run, shortest) {
  const { standing } = run;
  return [
    el(
      "div",
      { class: "row" },
      el("h2", {}, el("bdi", {}, standing.name)),
      stars(standing.stars),
      badges(standing),
    ),
    el("p", {}, storyOf(standing, shortest)),
    wordTiles(finalWords(run)),
  ];
}
