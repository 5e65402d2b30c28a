/** @import { ClientMessage, Snapshot } from "../types/wire.js" */
/** @import { Step } from "./own-run.js" */
import { randomToken } from "../lib/profile.js";

/**
 * What a browser keeps of a seat.
 * @typedef {object} Seat
 * @property {string} token
 * @property {string} [askedAs] the name, until the first welcome: the server may not know the token
 * @property {boolean} [bot] whether it was asked for as a program's
 * @property {string} [tab] the tab that holds it
 * @property {boolean} [linked] another device may have the token, from a personal link
 * @property {boolean} [offered] the host has been offered the personal link
 * @property {number} [seenAt] when the server was last heard, by the time of day
 * @property {number | null} [player]
 * @property {boolean} [host]
 * @property {string} [readyAt] the `breakOf` in which the player is ready
 * @property {string | null} [race] the race under way, which the next three belong to
 * @property {Step[]} [log]
 * @property {boolean} [wantsHint]
 * @property {boolean} [wantsMove]
 * @property {{ race: string, moves: number, ms: number }} [solved] a win that the server has yet to confirm
 *
 * @typedef {{ load(): Seat | null, save(seat: Seat): void, clear(): void }} SeatStore
 */

/** Long enough to send the link from another app. A tab that is opened later speaks for nobody. */
const READY_KEPT_MS = 300_000;

/** Names the wait for one race. Ending a match begins another. @param {Snapshot} room */
export function breakOf({ race, match }) {
  return `${race?.race}/${match?.over}`;
}

/** @param {Seat} seat */
export function msSinceSeen({ seenAt = 0 }) {
  return Math.abs(Date.now() - seenAt);
}

/** @param {Seat | null} seat @param {Snapshot} room */
export function wasReady(seat, room) {
  return seat?.readyAt === breakOf(room) && msSinceSeen(seat) < READY_KEPT_MS;
}

/** Its token is made here, so that a join whose welcome is lost finds the same seat again.
 * @param {string} name @param {boolean} [bot] @returns {Seat} */
export function newSeat(name, bot) {
  return { token: randomToken(), askedAs: name, ...(bot && { bot }) };
}

/** The first message on a socket. @param {Seat | null} seat @returns {ClientMessage} */
export function greeting(seat) {
  if (!seat) return { type: "watch" };
  const { token, askedAs, bot } = seat;
  if (typeof askedAs === "string") return { type: "join", name: askedAs, new_token: token, bot };
  return { type: "join", name: "", token };
}

/** This tab's seat, and its copy in a store that other tabs may share. */
export class SeatHolder {
  /** @type {Seat | null} */
  seat = null;
  #store;
  #tab = Math.random().toString(36).slice(2);

  /** @param {SeatStore} [store] without one, the seat lasts as long as this object */
  constructor(store) {
    this.#store = store;
  }

  get stored() {
    return this.#store?.load() ?? null;
  }

  get isHeldByAnotherTab() {
    const { stored } = this;
    return !!stored && stored.token === this.seat?.token && stored.tab !== this.#tab;
  }

  /** Takes a seat, from another tab if need be, but stores it over no other. @param {Seat} seat */
  take(seat) {
    this.seat = seat;
    if ((this.stored ?? seat).token === seat.token) this.#store?.save({ ...seat, tab: this.#tab });
  }

  /** Stores news of the seat, but never over what another tab has stored.
   * @param {Partial<Seat>} [news] */
  remember(news) {
    if (!this.seat) return;
    this.seat = { ...this.seat, ...news, tab: this.#tab };
    if ((this.stored ?? this.seat).tab === this.#tab) this.#store?.save(this.seat);
  }

  forgetIfNeverGranted() {
    if (this.seat?.askedAs === undefined) return;
    if (this.stored?.token === this.seat.token) this.#store?.clear();
    this.seat = null;
  }
}
