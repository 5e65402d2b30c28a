/** @import { Seat } from "./session.js" */
import { seatStore } from "../lib/profile.js";

/**
 * This browser's seat in a room. A tab may hold a seat of its own instead, so that two people, or
 * one who is trying the game out, can race from one browser.
 * @param {string} room
 */
export function openSeatStorage(room) {
  const shared = seatStore(room);
  const key = `hanoi-race:tab-seat:1:${room.replace(/[^a-z0-9]/gi, "").toUpperCase()}`;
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
  };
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
