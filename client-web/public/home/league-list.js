/** The front page's list of the leagues that this browser's player belongs to. */

/** @import { Membership } from "../types/wire.js" */
/** @import { SavedMembership } from "../league-entry/memberships.js" */

import { whoHolds } from "../league-entry/join-league.js";
import { leaguePath } from "../league-entry/league-api.js";
import {
  forgetMembership,
  membershipOf,
  memberships,
  saveMembership,
  watchMemberships,
} from "../league-entry/memberships.js";
import { keyed, patch } from "../league-entry/patch.js";
import { announce } from "../lib/announce.js";
import { ApiError } from "../lib/api.js";
import { byId, el } from "../lib/dom.js";
import { button } from "../lib/widgets.js";

const ENDINGS = { gone: "Deleted or expired", out: "No longer a member here" };

/** By token, what the server last said. @type {Map<string, Membership | keyof typeof ENDINGS>} */
const answers = new Map();

watchMemberships(showLeagues);
document.addEventListener("visibilitychange", () => document.hidden || showLeagues());

/** Shows the list at once, and then what is waiting in each. Only the player ever forgets one. */
export function showLeagues() {
  draw();
  for (const saved of memberships()) ask(saved).then(draw);
}

/** @param {SavedMembership} saved */
async function ask({ league, token }) {
  try {
    const me = await whoHolds(league, token);
    answers.set(token, me ?? "out");
    const saved = membershipOf(league);
    if (me && saved && saved.name !== me.name) saveMembership({ ...saved, name: me.name });
  } catch (error) {
    // A server that is merely out of reach says nothing about the league.
    if (error instanceof ApiError && error.code === "not_found") answers.set(token, "gone");
  }
}

function draw() {
  const all = memberships();
  byId("leagues").hidden = all.length === 0;
  patch(byId("league-list"), all.map(row));
}

/** @param {SavedMembership} saved */
function row({ league, token, name }) {
  const answer = answers.get(token);
  const ended = typeof answer === "string";
  const mark = ended ? badge(ENDINGS[answer]) : answer && markOf(answer);
  const words = [el("b", {}, el("bdi", {}, name)), " ", mark];
  function forget() {
    forgetMembership(league);
    draw();
    announce("League forgotten.");
    byId(memberships().length > 0 ? "leagues-title" : "create").focus({ preventScroll: true });
  }
  const item = el(
    "li",
    { class: "card" },
    answer === "gone" ? el("p", {}, words) : el("a", { href: leaguePath(league) }, words),
    ended && button(`Forget: ${name}`, forget, { kind: "quiet icon-only", icon: "close" }),
  );
  return keyed(league, item);
}

/** @param {Membership} me */
function markOf({ today, waiting, under_way }) {
  if (under_way.length > 0) return badge("Your attempt is under way", "gold");
  if (waiting.includes(today)) return badge("Today’s board is waiting", "gold");
  if (waiting.length > 0) return badge("Yesterday’s board is waiting", "gold");
  return badge("Played today", "good");
}

/** @param {string} text */
function badge(text, tone = "") {
  return el("span", { class: `badge ${tone}` }, text);
}
