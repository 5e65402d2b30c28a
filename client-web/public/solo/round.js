/** One solo round: its moves, its clock and its hint. It has no DOM and no storage. */

/** @import { Board, LoggedMove, Move } from "../types/wire.js" */
/** @import { Finish } from "../records/scores.js" */

import { lineOf } from "../analysis/line-of-play.js";
import { applyMove, isWon, refusal, stars, undoMove } from "../hanoi-engine.js";

/**
 * @typedef {object} Setup A board to be played.
 * @property {string} key
 * @property {Board} board
 * @property {Move[]} route Par's.
 * @property {number | null} shortest Null if the server could not be asked.
 * @property {string | null} daily The date whose daily it is.
 * @property {boolean} late Whether that date had passed when the board was first opened.
 */

/**
 * @typedef {object} Progress
 * @property {LoggedMove[]} log Since the last reset.
 * @property {number} spent Moves made before the last reset.
 * @property {number} ms
 * @property {boolean} hinted
 * @property {boolean} paused
 */

/** @type {Progress} */
const UNTOUCHED = { log: [], spent: 0, ms: 0, hinted: false, paused: false };

export class Round {
  /** @type {LoggedMove[]} */
  log = [];
  #paused;
  #away = false;
  #banked;
  /** When the clock last started, or null while it stands. @type {number | null} */
  #since = null;
  #now;

  /**
   * @param {Setup} setup
   * @param {Progress} [progress] Its log is played as far as it is legal.
   * @param {() => number} [now]
   */
  constructor(setup, progress = UNTOUCHED, now = () => performance.now()) {
    this.setup = setup;
    this.board = setup.board;
    for (const step of progress.log) {
      if (this.won || refusal(this.board, [step.from, step.to])) break;
      this.board = applyMove(this.board, [step.from, step.to]);
      this.log.push(step);
    }
    this.spent = progress.spent;
    this.hinted = progress.hinted;
    this.#paused = progress.paused && !this.won;
    this.#banked = Math.max(progress.ms, this.log.at(-1)?.ms ?? 0);
    this.#now = now;
    this.#windClock();
  }

  get moves() {
    return this.spent + this.log.length;
  }

  get won() {
    return isWon(this.board);
  }

  get halfPlayed() {
    return this.moves > 0 && !this.won;
  }

  get paused() {
    return this.#paused;
  }

  get ticking() {
    return this.#since !== null;
  }

  get ms() {
    return Math.floor(this.#banked + (this.#since === null ? 0 : this.#now() - this.#since));
  }

  /** The stars won, or until then the most that the move count still allows. */
  get stars() {
    const { board, route, shortest } = this.setup;
    const moves = this.won ? this.moves : this.moves + 1;
    return stars({ game: board.game, moves, par: route.length, shortest, hinted: this.hinted });
  }

  /** @returns {Finish} */
  get finish() {
    const { key, daily, route, shortest } = this.setup;
    const { moves, ms, stars, hinted } = this;
    return { key, daily, moves, ms, stars, hinted, par: route.length, shortest };
  }

  /** The moves since the last reset, with the position after each. */
  get line() {
    return lineOf(
      this.setup.board,
      this.log.map(({ from, to }) => [from, to]),
    );
  }

  /** @returns {Progress} */
  get progress() {
    const { log, spent, ms, hinted, paused } = this;
    return { log, spent, ms, hinted, paused };
  }

  /** @param {Move} move A legal one. */
  play([from, to]) {
    this.#record({ from, to, ms: this.ms });
  }

  /** @returns {Move | null} The move that took one back, if there was one to take back. */
  undo() {
    const move = undoMove(this.log);
    if (move) this.#record({ from: move[0], to: move[1], ms: this.ms, undo: true });
    return move;
  }

  /** Puts the pieces back. The count, the clock and any hint stand. */
  reset() {
    this.spent = this.moves;
    this.log = [];
    this.board = this.setup.board;
    this.setPaused(false);
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.#paused = paused;
    this.#windClock();
  }

  /** @param {boolean} away Whether the tab is out of sight. */
  setAway(away) {
    this.#away = away;
    this.#windClock();
  }

  /** @param {LoggedMove} step */
  #record(step) {
    this.board = applyMove(this.board, [step.from, step.to]);
    this.log.push(step);
    this.#windClock();
    // The result's time is the winning move's, to the millisecond.
    if (this.won) this.#banked = step.ms;
  }

  #windClock() {
    const runs = this.moves > 0 && !this.won && !this.#paused && !this.#away;
    if (runs === this.ticking) return;
    this.#banked = this.ms;
    this.#since = runs ? this.#now() : null;
  }
}
