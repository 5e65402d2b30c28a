/** Where things stand on a board. The unit is a hundredth of its width, from its top left. */

/** @import { Board } from "../../types/wire.js" */
/** @typedef {ReturnType<typeof geometryOf>} Geometry */

import { capacity, stacks } from "../hanoi-engine.js";

const BENCH = 9;

/** @param {Board} board */
export function geometryOf(board) {
  const columns = stacks(board).length;
  const size = capacity(board);
  const skin = board.game === "hanoi" ? pegs(size) : tubes(size);
  const floor = skin.height - BENCH;
  const rim = floor - skin.vessel;
  return {
    ...skin,
    columns,
    rim,
    /** The height at which a piece clears the glass. */
    sky: rim - skin.pitch / 2 - 1,
    /** @param {number} stack */
    x: (stack) => 2 + ((stack + 0.5) * 96) / columns,
    /** @param {number} level From 0 at the bottom. */
    y: (level) => floor - skin.sump - (level + 0.5) * skin.pitch,
    /** @param {number} x */
    stackAt: (x) => Math.min(columns - 1, Math.max(0, Math.floor(((x - 2) * columns) / 96))),
  };
}

/** @param {number} disks */
function pegs(disks) {
  const pitch = Math.min(9, 44 / disks);
  return {
    height: 70,
    pitch,
    vessel: Math.max(40, disks * pitch + 5),
    sump: 0,
    /** @param {number | string} disk */
    width: (disk) => 12 + ((Number(disk) - 1) * 18.5) / (disks - 1),
  };
}

/** @param {number} tiles */
function tubes(tiles) {
  const pitch = 12.8;
  const sump = 4.5;
  return { height: 83, pitch, vessel: tiles * pitch + sump + 3.5, sump, width: () => 12.6 };
}
