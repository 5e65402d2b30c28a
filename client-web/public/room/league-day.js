/** What a league's view says of one date, and of the asker's attempt at it. */

/** @import { Entry, LeagueDay, LeagueView } from "../types/wire.js" */
import { callLeague } from "../league-entry/league-api.js";

/** @typedef {{ view: LeagueView, day?: LeagueDay, entry?: Entry }} FoundDay */

/** @param {string} league @param {string} date @returns {Promise<FoundDay>} */
export async function fetchLeagueDay(league, date) {
  const latest = dayIn(await callLeague(league, ""), date);
  const month = date.slice(0, 7);
  if (month >= latest.view.month) return latest;
  // A month from before the league may be refused.
  const earlier = await callLeague(league, `?month=${month}`).catch(() => null);
  return earlier ? dayIn(earlier, date) : latest;
}

/** @param {LeagueView} view @param {string} date @returns {FoundDay} */
function dayIn(view, date) {
  const day = [...view.open_days, ...view.days].find((one) => one.date === date);
  return { view, day, entry: day?.entries.find(({ member }) => member === view.you) };
}
