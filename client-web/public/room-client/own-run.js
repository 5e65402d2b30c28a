/** @import { Board, ClientMessage, Move } from "../types/wire.js" */
import { applyMove, isWon, refusal, undoMove } from "../hanoi-engine.js";
import { isCount } from "../lib/storage.js";

/**
 * `at` is the race's clock when the step was made here. The server's steps have `ms` instead, and
 * those that an earlier release stored have neither.
 * @typedef {{ from: number, to: number, undo?: boolean, at?: number, ms?: number }} Step
 */

// A backlog goes at once while it fits the server's burst, and in short bursts once refused.
const WINDOW = 250;
const THROTTLED_WINDOW = 20;
const THROTTLED_PAUSE_MS = 500;
const EARLY_PAUSE_MS = 100;

/**
 * One's own moves in one race. They run ahead of the server's, and all are kept to the end,
 * because a crash can lose some that were acknowledged.
 */
export class Run {
  /** @type {Step[]} */
  log = [];
  /** For this position. @type {{ move: Move | null, word?: string } | null} */
  hint = null;
  /** The latest hint's word, which is still worth aiming for after a move. @type {string | undefined} */
  aim;
  /** From asking for a hint until a move is made with it in view. */
  wantsHint = false;
  /** Whether that hint was asked for after another. The first names only a word, if there is one. */
  wantsMove = false;
  /** Whether a hint was given that this position does not have. */
  missedHint = false;
  #start;
  #acknowledged;
  #sent;

  /**
   * @param {string} race
   * @param {Board} start
   * @param {Step[]} accepted what the server has
   * @param {Step[]} remembered what this device has; it counts only if it carries `accepted` on
   */
  constructor(race, start, accepted = [], remembered = []) {
    this.race = race;
    this.#start = this.board = start;
    this.#acknowledged = this.#sent = accepted.length;
    const carriesOn =
      Array.isArray(remembered) &&
      accepted.every(({ from, to }, i) => remembered[i]?.from === from && remembered[i]?.to === to);
    this.#replay(carriesOn ? [...accepted, ...remembered.slice(accepted.length)] : accepted);
  }

  /** How many moves the server has yet to acknowledge. */
  get pending() {
    return this.log.length - this.#acknowledged;
  }

  /** Plays a move if it is legal, and says whether it was. @param {Step} step */
  play({ from, to, undo, ms, at = ms }) {
    if (isWon(this.board) || refusal(this.board, [from, to])) return false;
    this.board = applyMove(this.board, [from, to]);
    this.log.push({ from, to, ...(undo && { undo }), ...(isCount(at) && { at }) });
    if (this.hint) this.wantsHint = false;
    this.hint = null;
    return true;
  }

  /** @param {number} at */
  undo(at) {
    const move = undoMove(this.log);
    return move !== null && this.play({ from: move[0], to: move[1], undo: true, at });
  }

  /** @param {Step & { n: number, word?: string }} hint the server's, for after move `n` */
  takeHint({ from, to, n, word }) {
    this.missedHint = n !== this.log.length;
    if (this.missedHint) return;
    this.hint = { move: word && !this.wantsMove ? null : [from, to], word };
    this.aim = word;
  }

  /** @param {number} n */
  acknowledge(n) {
    this.#acknowledged = Math.max(this.#acknowledged, Math.min(n, this.log.length));
    this.#sent = Math.max(this.#sent, this.#acknowledged);
  }

  /** Takes back move `n` and all after it, which the server will not have. @param {number} n */
  dropFrom(n) {
    this.#replay(this.log.slice(0, Math.max(n - 1, this.#acknowledged)));
    this.#sent = Math.min(this.#sent, this.log.length);
  }

  /** Counts every unacknowledged move as unsent. */
  rewind() {
    this.#sent = this.#acknowledged;
  }

  /**
   * The messages to send now.
   * @param {number} window the most moves that may await acknowledgement
   * @returns {ClientMessage[]}
   */
  takeUnsent(window) {
    const { race } = this;
    const first = this.#sent;
    const steps = this.log.slice(first, this.#acknowledged + window);
    this.#sent += steps.length;
    return steps.map(({ from, to, undo, at }, i) => {
      const n = first + i + 1;
      return undo ? { type: "undo", n, race, at } : { type: "move", n, from, to, race, at };
    });
  }

  /** Stops at the first illegal step, since stored steps may be anything. @param {Step[]} steps */
  #replay(steps) {
    this.log = [];
    this.board = this.#start;
    steps.every((step) => Number.isInteger(step?.from + step?.to) && this.play(step));
  }
}

/** How fast a run's moves may go to the server. */
export class Pace {
  /** The most moves that may await acknowledgement. */
  window = WINDOW;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;
  #resend;

  /** @param {() => void} resend called when a pause is over */
  constructor(resend) {
    this.#resend = resend;
  }

  get isPaused() {
    return this.#pause !== undefined;
  }

  /** @param {number} waitMs what the server asked for */
  slowDown(waitMs) {
    this.window = THROTTLED_WINDOW;
    this.#pauseFor(Math.max(waitMs, THROTTLED_PAUSE_MS));
  }

  waitForLateStart() {
    this.#pauseFor(EARLY_PAUSE_MS);
  }

  reset() {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.window = WINDOW;
  }

  /** @param {number} ms */
  #pauseFor(ms) {
    this.#pause ??= setTimeout(() => {
      this.#pause = undefined;
      this.#resend();
    }, ms);
  }
}
