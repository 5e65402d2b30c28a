/** A board that plays a route, with its controls and a line on the move to come. */

/** @import { Board, Move } from "../types/wire.js" */

import { createBoard } from "../board/board.js";
import { describeMove } from "../board/describe.js";
import { replay } from "../hanoi-engine.js";
import { announce } from "../lib/announce.js";
import { el, setText } from "../lib/dom.js";
import { capitalise } from "../lib/format.js";
import { createPlaybackControls } from "../playback/playback-controls.js";

/**
 * @param {Board} first The position shown until a route is loaded.
 * @param {(step: number) => void} [onStep] Told how many moves have been played.
 */
export function createRouteViewer(first, onStep) {
  let positions = [first];
  /** @type {Move[]} */
  let moves = [];
  let shown = -1;
  const view = createBoard({ board: first, label: "Position" });
  const caption = el("p", { class: "board-caption" });

  const controls = createPlaybackControls((step, { playing }) => {
    if (step === shown) return;
    if (!playing && shown >= 0 && step > 0) {
      announce(`Move ${step}: ${describeMove(positions[step - 1], moves[step - 1])}.`);
    }
    shown = step;
    const next = moves.at(step);
    view.set(positions[step]);
    view.mark(next ? [{ move: next, tone: "hint" }] : []);
    setText(
      caption,
      next ? `${capitalise(describeMove(positions[step], next))} is next.` : "Solved.",
    );
    onStep?.(step);
  });

  return {
    element: el("div", { class: "route-player" }, view.element, caption, controls.element),
    goTo: controls.goTo,
    pause: controls.pause,
    /**
     * @param {Board} board
     * @param {Move[]} route
     */
    load(board, route) {
      positions = replay(board, route);
      moves = route;
      shown = -1;
      controls.loadRoute(route.length);
    },
  };
}
