/** What the page knows of its league, and how that is kept current. */

/** @import { LeagueView } from "../types/wire.js" */

import { callLeague, leagueInAddress } from "../league-entry/league-api.js";
import {
  forgetMembership,
  joiningToken,
  membershipOf,
  saveMembership,
  watchMemberships,
} from "../league-entry/memberships.js";
import { ApiError, messageOf } from "../lib/api.js";
import { monthOf } from "./dates.js";
import { takeFirstView } from "./first-view.js";

const POLL_MS = 30_000;
const PAST_MIDNIGHT_MS = 1000;

export const { league } = leagueInAddress();

export const state = {
  /** The latest answer, which stays on show while the server is away. @type {LeagueView | null} */
  view: null,
  /** The server says that there is no such league. */
  gone: false,
  /** Why the latest request failed. */
  trouble: "",
  /** This browser holds a token that the league no longer knows. */
  lapsed: false,
  /** What became of a personal link that could not be used. */
  linkProblem: "",
  /** Null for the present month, whichever that becomes. @type {string | null} */
  month: null,
  /** The date that was picked in the grid. @type {string | null} */
  picked: null,
  /** The names of the lists and tools that the reader has opened out. @type {Set<string>} */
  opened: new Set(),
};

let draw = () => {};
let requests = 0;
let timer = 0;

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  draw();
}

/** For a listener, which may be older than the view. Only a page that has a view has listeners. */
export function currentView() {
  return /** @type {LeagueView} */ (state.view);
}

/** @param {string} name */
export function toggleOpened(name) {
  if (!state.opened.delete(name)) state.opened.add(name);
  draw();
}

/** @param {() => void} onChange */
export function keepCurrent(onChange) {
  draw = onChange;
  document.addEventListener("visibilitychange", refreshInSight);
  addEventListener("online", refreshInSight);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  watchMemberships(refreshInSight);
}

function refreshInSight() {
  if (!document.hidden) refresh();
}

/** Never fails: what went wrong is in the state. @returns {Promise<void>} */
export async function refresh() {
  const request = ++requests;
  clearTimeout(timer);
  const held = membershipOf(league)?.token;
  // A request to join may have got through although its answer did not.
  const token = held ?? joiningToken(league);
  const early = takeFirstView();
  try {
    /** @type {LeagueView} */
    const view =
      (!token && (await early)) ||
      (await callLeague(league, state.month ? `?month=${state.month}` : "", { token }));
    if (request !== requests) return;
    if (held && view.you === null && joiningToken(league) && membershipOf(league)?.token === held) {
      // This browser asked to replace its token, and that got through.
      forgetMembership(league);
      return refresh();
    }
    if (token && view.you !== null) remember(view, token, held);
    Object.assign(state, { view, gone: false, trouble: "", lapsed: !!held && view.you === null });
  } catch (error) {
    if (request !== requests) return;
    if (error instanceof ApiError && error.code === "not_found") state.gone = true;
    else state.trouble = messageOf(error);
  }
  if (!state.gone) timer = setTimeout(refreshInSight, nextWait());
  draw();
}

/** @param {string} month */
export function showMonth(month) {
  state.month = month === monthOf(currentView().today) ? null : month;
  state.picked = null;
  return refresh();
}

/**
 * Asks for a change, and shows the league as it then is. So does a refusal, whose reason may be news.
 * @param {string} method @param {string} route @param {unknown} [body]
 */
export function change(method, route, body) {
  return callLeague(league, route, { method, body }).finally(refresh);
}

/** @param {LeagueView} view @param {string} token @param {string | undefined} held */
function remember({ name }, token, held) {
  const saved = membershipOf(league);
  // Another tab may have left, or changed members, while the answer was on its way.
  if (saved?.token === held && saved?.name !== name) saveMembership({ league, token, name });
}

/** A device whose clock is wrong misses midnight, and is put right by the next poll. */
function nextWait() {
  const toMidnight = Date.parse(state.view?.next_at ?? "") - Date.now();
  return toMidnight > 0 ? Math.min(POLL_MS, toMidnight + PAST_MIDNIGHT_MS) : POLL_MS;
}
