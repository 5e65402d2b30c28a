/** A recorded race, each player's review and the best routes, wherever the record came from. */

/** @import { RaceRecord, RunReview } from "../types/wire.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { ViewName } from "./url-fragment.js" */
/** @import { Replay } from "./view-context.js" */

import { reviewByEngine } from "../analysis/move-quality.js";
import { gameOf } from "../games/games.js";
import { el, fill } from "../lib/dom.js";
import { withRetries } from "../lib/retry.js";
import { decidedBy } from "../lib/run-wording.js";
import { acceptSpoiler, chargeFinishedBoard, wouldSpoil } from "../records/spoilers.js";
import { keyToCopy } from "../sharing/copy-key.js";
import { createRaceView } from "./race-view.js";
import { ReviewQueue } from "./review-queue.js";
import { createReviewView } from "./review-view.js";
import { createRoutesView } from "./routes-view.js";
import { createSpoilerWarning } from "./spoiler-warning.js";
import { buildTimeline } from "./timeline.js";
import { fragmentFor, parseFragment } from "./url-fragment.js";
import { clockNotes } from "./wording.js";

/**
 * What differs between a room's race and a league's day.
 * @typedef {object} ReplaySource
 * @property {Child} heading
 * @property {(string | null)[]} facts Those that come before the board's own, under the heading.
 * @property {(player: number) => Promise<RunReview>} review
 * @property {(HTMLElement | false)[]} actions
 * @property {boolean} hasGhosts Whether its runs can be raced as a challenge.
 * @property {number | null} [viewer] The player who is followed at first, instead of the winner.
 */

/** @typedef {{element: HTMLElement, refresh(): void, pause(): void}} View */

/** @type {{name: ViewName, label: string, create: (replay: Replay) => View}[]} */
const TABS = [
  { name: "race", label: "Race", create: createRaceView },
  { name: "review", label: "Review", create: createReviewView },
  { name: "routes", label: "Routes", create: createRoutesView },
];

/**
 * @param {HTMLElement} main
 * @param {RaceRecord} record
 * @param {ReplaySource} source
 */
export function showReplay(main, record, source) {
  const body = el("div", { class: "stack" });
  fill(main, heading(record, source), body);
  if (!wouldSpoil(record.key)) {
    const cost = chargeFinishedBoard(record.key);
    if (cost) main.append(el("p", { class: "muted small center" }, cost));
    return showTabs(record, source, body);
  }
  const reveal = () => {
    acceptSpoiler(record.key);
    showTabs(record, source, body);
    /** @type {HTMLElement} */ (body.querySelector(".tabs [aria-current]")).focus();
  };
  fill(body, createSpoilerWarning(record, source.hasGhosts, reveal));
}

/** @param {RaceRecord} record @param {ReplaySource} source */
function heading(record, source) {
  const { par, shortest, ranking } = record;
  const facts = [...source.facts, decidedBy(ranking), `Par ${par}`, `Best possible ${shortest}`];
  const unbroken = facts.flatMap((fact) => (fact ? fact.replaceAll(" ", "\u00a0") : []));
  return el(
    "header",
    { class: "replay-head" },
    source.heading,
    el("p", { class: "muted small" }, unbroken.join("\u00a0· ")),
    clockNotes(record).map((note) => el("p", { class: "notice small" }, note)),
  );
}

/**
 * @param {RaceRecord} record
 * @param {ReplaySource} source
 * @param {HTMLElement} body
 */
function showTabs(record, source, body) {
  const timeline = buildTimeline(record);
  /** @param {number | null | undefined} player */
  const runOf = (player) => timeline.runs.find(({ standing }) => standing.player === player);
  const reviews = new ReviewQueue(async ({ positions, standing }) => {
    if (!gameOf(record.board).needsSearch) return reviewByEngine(positions);
    return withRetries(() => source.review(standing.player));
  });
  /** @type {Replay} */
  const replay = {
    record,
    timeline,
    reviews,
    followed: runOf(source.viewer) ?? timeline.runs[0],
    follow(run) {
      replay.followed = run;
      if (parseFragment(location.hash).view === "review") {
        history.replaceState(null, "", replay.linkTo("review", run));
      }
      navigate();
    },
    linkTo: (view, run) => location.pathname + fragmentFor(view, run.standing.player),
  };
  /** @type {Map<ViewName, View>} Each is made when first opened, and then keeps its place. */
  const views = new Map();
  const links = TABS.map(({ label }) => el("a", {}, label));
  const tabs = el("nav", { class: "tabs", "aria-label": "Replay" }, links);
  const panels = el("div");

  function navigate() {
    const { view, player } = parseFragment(location.hash);
    replay.followed = runOf(player) ?? replay.followed;
    for (const [index, { name, create }] of TABS.entries()) {
      links[index].href = replay.linkTo(name, replay.followed);
      links[index].ariaCurrent = name === view ? "page" : null;
      if (name === view && !views.has(name)) views.set(name, create(replay));
    }
    reviews.want([replay.followed]);
    for (const [name, { element, refresh, pause }] of views) {
      if (!element.isConnected) panels.append(element);
      element.hidden = name !== view;
      if (name === view) refresh();
      else pause();
    }
  }

  addEventListener("hashchange", () => {
    const fromPanel = panels.contains(document.activeElement);
    navigate();
    // The link that was followed is now hidden, and would take the focus with it.
    if (fromPanel) links.find((link) => link.ariaCurrent)?.focus();
  });
  fill(
    body,
    tabs,
    panels,
    el("div", { class: "row replay-actions" }, source.actions, keyToCopy(record.key)),
  );
  navigate();
}
