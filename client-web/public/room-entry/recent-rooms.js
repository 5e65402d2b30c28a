/** The rooms that this browser last played in, for the front page to offer again. */

/** @import { Snapshot } from "../types/wire.js" */

import { asObject, isCount, stored } from "../lib/storage.js";

/**
 * @typedef {object} RecentRoom
 * @property {string} room Its play id.
 * @property {string} puzzle The kind of its next board, never with a seed.
 * @property {number} rounds Of its match, or 0.
 * @property {string[]} others The first few of the other people's names.
 * @property {number} people How many other people there were.
 * @property {number} rivals
 */

const ROOMS_KEPT = 4;
const NAMES_KEPT = 3;

/** The latest first. */
const store = stored("rooms", (raw) => ({
  ...raw,
  rooms: (Array.isArray(raw.rooms) ? raw.rooms : []).flatMap(cleanRoom).slice(0, ROOMS_KEPT),
}));

/** @param {unknown} raw @returns {RecentRoom[]} */
function cleanRoom(raw) {
  const { room, puzzle, rounds, others, people, rivals } = asObject(raw);
  if (typeof room !== "string" || !/^[0-9A-Z-]+$/.test(room)) return [];
  if (typeof puzzle !== "string" || !Array.isArray(others)) return [];
  const count = (/** @type {unknown} */ value) => (isCount(value) ? value : 0);
  return [
    {
      room,
      puzzle,
      rounds: count(rounds),
      others: others.slice(0, NAMES_KEPT).map(String),
      people: count(people),
      rivals: count(rivals),
    },
  ];
}

export function recentRooms() {
  return store.read().rooms;
}

/** @param {() => void} listener Called when another tab changes the list. */
export function watchRecentRooms(listener) {
  store.watch(listener);
}

/**
 * @param {Snapshot | null} snapshot
 * @param {number | null} me
 */
export function rememberRoom(snapshot, me) {
  if (!snapshot) return;
  const { room, settings, players, next_puzzle } = snapshot;
  const others = players.filter(({ player, ghost }) => player !== me && !ghost);
  /** @type {RecentRoom} */
  const entry = {
    room,
    puzzle: next_puzzle,
    rounds: settings.match?.rounds.length ?? 0,
    others: others.slice(0, NAMES_KEPT).map(({ name }) => name),
    people: others.length,
    rivals: settings.rivals.length,
  };
  // Every Race now makes a room, and a run of them must not push out the rooms with friends in.
  /** @param {RecentRoom} old */
  const isReplaced = (old) => old.room === room || (onlyComputers(old) && onlyComputers(entry));
  store.update((saved) => {
    const kept = saved.rooms.filter((old) => !isReplaced(old));
    return { ...saved, rooms: [entry, ...kept].slice(0, ROOMS_KEPT) };
  });
}

/** @param {RecentRoom} recent */
export function onlyComputers({ people, rivals }) {
  return people === 0 && rivals > 0;
}

/** @param {string} room A play id, as the server spells it. */
export function forgetRoom(room) {
  store.update((saved) => ({ ...saved, rooms: saved.rooms.filter((old) => old.room !== room) }));
}
