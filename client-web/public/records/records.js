/** What this browser remembers of finished boards. */

/** @import { Finish } from "./scores.js" */

import { levelOf, parsePuzzle } from "../games/games.js";
import { stored } from "../lib/storage.js";
import { bestAfter, cleanScores, DAY_MS, withKeys } from "./scores.js";

/** Results can come this long after a race began, and it is the beginning that dates a finish. */
const LONGEST_RACE_MS = 7_200_000;

export const scores = stored("scores", cleanScores);

/**
 * Notes one's own finish in a race. A second call with the same finish changes nothing.
 * @param {Finish} finish
 * @param {number} [endedAt] When the race ended, if that was not just now.
 */
export function recordRace(finish, endedAt = Date.now()) {
  if (finish.daily) {
    const late = endedAt > Date.parse(finish.daily) + DAY_MS + LONGEST_RACE_MS;
    const hinted = finish.hinted || wasHinted(finish.key);
    const stars = hinted ? Math.min(finish.stars, 2) : finish.stars;
    recordDaily(finish.daily, { ...finish, hinted, stars }, { raced: true, late });
  }
  markFinished(finish.key);
}

/**
 * Takes back the daily that a disqualified finish had set. Any other finish of that day stays.
 * @param {Finish} finish
 */
export function withdrawRace({ key, daily, moves, ms }) {
  if (!daily) return;
  const kept = dailyRecord(daily);
  if (!kept?.raced || kept.moves !== moves || kept.ms !== ms) return;
  scores.update((saved) => {
    const { [daily]: _withdrawn, ...dailies } = saved.dailies;
    return { ...saved, dailies, finished: saved.finished.filter((other) => other !== key) };
  });
}

/**
 * Only a day's first finish is kept.
 * @param {string} date
 * @param {Finish} finish
 * @param {{raced: boolean, late: boolean}} how
 */
export function recordDaily(date, { key, moves, ms, stars, hinted, par, shortest }, how) {
  const first = { key, moves, ms, stars, hinted, par, shortest, ...how };
  scores.update((saved) => ({ ...saved, dailies: { [date]: first, ...saved.dailies } }));
}

/** @param {Finish} finish */
export function recordLevel(finish) {
  const level = levelOf(finish.key);
  scores.update((saved) => {
    const best = bestAfter(saved.levels[level], finish);
    return { ...saved, levels: { ...saved.levels, [level]: best } };
  });
}

/** @param {string} date */
export function dailyRecord(date) {
  const { dailies } = scores.read();
  return Object.hasOwn(dailies, date) ? { ...dailies[date], daily: date } : null;
}

/** @param {string} key */
export function hasFinished(key) {
  const { finished, dailies } = scores.read();
  return finished.includes(key) || Object.values(dailies).some((finish) => finish.key === key);
}

/** @param {string} key */
export function markFinished(key) {
  scores.update((saved) => ({ ...saved, finished: withKeys(saved.finished, [key]) }));
  // Or a board could be learnt from its hints, and then played again for Perfect.
  if (!parsePuzzle(key).game.hintsLast) forgetHint(key);
}

/**
 * Makes the present or next solo round on a board a hinted one, and where hints last, every later one.
 * @param {string} key
 */
export function markHinted(key) {
  scores.update((saved) => ({ ...saved, hinted: withKeys(saved.hinted, [key]) }));
}

/** @param {string} key */
export function wasHinted(key) {
  return scores.read().hinted.includes(key);
}

/** @param {string} key */
export function forgetHint(key) {
  if (!wasHinted(key)) return;
  scores.update((saved) => ({ ...saved, hinted: saved.hinted.filter((other) => other !== key) }));
}
