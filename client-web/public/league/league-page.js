/** A league's page. */

/** @import { LeagueView } from "../types/wire.js" */

import { keyed, patch } from "../league-entry/patch.js";
import { byId, el } from "../lib/dom.js";
import { fetchTheRest } from "../lib/loading.js";
import { button } from "../lib/widgets.js";
import { joinCard } from "./join-card.js";
import { findLeagueLink, invitation, openInvitation } from "./links.js";
import { presentMembers } from "./lookups.js";
import { badge } from "./parts.js";
import { followSeatLink, hasSeatLink } from "./seat-link.js";
import { keepCurrent, refresh, state } from "./state.js";
import { rulesLine } from "./wording.js";

const GONE =
  "Its owner may have deleted it, or nobody has used it for a long time. " +
  "If somebody sent you the link, check that you have all of it.";
const LAPSED =
  "This browser is no longer a member here. You may have left or been removed, " +
  "or you may have a new personal link to open.";

/** @type {typeof import("./cards.js") | null} */
let cards = null;
const join = joinCard();
byId("join").append(join.element);
keepCurrent(draw);
addEventListener("hashchange", load);
load();
findLeagueLink();
fetchTheRest();
import("./cards.js").then(
  (module) => {
    cards = module;
    draw();
  },
  () => {},
);

async function load() {
  await followSeatLink();
  await refresh();
}

function draw() {
  const view = state.gone ? null : state.view;
  byId("league").hidden = !view;
  byId("no-league").hidden = !!view;
  if (view) drawLeague(view);
  else if (state.gone || state.trouble) patch(byId("no-league"), failure());
}

/** @param {LeagueView} view */
function drawLeague(view) {
  const isMember = view.you !== null;
  const isAlone = isMember && presentMembers(view).length === 1 && !view.locked;
  document.title = `${view.name} · Hanoi Race`;
  patch(byId("masthead"), masthead(view));
  patch(byId("notices"), notices(), isAlone && firstInvitation());
  // One whose personal link is yet to be checked is no newcomer.
  byId("join").hidden = isMember || hasSeatLink();
  join.update(view);
  cards?.drawCards(view);
}

/** @param {LeagueView} view */
function masthead(view) {
  return [
    el(
      "div",
      {},
      el("p", { class: "eyebrow" }, "Daily league"),
      el("h1", {}, el("bdi", {}, view.name)),
      el("p", { class: "muted" }, rulesLine(view), view.locked && [" ", badge("Locked", "gold")]),
    ),
    el(
      "div",
      { class: "row" },
      button("Invite", openInvitation, { kind: "small", icon: "users" }),
      cards && button("Copy standings", cards.copyStandings, { kind: "small", icon: "copy" }),
    ),
  ];
}

function notices() {
  const { trouble, lapsed, linkProblem } = state;
  /** @param {string} text @param {boolean} mayRetry */
  function notice(text, mayRetry) {
    const retry = mayRetry && button("Try again", load, { kind: "small" });
    const props = { class: "notice row spread", role: "status" };
    return keyed(text, el("div", props, el("p", {}, text), retry));
  }
  return [
    !!linkProblem && notice(linkProblem, hasSeatLink()),
    !!trouble && notice(`This page may be out of date. ${trouble}`, true),
    lapsed && notice(LAPSED, false),
  ];
}

function firstInvitation() {
  return el(
    "section",
    { class: "card stack close call", "aria-labelledby": "invite-title" },
    el("h2", { id: "invite-title" }, "Now send the link"),
    el("p", {}, "Pin it in your group chat. It is the same link every day, and anybody can join."),
    invitation(),
  );
}

function failure() {
  const { gone, trouble } = state;
  return el(
    "div",
    { class: "card stack load-error" },
    el("h1", {}, gone ? "This league is not here" : "That did not load"),
    el("p", {}, gone ? GONE : trouble),
    gone
      ? el("a", { class: "button primary", href: "./" }, "Go to the front page")
      : button("Try again", load, { kind: "primary" }),
  );
}
