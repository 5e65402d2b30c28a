/** The scores document: its shape, and the pure rules that change it. */

import { isLevel } from "../games/games.js";
import { asObject, isCount } from "../lib/storage.js";

/**
 * @typedef {object} Finish
 * @property {string} key
 * @property {string | null} [daily] The date whose daily this board is.
 * @property {number} moves
 * @property {number} ms
 * @property {number} stars
 * @property {boolean} hinted
 * @property {number} par
 * @property {number | null} shortest
 */

/**
 * A level's bests, each from whichever round set it. A hinted round sets stars alone.
 * @typedef {{wins: number, stars: number, moves: number | null, ms: number | null}} Best
 */

/**
 * The first finish of a daily. It is `late` if it was begun after its day had ended.
 * @typedef {Omit<Finish, "daily"> & {raced: boolean, late: boolean}} DailyFinish
 */

/**
 * @typedef {object} Scores
 * @property {Record<string, Best>} levels By choice: `hanoi-5`, `hanoi-5-scrambled`, `words-hard`.
 * @property {Record<string, DailyFinish>} dailies By date.
 * @property {string[]} finished Keys, the latest last.
 * @property {string[]} hinted Keys of the boards on which a solo round counts as hinted.
 */

export const DAY_MS = 86_400_000;
const KEYS_KEPT = 500;

/**
 * Drops what is unsound, and keeps fields that it does not know, for a later release's sake.
 * @param {Record<string, unknown>} raw
 * @returns {Scores}
 */
export function cleanScores(raw) {
  return {
    ...raw,
    levels: soundEntries(raw.levels, (level, best) => isLevel(level) && isBest(best)),
    dailies: soundEntries(raw.dailies, (date, finish) => isDate(date) && isDailyFinish(finish)),
    finished: soundKeys(raw.finished),
    hinted: soundKeys(raw.hinted),
  };
}

/** @param {string} text */
export function isDate(text) {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

/**
 * @param {Best | undefined} best
 * @param {Finish} finish
 * @returns {Best}
 */
export function bestAfter(best, { stars, moves, ms, hinted }) {
  const wins = (best?.wins ?? 0) + 1;
  return betterOf(best, { wins, stars, moves: hinted ? null : moves, ms: hinted ? null : ms });
}

/**
 * @param {Best | undefined} a
 * @param {Best} b
 * @returns {Best}
 */
export function betterOf(a, b) {
  if (!a) return b;
  /** @type {(x: number | null, y: number | null) => number | null} */
  const least = (x, y) => (x === null || y === null ? (x ?? y) : Math.min(x, y));
  return {
    ...a,
    wins: Math.max(a.wins, b.wins),
    stars: Math.max(a.stars, b.stars),
    moves: least(a.moves, b.moves),
    ms: least(a.ms, b.ms),
  };
}

/**
 * @param {string[]} keys
 * @param {string[]} added
 */
export function withKeys(keys, added) {
  return [...new Set([...keys.filter((key) => !added.includes(key)), ...added])].slice(-KEYS_KEPT);
}

/**
 * @template T
 * @param {unknown} raw
 * @param {(name: string, value: Record<string, unknown>) => boolean} isSound
 */
function soundEntries(raw, isSound) {
  const sound = Object.entries(asObject(raw)).filter(([name, raw]) => isSound(name, asObject(raw)));
  return /** @type {Record<string, T>} */ (Object.fromEntries(sound));
}

/** @param {unknown} raw */
function soundKeys(raw) {
  return Array.isArray(raw) ? raw.filter((key) => typeof key === "string") : [];
}

/** @param {Record<string, unknown>} best */
function isBest({ wins, stars, moves, ms }) {
  return isCount(wins) && isStars(stars) && [moves, ms].every((n) => n === null || isCount(n));
}

/** @param {Record<string, unknown>} finish */
function isDailyFinish({ key, moves, ms, par, shortest, stars, hinted, raced, late }) {
  return (
    typeof key === "string" &&
    [moves, ms, par, shortest].every(isCount) &&
    isStars(stars) &&
    [hinted, raced, late].every((flag) => typeof flag === "boolean")
  );
}

/** @param {unknown} value */
function isStars(value) {
  return value === 1 || value === 2 || value === 3;
}
