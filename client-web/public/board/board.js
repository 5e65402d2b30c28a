/** A picture of a board: any game, large or small. Its page owns the position. */

/** @import { Board } from "../types/wire.js" */
/** @import { Sight } from "./describe.js" */
/** @import { Mark } from "./renderer.js" */

import { gameOf } from "../games/games.js";
import { isWon, stacks } from "../hanoi-engine.js";
import { el } from "../lib/dom.js";
import { describeBoard, facesOf, typedBoard } from "./describe.js";
import { Renderer } from "./renderer.js";

/**
 * @typedef {object} BoardOptions
 * @property {Board} board
 * @property {string} label
 * @property {boolean} [small]
 * @property {boolean} [faceDown] Keeps secret pieces out of the page.
 */

/** @param {BoardOptions} options */
export function createBoard(options) {
  return new BoardView(options);
}

export class BoardView {
  /** @protected */
  board;
  /** @protected */
  renderer;
  /** @protected */
  stage = el("div", { class: "board-stage" });
  /** @protected */
  won = false;
  #label;
  #small;
  #faceDown;

  /** @param {BoardOptions} options */
  constructor({ board, label, small = false, faceDown = false }) {
    this.board = board;
    this.#label = label;
    this.#small = small;
    this.#faceDown = faceDown;
    this.renderer = new Renderer(board, small);
    this.element = el("div", { class: small ? "board mini" : "board", role: "img" }, this.stage);
    this.#mount();
    this.#refresh();
  }

  /** @param {Board} board Any position of any puzzle. */
  set(board) {
    if (this.shows(board)) return;
    const before = this.board;
    this.board = board;
    if (piecesOf(board) === piecesOf(before)) this.renderer.rearrange(board);
    else {
      this.renderer = new Renderer(board, this.#small);
      this.#mount();
    }
    this.#refresh();
  }

  /** @param {readonly Mark[]} marks */
  mark(marks) {
    this.renderer.drawArrows(marks);
  }

  /** @param {boolean} faceDown */
  setFaceDown(faceDown) {
    if (faceDown === this.#faceDown) return;
    this.#faceDown = faceDown;
    this.#refresh();
  }

  /** @protected @param {Board} board */
  shows(board) {
    return board === this.board || typedBoard(board) === typedBoard(this.board);
  }

  /** @protected @returns {Sight} */
  get sight() {
    return this.#faceDown && gameOf(this.board).hasSecretPieces ? "face down" : "onlooker";
  }

  #mount() {
    this.element.dataset.game = gameOf(this.board).id;
    this.stage.style.setProperty("--ratio", String(100 / this.renderer.geometry.height));
    this.stage.replaceChildren(this.renderer.element);
  }

  #refresh() {
    const { element, board, sight } = this;
    const hidden = sight === "face down";
    this.renderer.showFaces(facesOf(board, sight));
    element.classList.toggle("face-down", hidden);
    this.won = isWon(board);
    const typed = typedBoard(board);
    element.dataset.position = hidden ? typed.replace(/[A-Z]/g, "?") : typed;
    element.classList.toggle("won", this.won);
    const lit = gameOf(board).completeStacks(board);
    this.renderer.flag("lit", (stack) => !hidden && lit[stack]);
    // On a board that is played, each stack's button says what it holds.
    if (sight !== "own") element.ariaLabel = `${this.#label}. ${describeBoard(board, sight)}`;
  }
}

/**
 * The same for any two positions of one puzzle.
 * @param {Board} board
 */
function piecesOf(board) {
  return stacks(board).flat().sort().join("");
}
