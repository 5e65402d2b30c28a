/** Reads a tower's position as people type it. */

/** @import { Board } from "../types/wire.js" */

import { parseTowerKey } from "../games/hanoi.js";
import { puzzle } from "../hanoi-engine.js";

/**
 * @param {string} text Three pegs such as `5,124,3`, each from the top down, or a tower's key.
 * @returns {Board} Throws, with a sentence, if it is no legal position.
 */
export function readTower(text) {
  if (parseTowerKey(text.trim())) return puzzle(text.trim()).board;
  const typed = text.replace(/\s/g, "").split(",");
  if (typed.length !== 3) throw new Error("Give three pegs, split by two commas, like 5,124,3.");
  const stray = /[^1-8]/u.exec(typed.join(""));
  if (stray) throw new Error(`“${stray[0]}” is not a disk. Disks are numbered from 1 to 8.`);
  const pegs = typed.map((peg) => [...peg].map(Number));
  const disks = pegs.flat().sort();
  for (const [index, disk] of disks.entries()) {
    if (disk === disks[index - 1]) throw new Error(`Disk ${disk} is there twice.`);
    if (disk !== index + 1) throw new Error(`Disk ${index + 1} is missing.`);
  }
  if (disks.length < 3) throw new Error("A tower has at least 3 disks.");
  for (const peg of pegs) {
    const level = peg.findIndex((disk, index) => disk > peg[index + 1]);
    if (level >= 0) {
      throw new Error(`Disk ${peg[level]} cannot sit on the smaller disk ${peg[level + 1]}.`);
    }
  }
  return { game: "hanoi", pegs };
}
