/** The player's level for Race now, and how each race moves it. No DOM. */

/** @import { Results, Settings, Standing } from "../types/wire.js" */

import { asObject, isCount, stored } from "../lib/storage.js";

export const TOP_LEVEL = 10;
const ROOMS_KEPT = 20;

/**
 * A room that Race now made: the level that its rivals were last set for, and the number of its
 * latest race that has been counted.
 * @typedef {{room: string, level: number, counted: number}} PaceRoom
 */

/** @typedef {Pick<Settings, "last_call_ms" | "time_limit_ms">} Limits */

/** @param {number} level */
const inRange = (level) => Math.min(TOP_LEVEL, Math.max(1, level));

const store = stored("pace", (raw) => ({
  ...raw,
  level: isCount(raw.level) ? inRange(raw.level) : 1,
  rooms: (Array.isArray(raw.rooms) ? raw.rooms : []).flatMap((entry) => {
    const { room, level, counted } = asObject(entry);
    const sound = typeof room === "string" && isCount(level) && isCount(counted);
    return sound ? [{ room, level, counted }] : [];
  }),
}));

export function paceLevel() {
  return store.read().level;
}

/** The strongest is at the player's level, so a newcomer meets only the gentlest.
 * @param {number} level */
export function rivalsFor(level) {
  return [level - 2, level - 1, level].map(inRange);
}

/** @param {string} room */
export function paceRoom(room) {
  return store.read().rooms.find((entry) => entry.room === room);
}

/** @param {PaceRoom} entry */
export function savePaceRoom(entry) {
  store.update((saved) => {
    const others = saved.rooms.filter(({ room }) => room !== entry.room);
    return { ...saved, rooms: [...others, entry].slice(-ROOMS_KEPT) };
  });
}

/**
 * Moves the level by each of a Race now room's races that has not moved it yet.
 * @param {string} room
 * @param {Results[]} history Newest first.
 * @param {number | null} me
 * @param {Limits} limits
 * @returns {number} By how much it moved.
 */
export function countRaces(room, history, me, limits) {
  const entry = paceRoom(room);
  const fresh = history.filter(({ number }) => entry && number > entry.counted);
  if (!entry || fresh.length === 0) return 0;
  const before = paceLevel();
  const level = fresh.reduceRight(
    (from, race) => inRange(from + stepOf(race, me, from, limits)),
    before,
  );
  savePaceRoom({ ...entry, counted: fresh[0].number });
  store.update((saved) => ({ ...saved, level }));
  return level - before;
}

/**
 * A win is a step up, and a runaway win two, so that a strong player soon meets their match.
 * Second place holds the level, and anything lower is a step down.
 * @param {Results} results
 * @param {number | null} me
 * @param {number} level
 * @param {Limits} limits
 */
function stepOf({ standings, ranking, match }, me, level, limits) {
  const own = standings.find(({ player }) => player === me);
  const rivals = standings.filter((standing) => standing.level);
  if (!own || rivals.length === 0 || match || ranking !== "fastest" || wasCalledAway(own)) return 0;
  const strongest = Math.max(...rivals.map((rival) => rival.level ?? 0));
  const ahead = rivals.filter(({ rank }) => rank < own.rank).length;
  // Beating weaker rivals proves nothing, and neither does losing to stronger ones.
  if (own.ms === null || ahead > 1) return strongest <= level ? -1 : 0;
  if (ahead === 1 || strongest < level) return 0;
  const nextBest = Math.min(
    ...rivals.map((rival) => rival.ms ?? stoppedAt(rival, standings, limits)),
  );
  return 2 * own.ms <= nextBest ? 2 : 1;
}

/**
 * A rival who was caught might have finished a moment later, so this is all that is known of its time.
 * @param {Standing} rival @param {Standing[]} standings @param {Limits} limits
 */
function stoppedAt({ stopped_by }, standings, { last_call_ms, time_limit_ms }) {
  if (stopped_by !== "last_call") return time_limit_ms;
  const finishes = standings.flatMap(({ level, ms }) => (level || ms === null ? [] : [ms]));
  return Math.min(...finishes) + (last_call_ms ?? 0);
}

/** A lost connection or a closed tab says nothing about pace. @param {Standing} standing */
function wasCalledAway({ stopped_by }) {
  return ["absence", "leaving", "host", "removal"].includes(stopped_by ?? "");
}
