/** What every solo game is played in: the counters, the board and its controls. */

/** @import { Move } from "../types/wire.js" */

import { findHint } from "../analysis/shortest-route.js";
import { describeMove } from "../board/describe.js";
import { isGameKey, letterOf } from "../board/input.js";
import { PlayableBoard } from "../board/playable-board.js";
import { gameOf } from "../games/games.js";
import { starGoal } from "../games/star-goal.js";
import { announce } from "../lib/announce.js";
import { messageOf } from "../lib/api.js";
import { el, fill, setText } from "../lib/dom.js";
import { formatTime, plural } from "../lib/format.js";
import { button } from "../lib/widgets.js";
import { markFinished, markHinted, scores, wasHinted } from "../records/records.js";
import { askFirst } from "./ask-first.js";
import { hintCost } from "./hint-cost.js";
import { Round } from "./round.js";
import { rounds, savedRound, saveRound } from "./saved-rounds.js";

/** Starting over keeps the board, so it is asked about only with this many moves to lose. */
const MOVES_WORTH_ASKING = 20;
const CLOCK_REDRAW_MS = 100;

/**
 * @typedef {object} PlayAreaOptions What each solo page decides for itself.
 * @property {string} goal
 * @property {string} restartLabel
 * @property {(round: Round) => Round} restart
 * @property {(round: Round) => void} onWin Called once for each win, before `onChange`.
 * @property {(round: Round) => void} onChange
 */

export class PlayArea {
  #options;
  #view;
  #moves = el("dd", { id: "moves" });
  #par = el("dd", { id: "par" });
  #shortest = el("dd", { id: "best-possible" });
  #clock = el("dd", { id: "clock", class: "num", translate: "no" });
  #starGoal = el("p", { id: "star-goal", class: "star-goal" });
  #resume = button("Resume", () => this.#setPaused(false), { kind: "primary large", icon: "play" });
  #veil = el("div", { class: "veil" }, el("h2", {}, "Paused"), this.#resume);
  #hintButton = button("Hint", () => this.#askForHint(), { icon: "hint" });
  #hintLabel = el("small", { class: "hint-cost" });
  #hintSentence = el("span", { id: "hint-sentence", hidden: true });
  #controls;
  #seeking = false;
  #wakeLock = import("../lib/wake-lock.js").catch(() => null);

