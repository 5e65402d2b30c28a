/** Finding things in the server's view of a league. Nothing here adds up a score. */

/** @import { LeagueDay, LeagueMember, LeagueView } from "../types/wire.js" */

/** @param {LeagueView} view @param {number | null} number */
export function memberOf({ members }, number) {
  return members.find(({ member }) => member === number);
}

/** @param {LeagueView} view @param {number | null} number */
export function nameOf(view, number) {
  return memberOf(view, number)?.name ?? "Somebody";
}

/** @param {LeagueView} view */
export function presentMembers({ members }) {
  return members.filter(({ gone }) => !gone);
}

/** @param {LeagueView} view */
export function isOwner({ you, owner }) {
  return you !== null && you === owner;
}

/** @param {LeagueView} view */
export function todayOf({ open_days }) {
  return open_days[0];
}

/** @param {LeagueDay} day @param {number | null} number */
export function entryOf({ entries }, number) {
  return entries.find(({ member }) => member === number);
}

/** @param {LeagueView} view @param {LeagueDay} day */
export function yetToPlay(view, day) {
  return presentMembers(view).filter(({ member }) => !entryOf(day, member));
}

/** The day before a league began is open too, but nobody has missed it unless somebody played.
 * @param {LeagueView} view @param {LeagueDay} day */
export function isLeagueDay({ created }, { date, entries }) {
  return date >= created || entries.length > 0;
}

/** @param {LeagueView} view @param {string} typed @returns {LeagueMember | undefined} */
export function namesake(view, typed) {
  /** @param {string} name */
  const plain = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
  return presentMembers(view).find(({ name }) => plain(name) === plain(typed));
}

/** The first rows, and the reader's own wherever it is.
 * @template {{member: number}} Row
 * @param {Row[]} rows @param {number} most @param {number | null} you */
export function topAndOwn(rows, most, you) {
  return rows.filter(({ member }, i) => i < most || member === you);
}
