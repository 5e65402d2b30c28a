/** Rounds kept between visits, one a board. */

/** @import { Progress, Round, Setup } from "./round.js" */
/** @typedef {Progress & Pick<Setup, "key" | "shortest" | "daily" | "late"> & {won: boolean}} SavedRound */

import { levelOf } from "../games/games.js";
import { asObject, isCount, stored } from "../lib/storage.js";
import { isDate } from "../records/scores.js";
import { setsBests } from "./backup-boards.js";

const UNFINISHED_KEPT = 40;
const OTHERS_KEPT = 8;

/** The one last played is at the end. */
export const rounds = stored("rounds", (raw) => ({
  ...raw,
  rounds: /** @type {SavedRound[]} */ (Array.isArray(raw.rounds) ? raw.rounds.filter(isSound) : []),
}));

/** @param {(round: SavedRound) => boolean} fits */
export function latestRound(fits) {
  return rounds.read().rounds.findLast(fits);
}

/** @param {string} key */
export function savedRound(key) {
  return latestRound((round) => round.key === key);
}

/** What choosing a level returns to, so that no other board can bury it. @param {string} level */
export function halfPlayedRound(level) {
  return latestRound(
    (round) => isUnfinished(round) && setsBests(round) && levelOf(round.key) === level,
  );
}

/** The boards that are open in this browser: begun or only looked at, and not won. */
export function keysInPlay() {
  return rounds.read().rounds.flatMap(({ key, won }) => (won ? [] : [key]));
}

/** @param {SavedRound} round */
export function isUnfinished({ won, log, spent }) {
  return !won && log.length + spent > 0;
}

/** @param {Round} round */
export function saveRound({ setup: { key, shortest, daily, late }, progress, won }) {
  rounds.update((saved) => {
    const others = saved.rounds.filter((round) => round.key !== key);
    const all = [...others, { key, shortest, daily, late, ...progress, won }];
    // Counted apart, so that leafing through boards never pushes out a half-played one.
    const kept = new Set([
      ...all.filter(isUnfinished).slice(-UNFINISHED_KEPT),
      ...all.filter((round) => !isUnfinished(round)).slice(-OTHERS_KEPT),
    ]);
    return { ...saved, rounds: all.filter((round) => kept.has(round)) };
  });
}

/** @param {unknown} raw */
function isSound(raw) {
  const { key, shortest, daily, late, log, spent, ms, hinted, paused, won } = asObject(raw);
  return (
    typeof key === "string" &&
    (shortest === null || isCount(shortest)) &&
    (daily === null || (typeof daily === "string" && isDate(daily))) &&
    [spent, ms].every(isCount) &&
    [late, hinted, paused, won].every((flag) => typeof flag === "boolean") &&
    Array.isArray(log) &&
    log.map(asObject).every((step) => [step.from, step.to, step.ms].every(isCount))
  );
}