  /**
   * @param {Round} round
   * @param {PlayAreaOptions} options
   */
  constructor(round, options) {
    this.round = round;
    this.#options = options;
    this.#view = new PlayableBoard({
      board: round.board,
      label: "Your board",
      onMove: (move) => this.#play(move),
      onUndo: () => this.#undo(),
      onHint: () => this.#askForHint(),
    });
    this.#hintButton.ariaLabel = "Hint";
    this.#hintButton.setAttribute("aria-describedby", this.#hintSentence.id);
    this.#hintButton.append(this.#hintLabel, this.#hintSentence);
    this.#controls = el(
      "div",
      { class: "controls" },
      button("Undo", () => this.#undo(), { icon: "undo" }),
      this.#hintButton,
      button("Pause", () => this.#setPaused(true), { icon: "pause" }),
      button(options.restartLabel, () => this.#askToRestart(), { icon: "restart" }),
    );
    /** @type {(label: string, value: HTMLElement) => HTMLElement} */
    const counter = (label, value) => el("div", {}, el("dt", {}, label), value);
    const counters = [
      counter("Moves", this.#moves),
      counter("Par", this.#par),
      counter("Best possible", this.#shortest),
      counter("Time", this.#clock),
    ];
    this.element = el(
      "section",
      { class: "solo-table", "aria-label": "Game" },
      el("dl", { class: "figures counters" }, counters),
      this.#starGoal,
      el("div", { class: "bench" }, this.#view.element, this.#veil),
      this.#controls,
    );
    this.#listen();
  }

  /** @param {Round} [round] */
  open(round = this.round) {
    if (this.round.ticking) saveRound(this.round);
    this.round = round;
    round.setAway(document.hidden);
    this.#view.hint(null);
    this.#changed();
    this.#view.say(round.won ? "" : this.#options.goal, { quietly: true });
  }

  focus() {
    this.#view.focus();
  }

  restart() {
    this.open(this.#options.restart(this.round));
    const { moves, hinted } = this.round;
    if (moves > 0) {
      const count = `Your ${plural(moves, "move")} so far still count${moves === 1 ? "s" : ""}.`;
      this.#view.say(`Back at the start. ${count}`);
    } else if (hinted) {
      this.#view.say("Back at the start. You’ve had help on this board, so two stars is the most.");
    } else announce("Back at the start.");
  }

  /**
   * Gives this board up for another, with a question first if it is half played.
   * @param {() => void} proceed
   */
  discard(proceed) {
    if (!this.round.halfPlayed) return proceed();
    const cost = `This board won’t be kept, and nor will your ${plural(this.round.moves, "move")} on it.`;
    askFirst("Leave this board", cost, () => {
      // Started over, so that it never comes back as a half-played one.
      this.open(this.#options.restart(this.round));
      proceed();
    });
  }

  #listen() {
    setInterval(() => this.#drawClock(), CLOCK_REDRAW_MS);
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#catchUp();
      const wasTicking = this.round.ticking;
      this.round.setAway(document.hidden);
      if (wasTicking) saveRound(this.round);
    });
    rounds.watch(() => this.#catchUp());
    scores.watch(() => this.#catchUp());
    document.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.repeat || !isGameKey(event, this.element)) return;
      if (letterOf(event) === "p" && !this.round.won) this.#setPaused(!this.round.paused);
    });
  }

  /** Another tab may have played on, or opened the solver. */
  #catchUp() {
    const { setup, moves, hinted, won } = this.round;
    if (won) return;
    const saved = savedRound(setup.key);
    if (saved && (saved.spent + saved.log.length !== moves || (saved.hinted && !hinted))) {
      this.round = new Round(setup, saved);
      this.round.setAway(document.hidden);
    }
    this.#noteHint();
    this.#draw();
  }

  #noteHint() {
    if (!this.round.won) this.round.hinted ||= wasHinted(this.round.setup.key);
  }

  /** @param {Move} move */
  #play(move) {
    const { round } = this;
    this.#noteHint();
    round.play(move);
    // First, so that the winning move is announced before the result.
    this.#view.set(round.board);
    if (round.won) {
      markFinished(round.setup.key);
      this.#options.onWin(round);
    }
    this.#changed();
  }

  #undo() {
    const before = this.round.board;
    const move = this.round.undo();
    if (!move) return this.#view.say("Nothing to undo yet.");
    this.#changed();
    this.#view.say(`Took back ${describeMove(before, move)}. That counts as a move.`);
  }

  /** A hint that lasts is asked about. Restart takes back any other, so its label is warning enough. */
  #askForHint() {
    if (this.#seeking) return;
    if (this.round.hinted || !gameOf(this.round.board).hintsLast) return this.#hint();
    const cost = `${hintCost(this.round).sentence} More hints are then free.`;
    askFirst("Take a hint", cost, () => this.#hint());
  }

  async #hint() {
    const { round } = this;
    const { board, won } = round;
    // Another tab may have won while the question was open.
    if (won) return;
    this.#seeking = true;
    this.#view.hint(null);
    this.#view.say("Looking for a hint…", { quietly: true });
    try {
      const { route, word } = await findHint(board);
      // A hint for a position that has gone is neither shown nor charged for.
      if (round !== this.round || board !== round.board) return;
      // The first leaves the moves to the player, if there is a word to name.
      const move = word && !round.hinted ? null : route[0];
      markHinted(round.setup.key);
      this.#changed();
      this.#view.hint(move, word);
    } catch (error) {
      this.#view.say(`No hint: ${messageOf(error)}`);
    } finally {
      this.#seeking = false;
    }
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.round.setPaused(paused);
    this.#changed();
    announce(paused ? "Paused." : "Resumed.");
    if (paused) this.#resume.focus();
    else this.focus();
  }

  #askToRestart() {
    const played = this.round.log.length;
    if (played < MOVES_WORTH_ASKING) return this.restart();
    const cost = `The pieces go back to where they stood ${plural(played, "move")} ago.`;
    askFirst(this.#options.restartLabel, cost, () => this.restart());
  }

  #changed() {
    this.#noteHint();
    saveRound(this.round);
    this.#draw();
  }

  #draw() {
    const { round } = this;
    this.#view.set(round.board);
    this.#view.setLocked(round.paused);
    this.element.classList.toggle("paused", round.paused);
    this.#veil.hidden = !round.paused;
    this.#controls.hidden = round.won;
    this.#controls.inert = round.paused;
    setText(this.#moves, round.moves);
    setText(this.#par, round.setup.route.length);
    setText(this.#shortest, round.setup.shortest ?? "?");
    this.#starGoal.hidden = round.won;
    fill(this.#starGoal, starsInReach(round));
    const { label, sentence } = hintCost(round);
    setText(this.#hintLabel, label);
    setText(this.#hintSentence, sentence);
    this.#drawClock();
    // Not only once the clock runs: the longest think comes before the first move.
    this.#wakeLock.then((lock) => lock?.keepScreenOn(!round.won && !round.paused));
    this.#options.onChange(round);
  }

  #drawClock() {
    const { ms, won } = this.round;
    setText(this.#clock, formatTime(ms, won ? 1 : 0));
  }
}

/** What the most stars that are still to be had will take. @param {Round} round */
function starsInReach({ setup: { board, route, shortest }, stars }) {
  return starGoal({ board, par: route.length, shortest }, stars);
}
