/** Turns taps, drags and keys into lifts and drops. */

/** @import { Board, Move } from "../types/wire.js" */
/** @import { Renderer } from "./renderer.js" */

import { refusal, stacks } from "../hanoi-engine.js";
import { announce } from "../lib/announce.js";
import { capitalise } from "../lib/format.js";
import { profile } from "../lib/profile.js";
import { play } from "../lib/sound.js";
import { describeStack, describeTop } from "./describe.js";

/** A lifted piece starts to follow the pointer this far from where it was pressed. */
const FOLLOW_PX = 8;
/** How far a hurried tap may slide. Further is a drag. */
const SLIDE_PX = 60;
/** On a small board it is less: this part of its width, which is under half of any stack's. */
const SLIDE_PART = 0.09;
/** A tap slides one way. A press that turns back by this much is a drag, however short. */
const TURN_PX = 16;
/** How far outside the board, in hundredths of its width, a piece can still be dropped. */
const MARGIN = 15;
/** A click this soon after a pointer's release is its echo. Screen readers click without one. */
const ECHO_MS = 700;

/**
 * @typedef {object} SelectionView What a selection needs of the board's view.
 * @property {() => Board} board
 * @property {() => Renderer} renderer
 * @property {() => boolean} isOpen Whether moves are taken now.
 * @property {(move: Move) => void} play
 * @property {(reason: string) => void} refuse
 * @property {() => void} onChange Called when a piece is lifted or let go.
 */

/** The piece that the player has lifted, until it is dropped or put back. */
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
    this.view.renderer().flag("target", () => false);
    if (!moving) this.view.renderer().settle(this.held);
    this.held = null;
    this.view.onChange();
  }
}

/**
 * @typedef {object} Press A pointer that is down on a stack. It is a tap until it proves a drag.
 * @property {PointerEvent} down
 * @property {number} stack
 * @property {number | null} held What it left in hand. If a key changes that, the press is over.
 * @property {boolean} lifted Whether the hand was empty before it.
 * @property {number} furthest How far it has been from where it began, in pixels.
 * @property {boolean} dragged
 */

/**
 * @param {HTMLElement} surface
 * @param {PieceSelection} selection
 */
export function listenToPointers(surface, selection) {
  /** @type {Press | null} */
  let press = null;
  let releasedAt = -Infinity;

  /** @param {PointerEvent} event */
  function locate({ clientX, clientY }) {
    const { left, top, width } = surface.getBoundingClientRect();
    const { height, stackAt } = selection.view.renderer().geometry;
    const [x, y] = [((clientX - left) * 100) / width, ((clientY - top) * 100) / width];
    const inside = x > -MARGIN && x < 100 + MARGIN && y > -MARGIN && y < height + MARGIN;
    // Kept on the board, since a piece carried beyond it would make the page scroll.
    return { x: clamp(x, 7, 93), y: clamp(y, 0, height), stack: inside ? stackAt(x) : null };
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (press?.down.pointerId !== event.pointerId || selection.held !== press.held) return;
    const { clientX, clientY } = press.down;
    const distance = Math.hypot(event.clientX - clientX, event.clientY - clientY);
    press.furthest = Math.max(press.furthest, distance);
    const slide = Math.min(SLIDE_PX, SLIDE_PART * surface.clientWidth);
    press.dragged ||= distance > slide || press.furthest - distance > TURN_PX;
    if (press.dragged && press.held !== null && press.held !== press.stack) {
      // A drag moves the piece that it began on, whatever a tap had lifted before.
      selection.letGo();
      selection.lift(press.stack);
      press.held = selection.held;
    }
    if (press.held !== press.stack || press.furthest <= FOLLOW_PX) return;
    const { x, y, stack } = locate(event);
    const target = press.dragged && stack !== press.stack ? stack : null;
    const renderer = selection.view.renderer();
    // Above a finger, which would hide it.
    renderer.carry(press.stack, x, event.pointerType === "touch" ? y - renderer.geometry.pitch : y);
    renderer.flag("target", (other) => other === target);
  }

  /** @param {number | null} target Where the press ends, or null to call it off. */
  function release(target) {
    if (!press) return;
    const { held, lifted, furthest, dragged } = press;
    press = null;
    if (held === null || held !== selection.held) return;
    if (target === null) selection.putBack();
    else if (dragged || !lifted) selection.drop(target);
    else if (furthest > FOLLOW_PX) selection.view.renderer().lift(held);
  }

  surface.addEventListener("pointerdown", (down) => {
    const stack = stackOf(down);
    if (stack === null || down.button !== 0 || !selection.view.isOpen()) return;
    // A stray finger must not end a drag.
    if (press?.dragged && !down.isPrimary) return;
    // Two quick thumbs overlap: the second one's touch completes the first one's tap.
    if (press) release(press.dragged ? null : press.stack);
    const lifted = selection.held === null;
    if (lifted) selection.lift(stack);
    press = { down, stack, held: selection.held, lifted, furthest: 0, dragged: false };
    surface.setPointerCapture(down.pointerId);
  });

  surface.addEventListener("pointermove", follow);

  surface.addEventListener("pointerup", (event) => {
    releasedAt = event.timeStamp;
    if (press?.down.pointerId !== event.pointerId) return;
    follow(event);
    release(press.dragged ? locate(event).stack : press.stack);
  });

  // A menu that opens in the middle of a drag takes the pointer without cancelling it.
  for (const type of /** @type {const} */ (["pointercancel", "lostpointercapture"])) {
    surface.addEventListener(type, (event) => {
      if (press?.down.pointerId === event.pointerId) release(null);
    });
  }

  surface.addEventListener("keydown", () => {
    releasedAt = -Infinity;
  });

  surface.addEventListener("click", (event) => {
    const stack = stackOf(event);
    if (stack !== null && event.timeStamp - releasedAt > ECHO_MS) selection.tap(stack);
  });
}

