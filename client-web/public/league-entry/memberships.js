/** The leagues that this browser's player belongs to. */

import { asObject, stored } from "../lib/storage.js";

/**
 * @typedef {object} SavedMembership
 * @property {string} league
 * @property {string} token
 * @property {string} name The league's, as last seen.
 * @property {boolean} [linkOffered] The member has seen their personal link, or has turned it down.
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
  /** By league, the token of a request to join, or to replace a token, that has had no answer. */
  joining: asObject(raw.joining),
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
    joining: { ...all.joining, [league]: undefined },
    leagues: all.leagues.some((one) => one.league === league)
      ? all.leagues.map((one) => (one.league === league ? { ...one, ...membership } : one))
      : [membership, ...all.leagues],
  }));
}

/** @param {string} league */
export function forgetMembership(league) {
  saved.update((all) => ({ ...all, leagues: all.leagues.filter((one) => one.league !== league) }));
}

/** @param {string} league */
export function joiningToken(league) {
  const token = saved.read().joining[league];
  return typeof token === "string" ? token : undefined;
}

/** @param {string} league @param {string | undefined} token */
export function setJoiningToken(league, token) {
  saved.update((all) => ({ ...all, joining: { ...all.joining, [league]: token } }));
}

/** A member's token has to outlive the page, since every attempt is played on another. */
export function requireStorage() {
  saved.update((all) => all);
  if (saved.isSaved()) return;
  throw new Error(
    "This browser’s storage is blocked or full, so it could not remember you. " +
      "Allow site data, or use another browser.",
  );
}
