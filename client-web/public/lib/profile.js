/** Who plays on this device: a name, preferences, and the seats held in rooms. */

import { asObject, stored } from "./storage.js";

const SEATS_KEPT = 50;

export const profile = stored("profile", (raw) => ({
  ...raw,
  name: typeof raw.name === "string" ? raw.name : "",
  theme: raw.theme === "light" || raw.theme === "dark" ? String(raw.theme) : "system",
  shortcuts: raw.shortcuts !== false,
}));

/** Seats, the one last used at the end. */
const seats = stored("seats", (raw) => ({
  ...raw,
  seats: (Array.isArray(raw.seats) ? raw.seats : [])
    .map(asObject)
    .filter((entry) => typeof asObject(entry.seat).token === "string"),
}));

export function playerName() {
  return profile.read().name;
}

/** @param {string} name */
export function setPlayerName(name) {
  profile.update((saved) => ({ ...saved, name }));
}

/**
 * @template {{token: string}} [Seat={token: string}]
 * @param {string} id A room's id, in any spelling.
 */
export function seatStore(id) {
  const room = id.toUpperCase().replace(/[^0-9A-Z]/g, "");

  /** @param {Record<string, unknown>[]} entries This room's entry, or none. */
  function put(entries) {
    seats.update((saved) => {
      const others = saved.seats.filter((entry) => entry.room !== room);
      return { ...saved, seats: [...others, ...entries].slice(-SEATS_KEPT) };
    });
  }

  return {
    load() {
      const entry = seats.read().seats.find((entry) => entry.room === room);
      return entry ? /** @type {Seat} */ (entry.seat) : null;
    },
    /** @param {Seat} seat */
    save: (seat) => put([{ room, seat }]),
    clear: () => put([]),
  };
}

/** 32 hex digits. */
export function randomToken() {
  const digits = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(digits, (byte) => (byte % 16).toString(16)).join("");
}