/**
 * @param {HTMLElement} element The board.
 * @param {PieceSelection} selection
 * @param {{onUndo?: () => void, onHint?: () => void}} actions
 * @returns {() => void} Stops listening.
 */
export function listenToKeys(element, selection, { onUndo, onHint }) {
  /** @param {KeyboardEvent} event */
  function actionFor(event) {
    const letter = letterOf(event);
    if (event.ctrlKey || event.metaKey) return letter === "z" && !event.shiftKey ? onUndo : null;
    if (event.key === "Escape") return selection.held === null ? null : () => selection.putBack();
    if (letter === "u") return onUndo;
    if (letter === "h") return onHint;
    // By the key's place rather than its character, which on AZERTY would need Shift.
    const stack = Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]) - 1;
    const exists = stack >= 0 && stack < selection.view.renderer().geometry.columns;
    return exists ? () => selection.tap(stack) : null;
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!isGameKey(event, element)) return;
    if (moveFocus(event) || !selection.view.isOpen()) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  }

  document.addEventListener("keydown", onKey);
  return () => document.removeEventListener("keydown", onKey);
}

/**
 * Whether a key is meant for the game in an element, rather than for a field or a dialog.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} element
 */
export function isGameKey({ target, altKey, defaultPrevented }, element) {
  if (altKey || defaultPrevented || !(target instanceof Element)) return false;
  if (element.offsetParent === null) return false;
  if (element.contains(target)) return true;
  const typing = target.closest('input:not([type="radio"], [type="checkbox"]), select, textarea');
  return !typing && !document.querySelector("dialog[open]") && profile.read().shortcuts;
}

/**
 * The letter on the key, or on a keyboard of another script the Latin one in its place.
 * @param {KeyboardEvent} event
 */
export function letterOf({ key, code }) {
  return (/^[a-z]$/i.test(key) ? key : code.replace(/^Key/, "")).toLowerCase();
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const { key, target } = event;
  if (!(target instanceof HTMLElement) || stackOf(event) === null) return false;
  if (key !== "ArrowLeft" && key !== "ArrowRight") return false;
  const next = key === "ArrowLeft" ? target.previousElementSibling : target.nextElementSibling;
  if (next instanceof HTMLElement) next.focus();
  event.preventDefault();
  return true;
}

/** @param {Event} event */
function stackOf({ target }) {
  const index = target instanceof HTMLElement ? target.dataset.stack : undefined;
  return index === undefined ? null : Number(index);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
