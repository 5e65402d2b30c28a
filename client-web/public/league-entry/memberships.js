/** The leagues that this browser's player belongs to. */

import { asObject, stored } from "../lib/storage.js";

/**
 * @typedef {object} SavedMembership
 * @property {string} league
 * @property {string} token
 * @property {string} name The league's, as last seen.
 */

/** None is ever dropped to make room, since a token cannot be had again. The latest joined is first. */
const saved = stored("leagues", (raw) => ({
  ...raw,
  leagues: /** @type {SavedMembership[]} */ (
    (Array.isArray(raw.leagues) ? raw.leagues : [])
      .map(asObject)
      .filter(({ league, token, name }) =>
        [league, token, name].every((it) => typeof it === "string"),
      )
  ),
}));

export const watchMemberships = saved.watch;

export function memberships() {
  return saved.read().leagues;
}

/** @param {string} league */
export function membershipOf(league) {
  return memberships().find((one) => one.league === league) ?? null;
}

/** @param {SavedMembership} membership */
export function saveMembership(membership) {
  const { league } = membership;
  saved.update((all) => ({
    ...all,
    leagues: all.leagues.some((one) => one.league === league)
      ? all.leagues.map((one) => (one.league === league ? { ...one, ...membership } : one))
      : [membership, ...all.leagues],
  }));
}

/** @param {string} league */
export function forgetMembership(league) {
  saved.update((all) => ({ ...all, leagues: all.leagues.filter((one) => one.league !== league) }));
}
