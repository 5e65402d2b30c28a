/** Where things stand on a board. The unit is a hundredth of its width, from its top left. */

/** @import { Board } from "../../types/wire.js" */
/** @typedef {ReturnType<typeof geometryOf>} Geometry */

import { gameOf } from "../games/games.js";
import { capacity, stacks } from "../hanoi-engine.js";

const BENCH = 9;

/** @param {Board} board */
export function geometryOf(board) {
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
