/** A board that takes moves, and speaks of them. Its page still owns the position. */

/** @import { Board, Move } from "../types/wire.js" */
/** @import { Sight } from "./describe.js" */

import { gameOf } from "../games/games.js";
import { applyMove } from "../hanoi-engine.js";
import { announce } from "../lib/announce.js";
import { el, setText } from "../lib/dom.js";
import { capitalise, verbatim } from "../lib/format.js";
import { play } from "../lib/sound.js";
import { celebrate } from "../lib/widgets.js";
import { BoardView } from "./board.js";
import { describeMove, describeStack, typedBoard } from "./describe.js";
import { listenToKeys, listenToPointers, PieceSelection } from "./input.js";

/**
 * @typedef {object} PlayOptions
 * @property {Board} board
 * @property {string} label
 * @property {(move: Move) => void} onMove Given legal moves only.
 * @property {() => void} [onUndo]
 * @property {() => void} [onHint]
 */

export class PlayableBoard extends BoardView {
  #locked = false;
  #said = "";
  #caption = el("p", { class: "board-caption" });
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {PieceSelection} */
  #selection;
  /** The player's own move, from when it is made until the page shows it. @type {Move | null} */
  #made = null;
  #stopListening;

  /** @param {PlayOptions} options */
  constructor({ board, label, onMove, ...actions }) {
    super({ board, label });
    this.#selection = new PieceSelection({
      board: () => this.board,
      renderer: () => this.renderer,
      isOpen: () => this.#isOpen,
      play: (move) => {
        this.#made = move;
        onMove(move);
      },
      refuse: (reason) => {
        this.say(reason);
        this.#caption.classList.add("refused");
      },
      onChange: () => {
        for (const [stack, button] of this.#buttons.entries()) {
          button.ariaPressed = String(stack === this.#selection.held);
        }
      },
    });
    this.element.role = "group";
    this.element.ariaLabel = label;
    this.element.append(this.#caption);
    listenToPointers(this.stage, this.#selection);
    this.#stopListening = listenToKeys(this.element, this.#selection, actions);
    this.#addButtons();
    this.#refresh();
  }

  /** @override @param {Board} board Any position of any puzzle. */
  set(board) {
    if (this.shows(board)) return;
    const { board: before, renderer } = this;
    const made = this.#made && leadsTo(before, this.#made, board) ? this.#made : null;
    const focused = this.stage.contains(document.activeElement);
    this.#made = null;
    this.#selection.letGo(made !== null);
    this.#clearAdvice();
    super.set(board);
    if (this.renderer !== renderer) {
      this.#addButtons();
      if (focused) this.focus();
    }
    this.#refresh();
    if (made) this.#report(before, made);
  }

  /**
   * Shows a move, a word to aim for, or both, until the position changes. With neither, it clears.
   * @param {Move | null} move
   * @param {string | null} [word]
   */
  hint(move, word) {
    if (!move && !word && !this.element.dataset.hint) return;
    const aim = word && `aim for ${verbatim(word)}`;
    const advice = [move && `move ${describeMove(this.board, move)}`, aim];
    const text = `Hint: ${advice.filter(Boolean).join(", and ")}.`;
    if (this.#said === text) return;
    this.#clearAdvice();
    if (move) {
      this.#selection.letGo();
      this.element.dataset.hint = move.join();
      this.renderer.drawArrows([{ move, tone: "hint" }]);
      this.renderer.flag("hinted", (stack) => move.includes(stack));
      this.say(text);
    } else if (word) {
      this.element.dataset.hint = word;
      this.say(`${text} Ask again for the move.`);
    }
  }

  /** @param {boolean} locked */
  setLocked(locked) {
    if (locked === this.#locked) return;
    this.#locked = locked;
    this.#selection.letGo();
    this.#refresh();
  }

  /**
   * @param {string} text
   * @param {{quietly?: boolean}} [options] Quietly, it is shown but not announced.
   */
  say(text, { quietly = false } = {}) {
    this.#caption.classList.remove("refused");
    this.#said = text;
    setText(this.#caption, text);
    if (text && !quietly) announce(text);
  }

  focus() {
    this.#buttons[0]?.focus({ preventScroll: true });
  }

  destroy() {
    this.#stopListening();
  }

  /** @override @protected @returns {Sight} */
  get sight() {
    return "own";
  }

  get #isOpen() {
    return !this.#locked && !this.won;
  }

  #addButtons() {
    const props = { type: "button", class: "board-stack", "aria-pressed": false };
    const length = this.renderer.geometry.columns;
    this.#buttons = Array.from({ length }, (_, n) => el("button", { ...props, "data-stack": n }));
    this.stage.append(el("div", { class: "board-stacks" }, this.#buttons));
  }

  #refresh() {
    this.element.classList.toggle("open", this.#isOpen);
    // The position alone does not tell a script which word list judges it.
    this.element.dataset.json = JSON.stringify(this.board);
    for (const [stack, button] of this.#buttons.entries()) {
      button.ariaLabel = describeStack(this.board, stack);
      button.ariaDisabled = String(!this.#isOpen);
    }
  }

  #clearAdvice() {
    delete this.element.dataset.hint;
    this.renderer.drawArrows([]);
    this.renderer.flag("hinted", () => false);
    this.say("");
  }

  /**
   * @param {Board} before
   * @param {Move} move
   */
  #report(before, move) {
    const game = gameOf(this.board);
    const word = game.spelledWords(this.board)[move[1]];
    const remark = game.remarkOn(this.board, move[1]);
    const spelling = word ? `, spelling ${verbatim(word)}` : "";
    this.say(remark, { quietly: true });
    announce(`${capitalise(describeMove(before, move))}${spelling}. ${remark}`.trim());
    if (this.won) play("win");
    else play(word ? "word" : "drop");
    if (this.won) celebrate(this.stage);
  }
}

/**
 * @param {Board} before
 * @param {Move} move
 * @param {Board} after
 */
function leadsTo(before, move, after) {
  return typedBoard(applyMove(before, move)) === typedBoard(after);
}
