/** @import { Seat } from "../room-client/seat.js" */
import { seatStore } from "../lib/profile.js";
import { stored } from "../lib/storage.js";

export const REMOVAL_MS = 600_000;

/** By room, when this browser may take a new seat there. */
const removals = stored("removals", (raw) => raw);

/** @typedef {ReturnType<typeof openSeatStorage>} SeatStorage */

/**
 * This browser's seat in a room. A tab may hold a seat of its own instead, so that two people, or
 * one who is trying the game out, can race from one browser.
 * @param {string} room
 */
export function openSeatStorage(room) {
  const shared = seatStore(room);
  const id = room.replace(/[^a-z0-9]/gi, "").toUpperCase();
  const key = `hanoi-race:tab-seat:1:${id}`;
  /** @type {Seat | null} */
  let own = inTab((storage) => JSON.parse(storage.getItem(key) ?? "null"));
  let separate = typeof own?.token === "string";
  return {
    /** @returns {Seat | null} */
    load: () => (separate ? own : shared.load()),
    /** @param {Seat} seat */
    save(seat) {
      if (!separate) return void shared.save(seat);
      own = seat;
      inTab((storage) => storage.setItem(key, JSON.stringify(seat)));
    },
    clear() {
      if (!separate) return void shared.clear();
      own = null;
      inTab((storage) => storage.removeItem(key));
    },
    /** Leaves the browser's seat to the other tab. */
    separate() {
      separate = true;
      own = null;
    },
    isSeparate: () => separate,
    /** When a removal ends, or 0 if there is none. */
    barredUntil: () => pending(removals.read()[id]),
    /** @param {number} removedAt */
    bar(removedAt) {
      const others = Object.entries(removals.read()).filter(([, until]) => pending(until));
      removals.write({ ...Object.fromEntries(others), [id]: removedAt + REMOVAL_MS });
    },
  };
}

/** A clock that was put back must not make a removal last for longer. @param {unknown} until */
function pending(until) {
  const left = Number(until) - Date.now();
  return left > 0 && left <= REMOVAL_MS ? Number(until) : 0;
}

/** Storage may be blocked, full or corrupt; the seat then lasts as long as the page.
 * @template T @param {(storage: Storage) => T} use */
function inTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
