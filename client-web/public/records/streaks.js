/** Streaks and counts, worked out afresh from the finished dailies. */

/** @import { DailyFinish } from "./scores.js" */

import { DAY_MS } from "./scores.js";

/** Today by this device's clock, for when the server's is not to be had. */
export function deviceDate() {
  return new Date().toISOString().slice(0, 10);
}

/**
 * @param {string} date
 * @param {number} days
 */
export function addDays(date, days) {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/**
 * @param {Record<string, DailyFinish>} dailies
 * @param {string} today
 */
export function dailyStats(dailies, today) {
  const finishes = Object.values(dailies);
  /** The length of the streak that ends on each date. @type {Map<string, number>} */
  const streaks = new Map();
  for (const date of Object.keys(dailies).sort()) {
    if (!dailies[date].late) streaks.set(date, (streaks.get(addDays(date, -1)) ?? 0) + 1);
  }
  return {
    solved: finishes.length,
    perfect: finishes.filter(({ moves, shortest, hinted }) => moves === shortest && !hinted).length,
    // A streak lives until the day that would carry it on has ended.
    streak: streaks.get(today) ?? streaks.get(addDays(today, -1)) ?? 0,
    longest: Math.max(0, ...streaks.values()),
    byStars: [1, 2, 3].map((count) => finishes.filter(({ stars }) => stars === count).length),
  };
}
