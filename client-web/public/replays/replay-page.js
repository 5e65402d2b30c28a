/** The replay page: a recorded race, each player's review and the best routes. */

/** @import { RaceRecord } from "../../types/wire.js" */
/** @import { ViewName } from "./url-fragment.js" */
/** @import { Replay } from "./view-context.js" */

import { reviewByEngine } from "../analysis/move-quality.js";
import { gameOf, puzzleName } from "../games/games.js";
import { getJson } from "../lib/api.js";
import { byId, el, fill } from "../lib/dom.js";
import { roundName } from "../lib/format.js";
import { loadPageData } from "../lib/load-page-data.js";
import { withRetries } from "../lib/retry.js";
import { decidedBy } from "../lib/run-wording.js";
import { button } from "../lib/widgets.js";
import { acceptSpoiler, wouldSpoil } from "../records/spoilers.js";
import { canChallenge, challengeButton } from "../sharing/challenge-button.js";
import { keyToCopy } from "../sharing/copy-key.js";
import { copyReplayLink } from "../sharing/replay-link.js";
import { createRaceView } from "./race-view.js";
import { ReviewQueue } from "./review-queue.js";
import { createReviewView } from "./review-view.js";
import { createRoutesView } from "./routes-view.js";
import { createSpoilerWarning } from "./spoiler-warning.js";
import { buildTimeline } from "./timeline.js";
import { fragmentFor, parseFragment } from "./url-fragment.js";
import { clockNotes, dateOf } from "./wording.js";

/** @typedef {{element: HTMLElement, refresh(): void, pause(): void}} View */

/** @type {{name: ViewName, label: string, create: (replay: Replay) => View}[]} */
const TABS = [
  { name: "race", label: "Race", create: createRaceView },
  { name: "review", label: "Review", create: createReviewView },
  { name: "routes", label: "Routes", create: createRoutesView },
];

const MISSING = {
  title: "No such race",
  text: "The link may be cut short, the race may still be running, or its record may have expired.",
};

const main = byId("main");
loadPageData(main, "api/races", MISSING, showPage);

/** @param {RaceRecord} record */
function showPage(record) {
  const body = el("div", { class: "stack" });
  fill(main, heading(record), body);
  if (!wouldSpoil(record.key)) return showReplay(record, body);
  const reveal = () => {
    acceptSpoiler(record.key);
    showReplay(record, body);
    /** @type {HTMLElement} */ (body.querySelector(".tabs [aria-current]")).focus();
  };
  fill(body, createSpoilerWarning(record, reveal));
}

/** @param {RaceRecord} record */
function heading(record) {
  const { key, daily, par, shortest, ranking, match } = record;
  const facts = [
    `Replay of ${dateOf(record)}`,
    match && roundName(match),
    decidedBy(ranking),
    `Par ${par}`,
    `Best possible ${shortest}`,
  ];
  const unbroken = facts.flatMap((fact) => (fact ? fact.replaceAll(" ", "\u00a0") : []));
  return el(
    "header",
    { class: "replay-head" },
    el("h1", {}, puzzleName(daily ? "daily" : key)),
    el("p", { class: "muted small" }, unbroken.join("\u00a0· ")),
    clockNotes(record).map((note) => el("p", { class: "notice small" }, note)),
  );
}

/**
 * @param {RaceRecord} record
 * @param {HTMLElement} body
 */
function showReplay(record, body) {
  const timeline = buildTimeline(record);
  const reviews = new ReviewQueue(async ({ positions, standing }) => {
    if (!gameOf(record.board).needsSearch) return reviewByEngine(positions);
    return withRetries(() => getJson(`api/races/${record.race}/review/${standing.player}`));
  });
  /** @type {Replay} */
  const replay = {
    record,
    timeline,
    reviews,
    followed: timeline.runs[0],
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
    const named = timeline.runs.find(({ standing }) => standing.player === player);
    replay.followed = named ?? replay.followed;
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
  fill(body, tabs, panels, actions(record));
  navigate();
}

/** @param {RaceRecord} record */
function actions({ race, key, standings }) {
  const copyLink = () => copyReplayLink(race, location.hash);
  return el(
    "div",
    { class: "row replay-actions" },
    canChallenge(standings) && challengeButton({ race }),
    button("Copy replay link", copyLink, { icon: "link" }),
    keyToCopy(key),
  );
}
