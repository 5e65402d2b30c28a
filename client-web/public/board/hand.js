/** The player's hand: it lifts a piece, and then drops it or puts it back. */

/** @import { Board, Move } from "../../types/wire.js" */
/** @import { Scene } from "./scene.js" */

import { refusal, stacks } from "../hanoi-engine.js";
import { announce } from "../lib/announce.js";
import { capitalise } from "../lib/format.js";
import { describeStack, describeTop } from "./describe.js";

/**
 * @typedef {object} Table What the hand plays on.
 * @property {() => Board} board
 * @property {() => Scene} scene
 * @property {() => boolean} isOpen Whether moves are taken now.
 * @property {(move: Move) => void} play
 * @property {(reason: string) => void} refuse
 * @property {() => void} onGrip Called when a piece is lifted or let go.
 */

export class Hand {
  /** The stack whose top piece is lifted. @type {number | null} */
  held = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {number} stack */
  tap(stack) {
    if (this.held === null) this.lift(stack);
    else this.drop(stack);
  }

  /** @param {number} stack */
  lift(stack) {
    const { table } = this;
    if (!table.isOpen()) return;
    const board = table.board();
    if (stacks(board)[stack].length === 0) {
      table.scene().shake(stack);
      table.refuse(`${describeStack(board, stack).replace(":", " is")}.`);
      return;
    }
    this.held = stack;
    table.scene().lift(stack);
    table.onGrip();
    announce(`${capitalise(describeTop(board, stack))} lifted.`);
  }

  /** @param {number} stack */
  drop(stack) {
    const { table, held } = this;
    if (held === null) return;
    if (held === stack) return this.putBack();
    const reason = refusal(table.board(), [held, stack]);
    if (reason) {
      table.scene().shake(stack);
      table.refuse(reason);
    } else table.play([held, stack]);
    // Still in hand if it was refused, here or by the page.
    this.letGo();
  }

  putBack() {
    if (this.held !== null) announce("Put back.");
    this.letGo();
  }

  /**
   * @param {boolean} [moving] Whether the piece is about to be sent elsewhere.
   */
  letGo(moving = false) {
    if (this.held === null) return;
    if (!moving) this.table.scene().settle(this.held);
    this.held = null;
    this.table.onGrip();
  }
}
