/** The one board: any game, large or small, played or watched. Its page owns the position. */

/** @import { Board, Move } from "../../types/wire.js" */
/** @import { Mark } from "./renderer.js" */

import { gameOf } from "../games/games.js";
import { applyMove, isWon, stacks } from "../hanoi-engine.js";
import { announce } from "../lib/announce.js";
import { el, fill, setText } from "../lib/dom.js";
import { capitalise } from "../lib/format.js";
import { play } from "../lib/sound.js";
import { celebrate } from "./celebrate.js";
import { describeBoard, describeMove, describeStack, typedBoard } from "./describe.js";
import { listenToKeys, listenToPointers } from "./input.js";
import { PieceSelection } from "./piece-selection.js";
import { Renderer } from "./renderer.js";

/**
 * @typedef {object} BoardOptions
 * @property {Board} board
 * @property {string} label
 * @property {boolean} [small]
 * @property {boolean} [faceDown] Keeps secret pieces out of the page.
 * @property {(move: Move) => void} [onMove] Makes the board playable. Given legal moves only.
 * @property {() => void} [onUndo]
 * @property {() => void} [onHint]
 */

/** @param {BoardOptions} options */
export function createBoard(options) {
  return new BoardView(options);
}

export class BoardView {
  #board;
  #label;
  #small;
  #faceDown;
  #won = false;
  #locked = false;
  #renderer;
  #stage = el("div", { class: "board-stage" });
  #caption = el("p", { class: "board-caption" });
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {PieceSelection | null} */
  #selection = null;
  /** The player's own move, from when it is made until the page shows it. @type {Move | null} */
  #made = null;
  #stopListening = () => {};

  /** @param {BoardOptions} options */
  constructor({ board, label, small = false, faceDown = false, onMove, onUndo, onHint }) {
    this.#board = board;
    this.#label = label;
    this.#small = small;
    this.#faceDown = faceDown;
    this.#renderer = new Renderer(board, small);
    const props = { class: small ? "board mini" : "board", role: onMove ? "group" : "img" };
    this.element = el("div", { ...props, "aria-label": label }, this.#stage);
    if (onMove) this.#takeInput(onMove, { onUndo, onHint });
    this.#mount();
    this.#refresh();
  }

  /** @param {Board} board Any position of any puzzle. */
  set(board) {
    const before = this.#board;
    if (board === before || typedBoard(board) === typedBoard(before)) return;
    const made = this.#made && leadsTo(before, this.#made, board) ? this.#made : null;
    this.#made = null;
    this.#selection?.letGo(made !== null);
    this.#clearAdvice();
    this.#board = board;
    if (piecesOf(board) === piecesOf(before)) this.#renderer.rearrange(board);
    else {
      this.#renderer = new Renderer(board, this.#small);
      this.#mount();
    }
    this.#refresh();
    if (made) this.#report(before, made);
  }

  /** @param {Move | null} move */
  hint(move) {
    if (this.element.dataset.hint === move?.join()) return;
    this.#clearAdvice();
    if (!move) return;
    this.#selection?.letGo();
    this.element.dataset.hint = move.join();
    this.#renderer.drawArrows([{ move, tone: "hint" }]);
    this.#renderer.flag("hinted", (stack) => move.includes(stack));
    this.say(`Hint: move ${describeMove(this.#board, move)}.`);
  }

  /** @param {readonly Mark[]} marks */
  mark(marks) {
    this.#renderer.drawArrows(marks);
  }

  /** @param {boolean} faceDown */
  setFaceDown(faceDown) {
    if (faceDown === this.#faceDown) return;
    this.#faceDown = faceDown;
    this.#showFaces();
    this.#refresh();
  }

  /** @param {boolean} locked */
  setLocked(locked) {
    if (locked === this.#locked) return;
    this.#locked = locked;
    this.#selection?.letGo();
    this.#refresh();
  }

  /**
   * @param {string} text
   * @param {{quietly?: boolean}} [options] Quietly, it is shown but not announced.
   */
  say(text, { quietly = false } = {}) {
    this.#caption.classList.remove("refused");
    setText(this.#caption, text);
    if (text && !quietly) announce(text);
  }

  focus() {
    this.#buttons[0]?.focus({ preventScroll: true });
  }

  destroy() {
    this.#stopListening();
  }

  get #isOpen() {
    return !this.#locked && !this.#won;
  }

  get #hidesPieces() {
    return this.#faceDown && gameOf(this.#board).hasSecretPieces;
  }

  /**
   * @param {(move: Move) => void} onMove
   * @param {Pick<BoardOptions, "onUndo" | "onHint">} actions
   */
  #takeInput(onMove, actions) {
    const selection = new PieceSelection({
      board: () => this.#board,
      renderer: () => this.#renderer,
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
          button.ariaPressed = String(stack === selection.held);
        }
      },
    });
    this.#selection = selection;
    this.element.append(this.#caption);
    listenToPointers(this.#stage, selection);
    this.#stopListening = listenToKeys(this.element, selection, actions);
  }

  #mount() {
    const { height, columns } = this.#renderer.geometry;
    this.element.dataset.game = gameOf(this.#board).id;
    this.#stage.style.setProperty("--ratio", String(100 / height));
    const props = { type: "button", class: "board-stack", "aria-pressed": false };
    const length = this.#selection ? columns : 0;
    const focused = this.#buttons.some((button) => button === document.activeElement);
    this.#buttons = Array.from({ length }, (_, n) => el("button", { ...props, "data-stack": n }));
    const buttons = length > 0 && el("div", { class: "board-stacks" }, this.#buttons);
    fill(this.#stage, this.#renderer.element, buttons);
    this.#showFaces();
    if (focused) this.focus();
  }

  #showFaces() {
    this.#renderer.showFaces(this.#hidesPieces);
    this.element.classList.toggle("face-down", this.#hidesPieces);
  }

  #refresh() {
    const { element } = this;
    const board = this.#board;
    const hidden = this.#hidesPieces;
    this.#won = isWon(board);
    const typed = typedBoard(board);
    element.dataset.position = hidden ? typed.replace(/[A-Z]/g, "?") : typed;
    element.classList.toggle("won", this.#won);
    const lit = gameOf(board).completeStacks(board);
    this.#renderer.flag("lit", (stack) => !hidden && lit[stack]);
    if (!this.#selection) element.ariaLabel = `${this.#label}. ${describeBoard(board, hidden)}`;
    else element.classList.toggle("open", this.#isOpen);
    for (const [stack, button] of this.#buttons.entries()) {
      button.ariaLabel = describeStack(board, stack, hidden);
      button.ariaDisabled = String(!this.#isOpen);
    }
  }

  #clearAdvice() {
    delete this.element.dataset.hint;
    this.#renderer.drawArrows([]);
    this.#renderer.flag("hinted", () => false);
    this.say("");
  }

  /**
   * @param {Board} before
   * @param {Move} move
   */
  #report(before, move) {
    const word = gameOf(this.#board).spelledWords(this.#board)[move[1]];
    announce(`${capitalise(describeMove(before, move))}${word ? `, spelling ${word}` : ""}.`);
    if (this.#won) play("win");
    else play(word ? "word" : "drop");
    if (this.#won) celebrate(this.#stage);
  }
}

/**
 * The same for any two positions of one puzzle.
 * @param {Board} board
 */
function piecesOf(board) {
  return stacks(board).flat().sort().join("");
}

/**
 * @param {Board} before
 * @param {Move} move
 * @param {Board} after
 */
function leadsTo(before, move, after) {
  return typedBoard(applyMove(before, move)) === typedBoard(after);
}
