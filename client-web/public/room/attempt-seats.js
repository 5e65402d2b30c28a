/** The seats of league attempts. They are kept apart, or a daily one would push rooms' seats out. */

/** @import { Seat, SeatStore } from "../room-client/seat.js" */
import { asObject, stored } from "../lib/storage.js";

/** A seat matters only for its unsent moves, and an attempt lasts two hours at most. */
const SEATS_KEPT = 10;

/** By room, the one last used at the end. */
const attempts = stored("attempts", (raw) => ({
  ...raw,
  seats: (Array.isArray(raw.seats) ? raw.seats : []).map(asObject),
}));

/** @param {() => string} roomId known only once the server has been asked @returns {SeatStore} */
export function openAttemptSeats(roomId) {
  /** @param {Seat[]} own this room's seat, or none */
  function keep(...own) {
    const room = roomId();
    attempts.update((saved) => {
      const others = saved.seats.filter((seat) => seat.room !== room);
      const seats = [...others, ...own.map((seat) => ({ ...seat, room }))];
      return { ...saved, seats: seats.slice(-SEATS_KEPT) };
    });
  }

  return {
    load: () =>
      /** @type {Seat} */ (attempts.read().seats.find(({ room }) => room === roomId())) ?? null,
    save: keep,
    clear: keep,
  };
}
