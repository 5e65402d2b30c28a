/** The piece that the player has lifted, until it is dropped or put back. */

/** @import { Board, Move } from "../../types/wire.js" */
/** @import { Renderer } from "./renderer.js" */

import { refusal, stacks } from "../hanoi-engine.js";
import { announce } from "../lib/announce.js";
import { capitalise } from "../lib/format.js";
import { play } from "../lib/sound.js";
import { describeStack, describeTop } from "./describe.js";

/**
 * @typedef {object} SelectionView What a selection needs of the board's view.
 * @property {() => Board} board
 * @property {() => Renderer} renderer
 * @property {() => boolean} isOpen Whether moves are taken now.
 * @property {(move: Move) => void} play
 * @property {(reason: string) => void} refuse
 * @property {() => void} onChange Called when a piece is lifted or let go.
 */

export class PieceSelection {
  /** The stack whose top piece is lifted. @type {number | null} */
  held = null;

  /** @param {SelectionView} view */
  constructor(view) {
    this.view = view;
  }

  /** @param {number} stack */
  tap(stack) {
    if (this.held === null) this.lift(stack);
    else this.drop(stack);
  }

  /** @param {number} stack */
  lift(stack) {
    const { view } = this;
    if (!view.isOpen()) return;
    const board = view.board();
    if (stacks(board)[stack].length === 0) {
      view.renderer().shake(stack);
      view.refuse(`${describeStack(board, stack).replace(":", " is")}.`);
      return;
    }
    this.held = stack;
    view.renderer().lift(stack);
    view.onChange();
    play("lift");
    announce(`${capitalise(describeTop(board, stack))} lifted.`);
  }

  /** @param {number} stack */
  drop(stack) {
    const { view, held } = this;
    if (held === null) return;
    if (held === stack) return this.putBack();
    const reason = refusal(view.board(), [held, stack]);
    if (reason) {
      view.renderer().shake(stack);
      view.refuse(reason);
    } else view.play([held, stack]);
    // Still lifted if it was refused, here or by the page.
    this.letGo();
  }

  putBack() {
    if (this.held === null) return;
    play("drop");
    announce("Put back.");
    this.letGo();
  }

  /**
   * @param {boolean} [moving] Whether the piece is about to be sent elsewhere.
   */
  letGo(moving = false) {
    if (this.held === null) return;
    if (!moving) this.view.renderer().settle(this.held);
    this.held = null;
    this.view.onChange();
  }
}
