/** Draws a position and moves pieces between positions. It knows no rule and takes no input. */

/** @import { Board, Move } from "../types/wire.js" */
/** @typedef {{value: number | string, node: HTMLElement, x: number, y: number, flight?: Animation}} Piece */
/** @typedef {{move: Move, tone: "good" | "bad" | "plain" | "hint"}} Mark */

import { gameOf } from "../games/games.js";
import { capacity, stacks } from "../hanoi-engine.js";
import { el, setText, svg, wantsLessMotion } from "../lib/dom.js";
import { stackName } from "./describe.js";

const BENCH = 9;
/** A crowd of small boards shares this many flights; pieces beyond them simply appear in place. */
const SMALL_FLIGHTS = 5;
/** @type {number[]} */
let smallFlightEnds = [];

export class Renderer {
  /** Bottom first. @type {Piece[][]} */
  #stacks;
  #small;
  #arrows;

  /**
   * @param {Board} board
   * @param {boolean} small
   */
  constructor(board, small) {
    this.#small = small;
    this.geometry = geometryOf(board);
    const { height, pitch, vessel, x } = this.geometry;
    this.vessels = stacks(board).map((_, index) => {
      const plate = el("span", { class: "board-plate" }, stackName(board, index));
      const node = el("div", { class: "board-vessel" }, el("i", { class: "board-glass" }), plate);
      node.style.left = `${x(index)}%`;
      return node;
    });
    this.#stacks = stacks(board).map((values, stack) =>
      values.toReversed().map((value, level) => this.#createPiece(value, stack, level)),
    );
    this.#arrows = svg("svg", { class: "board-arrows", viewBox: `0 0 100 ${height}` });
    const pieces = this.#stacks.flat().map((piece) => piece.node);
    const props = { class: "board-picture", "aria-hidden": true, translate: "no" };
    this.element = el("div", props, this.#goalOutline(board), this.vessels, pieces, this.#arrows);
    this.element.style.setProperty("--pitch", `${pitch}cqw`);
    this.element.style.setProperty("--vessel", `${vessel}cqw`);
  }

  /**
   * Leaves each stack's unchanged bottom alone, and sends the other pieces to their new places.
   * @param {Board} board A position of the same pieces.
   */
  rearrange(board) {
    const wanted = stacks(board).map((values) => values.toReversed());
    const loose = this.#stacks.flatMap((pieces, stack) => {
      const kept = pieces.findIndex((piece, level) => piece.value !== wanted[stack][level]);
      return kept < 0 ? [] : pieces.splice(kept);
    });
    for (const [stack, pieces] of this.#stacks.entries()) {
      for (const value of wanted[stack].slice(pieces.length)) {
        const found = loose.findIndex((piece) => piece.value === value);
        pieces.push(...loose.splice(found, 1));
        this.settle(stack);
      }
    }
  }

  /** @param {string[][]} faces What is written on each piece, by stack and top first. */
  showFaces(faces) {
    for (const [stack, pieces] of this.#stacks.entries()) {
      for (const [level, { node }] of pieces.entries()) {
        const face = faces[stack][pieces.length - 1 - level];
        setText(node, face);
        node.classList.toggle("vowel", /[AEIOU]/.test(face));
      }
    }
  }

  /**
   * Gives a class to some vessels, and takes it from the rest.
   * @param {string} name
   * @param {(stack: number) => boolean} applies
   */
  flag(name, applies) {
    for (const [stack, node] of this.vessels.entries()) node.classList.toggle(name, applies(stack));
  }

  /** @param {number} stack */
  lift(stack) {
    const { x, sky } = this.geometry;
    const piece = this.#top(stack);
    piece.node.classList.add("held");
    this.#fly(piece, [[x(stack), sky]], 110);
  }

  /**
   * @param {number} stack
   * @param {number} x
   * @param {number} y
   */
  carry(stack, x, y) {
    this.#place(this.#top(stack), x, y);
  }

  /**
   * Brings a stack's top piece home: up out of its glass, across, and down.
   * @param {number} stack
   */
  settle(stack) {
    const piece = this.#top(stack);
    const { sky } = this.geometry;
    const [x, y] = [this.geometry.x(stack), this.geometry.y(this.#stacks[stack].length - 1)];
    const inHand = piece.node.classList.contains("held");
    piece.node.classList.remove("held");
    /** @type {[number, number][]} */
    const path = [];
    if (piece.x !== x && !inHand) path.push([piece.x, sky]);
    if (piece.x !== x) path.push([x, inHand ? Math.min(piece.y, y) : sky]);
    this.#fly(piece, [...path, [x, y]], 130 + 80 * path.length);
  }

  /** @param {number} stack */
  shake(stack) {
    if (wantsLessMotion()) return;
    const angles = ["0deg", "-2.5deg", "2deg", "-1deg", "0deg"];
    this.vessels[stack].firstElementChild?.animate({ rotate: angles }, 280);
  }

  /** @param {readonly Mark[]} marks */
  drawArrows(marks) {
    if (marks.length === 0 && !this.#arrows.hasChildNodes()) return;
    const { x, rim } = this.geometry;
    const arrows = marks.map(({ move: [from, to], tone }, index) => {
      // Arrows that share a stack stand side by side, at different heights.
      const aside = (index - (marks.length - 1) / 2) * 4;
      const [start, end] = [x(from) + aside, x(to) + aside];
      const [foot, crest] = [rim - 2, Math.max(1.5, rim - 11) + index * 2.5];
      const turn = Math.sign(end - start) * 4;
      const d = `M${start} ${foot}V${crest + 4}q0-4 ${turn}-4H${end - turn}q${turn} 0 ${turn} 4V${foot}`;
      const head = `M${end - 2.2} ${foot - 2.2}l2.2 2.4 2.2-2.4`;
      return svg("g", { class: tone }, svg("path", { d }), svg("path", { d: head }));
    });
    this.#arrows.replaceChildren(...arrows);
  }

  /** The finished tower, drawn faintly where it has to be built. @param {Board} board */
  #goalOutline(board) {
    const goal = gameOf(board).goalStack;
    if (goal === null) return null;
    const { height, pitch, width, x, y } = this.geometry;
    const count = capacity(board);
    const outlines = Array.from({ length: count }, (_, level) => {
      const size = { width: width(count - level) - 0.6, height: pitch - 0.9 };
      const corner = { x: x(goal) - size.width / 2, y: y(level) - pitch / 2 + 0.3 };
      return svg("rect", { ...size, ...corner, rx: pitch * 0.42 });
    });
    return svg("svg", { class: "board-goal", viewBox: `0 0 100 ${height}` }, outlines);
  }

  /** @param {number} stack */
  #top(stack) {
    return this.#stacks[stack][this.#stacks[stack].length - 1];
  }

  /**
   * @param {number | string} value
   * @param {number} stack
   * @param {number} level
   * @returns {Piece}
   */
  #createPiece(value, stack, level) {
    const node = el("span", { class: "board-piece" });
    node.style.setProperty("--width", `${this.geometry.width(value)}cqw`);
    if (typeof value === "number") node.style.setProperty("--potion", `var(--potion-${value})`);
    const piece = { value, node, x: 0, y: 0 };
    this.#place(piece, this.geometry.x(stack), this.geometry.y(level));
    return piece;
  }

  /**
   * The piece is at the path's end at once. The flight is only for the eye, and the next one
   * cuts it short, so no input ever waits for it.
   * @param {Piece} piece
   * @param {[number, number][]} path
   * @param {number} duration
   */
  #fly(piece, path, duration) {
    const [start, end] = [[piece.x, piece.y], path[path.length - 1]];
    this.#place(piece, ...end);
    if (wantsLessMotion() || (this.#small && !bookSmallFlight(duration))) return;
    const [left, top] = this.#small ? end : [0, 0];
    const frames = [start, ...path].map(([x, y]) => ({
      translate: `${x - left}cqw ${y - top}cqw`,
      easing: "cubic-bezier(0.35, 0.1, 0.45, 1)",
    }));
    piece.flight = piece.node.animate(frames, duration);
  }

  /**
   * A small board uses margins: in a crowd, a transform on every piece would slow each frame.
   * @param {Piece} piece
   * @param {number} x
   * @param {number} y
   */
  #place(piece, x, y) {
    piece.flight?.cancel();
    piece.x = x;
    piece.y = y;
    if (this.#small) piece.node.style.margin = `${y}cqw 0 0 ${x}cqw`;
    else piece.node.style.translate = `${x}cqw ${y}cqw`;
  }
}

/** @param {number} duration */
function bookSmallFlight(duration) {
  const now = performance.now();
  smallFlightEnds = smallFlightEnds.filter((end) => end > now);
  // Refused flights count too, so that a busy crowd has none at all.
  return smallFlightEnds.push(now + duration) <= SMALL_FLIGHTS;
}

/**
 * Where things stand on a board. The unit is a hundredth of its width, from its top left.
 * @param {Board} board
 */
function geometryOf(board) {
  const columns = stacks(board).length;
  const shape = gameOf(board).shape(capacity(board));
  const floor = shape.height - BENCH;
  const rim = floor - shape.vessel;
  return {
    ...shape,
    columns,
    rim,
    /** The height at which a piece clears the glass. */
    sky: rim - shape.pitch / 2 - 1,
    /** @param {number} stack */
    x: (stack) => 2 + ((stack + 0.5) * 96) / columns,
    /** @param {number} level From 0 at the bottom. */
    y: (level) => floor - shape.sump - (level + 0.5) * shape.pitch,
    /** @param {number} x */
    stackAt: (x) => Math.min(columns - 1, Math.max(0, Math.floor(((x - 2) * columns) / 96))),
  };
}
