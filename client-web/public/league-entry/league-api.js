/** A league's addresses, and calls to its routes. */

import { request, TIMEOUT_MS } from "../lib/api.js";
import { membershipOf } from "./memberships.js";

/** The league that this page is about, and for an attempt or a replay its date. */
export function leagueInAddress() {
  const path = location.pathname.slice(new URL(document.baseURI).pathname.length);
  const [, league = "", date = ""] = path.split("/");
  return { league: league.replaceAll("-", "").toLowerCase(), date };
}

/** @param {string} league */
export function leaguePath(league) {
  return `l/${league}`;
}

/** @param {string} league @param {string} date */
export function attemptPath(league, date) {
  return `${leaguePath(league)}/${date}`;
}

/** @param {string} league @param {string} date */
export function dayReplayPath(league, date) {
  return `${attemptPath(league, date)}/replay`;
}

/**
 * @param {string} league
 * @param {string} route What follows `api/leagues/LEAGUE`.
 * @param {{method?: string, body?: unknown, token?: string}} [options] The token is by default the stored one.
 */
export function callLeague(league, route, options = {}) {
  const { method, body, token = membershipOf(league)?.token } = options;
  return request(`api/leagues/${league}${route}`, {
    method,
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: body === undefined ? undefined : JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}
