/** Tower of Hanoi, as the client needs to know it. */

/** @import { Game } from "./descriptor.js" */

import { isWon, parseKey } from "../hanoi-engine.js";

export const DISKS = [3, 4, 5, 6, 7, 8];

/**
 * @param {number} disks
 * @param {boolean} scrambled
 */
export function towerLevel(disks, scrambled) {
  return `hanoi-${disks}${scrambled ? "-scrambled" : ""}`;
}

/** The parts of a tower's key, or null for any other text. @param {string} text */
export function parseTowerKey(text) {
  const key = parseKey(text);
  return key?.game === "hanoi" ? key : null;
}

/** @param {boolean} scrambled */
const styleOf = (scrambled) => (scrambled ? "Scrambled" : "Classic");

/** @type {Game} */
export const HANOI = {
  id: "hanoi",
  soloPage: "hanoi",

  needsSearch: false,
  parIsShortest: true,
  hasSecretPieces: false,
  hintsLast: false,

  readKind(kind, seeded) {
    const [, disks, suffix] = /^hanoi-(\d)(-scrambled)?$/.exec(kind) ?? [];
    if (!disks) return null;
    const scrambled = seeded || !!suffix;
    const name = `${styleOf(scrambled)} tower, ${disks} disks`;
    return { level: towerLevel(Number(disks), scrambled), name, effort: Number(disks) - 2 };
  },
  menu: {
    name: "Tower",
    picture: ["34", "12", ""],
    usual: towerLevel(4, true),
    levels: DISKS.map((disks) => ({
      label: `${disks} disks`,
      choice: towerLevel(disks, true),
      plain: towerLevel(disks, false),
    })),
    option: "Scrambled",
  },
  scoreTables: [false, true].map((scrambled) => ({
    title: `${styleOf(scrambled)} towers`,
    levels: DISKS.map((disks) => [towerLevel(disks, scrambled), `${disks} disks`]),
  })),

  boardOf: (stacks) => ({ game: "hanoi", pegs: stacks.map((peg) => [...peg].map(Number)) }),
  shape(disks) {
    const pitch = Math.min(9, 44 / disks);
    return {
      height: 70,
      pitch,
      vessel: Math.max(40, disks * pitch + 5),
      sump: 0,
      width: (disk) => 12 + ((Number(disk) - 1) * 18.5) / (disks - 1),
    };
  },
  goalStack: 2,
  completeStacks: (board) => [false, false, isWon(board)],
  completeToWin: 1,
  completeNoun: "tower",
  spelledWords: () => [],
  masked: (stack) => stack,
  flawOf: () => "",
  remarkOn: () => "",

  goal: "Move the whole tower to peg C. Never put a big disk on a small one.",
  rules: "Move the whole tower to peg C, one disk at a time, and never onto a smaller disk.",
  boardName: "A tower",
  parRoute: {
    name: "Best possible",
    note: "A tower has just one best route, so Par and Best possible are the same.",
  },
  stackNoun: "Peg",
  // A pasted route may name a peg that is not there.
  stackLabel: (index) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[index] ?? String(index + 1),
  stackInMove: (label) => label,
  namePieces: (pieces) => `${pieces.length === 1 ? "disk" : "disks"} ${pieces.join(", ")}`,
  describeWin: () => "The whole tower is on C.",
};
