/** Finds the word board that an address asks for, and builds it from its seed. It has no DOM. */

/** @import { DailyInfo, PracticeBoard, PuzzleInfo } from "../types/wire.js" */
/** @import { Setup } from "./round.js" */

import { DAILY_TIER, parseWordsKey, wordsLevel } from "../games/words.js";
import { puzzle, solves } from "../hanoi-engine.js";
import { EDITION, TIERS } from "../hanoi-words.js";
import { ApiError, getJson, messageOf } from "../lib/api.js";
import { verbatim } from "../lib/format.js";
import { dailyRecord } from "../records/records.js";
import { isDate } from "../records/scores.js";
import { deviceDate } from "../records/streaks.js";
import { backupSetup } from "./backup-boards.js";
import { halfPlayedRound, isUnfinished, latestRound, savedRound } from "./saved-rounds.js";

/** @typedef {Pick<Setup, "key" | "shortest" | "daily" | "late">} Ticket All that the server tells. */
/** @typedef {{setup: Setup, backup: string | null}} Dealt `backup` is why a backup is played. */

/** Past this a backup board is better than a spinner. */
const SEED_TIMEOUT_MS = 10_000;

/**
 * The parity check: a board is played only if par's route, built beside it, solves it.
 * @param {Ticket} ticket
 * @param {typeof puzzle} [build]
 * @returns {Dealt}
 */
export function buildChecked({ key, shortest, daily, late }, build = puzzle) {
  try {
    const { board, route } = build(key);
    if (!solves(board, route)) throw new Error("par's route does not solve the board");
    return { setup: { key, board, route, shortest, daily, late }, backup: null };
  } catch (error) {
    console.error(`Parity failure on ${key}: ${messageOf(error)}`);
    return backup("This browser could not build the board correctly.");
  }
}

/** @returns {Promise<DailyInfo | null>} Null if the server does not say. */
export function fetchToday() {
  return getJson("api/daily", SEED_TIMEOUT_MS).catch(() => null);
}

/**
 * @param {URLSearchParams} query
 * @param {DailyInfo | null} today
 * @returns {Promise<Dealt>} Rejects, with a sentence, if the address names no board.
 */
export async function deal(query, today) {
  const [key, tier, date] = ["key", "tier", "date"].map((name) => query.get(name));
  try {
    if (key !== null) return buildChecked(await byKey(key, today));
    if (tier !== null) return buildChecked(await byTier(tier, query.has("new")));
    if (date === "today") return buildChecked(todaysDaily(today));
    return buildChecked(await (date === null ? currentDaily(today) : byDate(date, today)));
  } catch (error) {
    const refused = !(error instanceof ApiError) || ["not_found", "bad_key"].includes(error.code);
    if (refused) throw error;
    return backup("The board's seed could not be fetched.");
  }
}

/** @param {string} reason */
function backup(reason) {
  return { setup: backupSetup(deviceDate()), backup: reason };
}

/**
 * A daily that was half played on its own day outlasts midnight.
 * @param {DailyInfo | null} today
 * @returns {Ticket}
 */
function currentDaily(today) {
  const last = latestRound(({ daily, late }) => daily !== null && !late);
  if (last?.daily && last.log.length > 0 && !dailyRecord(last.daily)) return last;
  return todaysDaily(today);
}

/**
 * @param {DailyInfo | null} today
 * @returns {Ticket}
 */
function todaysDaily(today) {
  if (today) return ticketFor(today, today);
  const saved = latestRound(({ daily }) => daily === deviceDate());
  if (saved) return saved;
  throw new ApiError("offline", 0, "The daily's seed could not be fetched.");
}

/**
 * @param {string} date
 * @param {DailyInfo | null} today
 * @returns {Promise<Ticket>}
 */
async function byDate(date, today) {
  if (!isDate(date)) throw new Error(`“${date}” is not a date. Write it like 2026-12-25.`);
  const saved = latestRound((round) => round.daily === date && isUnfinished(round));
  if (saved) return saved;
  if (today && date > today.date) throw new Error("That day's board has not been set yet.");
  if (date === today?.date) return ticketFor(today, today);
  return ticketFor(await getJson(`api/daily?date=${date}`, SEED_TIMEOUT_MS), today);
}

/**
 * @param {DailyInfo} info
 * @param {DailyInfo | null} today
 * @returns {Ticket}
 */
function ticketFor({ puzzle_id, seed, shortest, date }, today) {
  return { key: `${puzzle_id}:${seed}`, shortest, daily: date, late: isPast(date, today) };
}

/**
 * @param {string} date
 * @param {DailyInfo | null} today
 */
function isPast(date, today) {
  return date < (today?.date ?? deviceDate());
}

/**
 * @param {string} tier
 * @param {boolean} fresh Whether to pass over a half-played board.
 * @returns {Promise<Ticket>}
 */
async function byTier(tier, fresh) {
  if (!Object.hasOwn(TIERS, tier)) {
    throw new Error(`“${tier}” is not a tier. They are ${Object.keys(TIERS).join(", ")}.`);
  }
  const last = halfPlayedRound(wordsLevel(tier));
  if (last && !fresh) return last;
  /** @type {PracticeBoard} */
  const { key, shortest } = await getJson(`api/practice?puzzle=${wordsLevel(tier)}`);
  return { key, shortest, daily: null, late: false };
}

/**
 * @param {string} key
 * @param {DailyInfo | null} today
 * @returns {Promise<Ticket>}
 */
async function byKey(key, today) {
  const parts = parseWordsKey(key);
  if (!parts) {
    const example = verbatim(`words-medium-e${EDITION}:SEED`);
    throw new Error(`“${verbatim(key)}” names no word board. Keys look like ${example}.`);
  }
  const saved = savedRound(key);
  // A daily that was only looked at on its day is late now.
  if (saved?.daily && !isUnfinished(saved)) return { ...saved, late: isPast(saved.daily, today) };
  if (saved?.shortest) return saved;
  // A daily reached by its key is still that daily, and no rehearsal for it.
  const date = parts.tier === DAILY_TIER && /^(\d{4}-\d\d-\d\d)(\.\d+)?$/.exec(parts.seed)?.[1];
  const daily = date && (await byDate(date, today).catch(() => null));
  if (daily && daily.key === key) return daily;
  /** @type {PuzzleInfo | null} */
  const info = await getJson(`api/puzzles/${key}`).catch(() => null);
  return { key, shortest: info?.shortest ?? null, daily: null, late: false };
}
