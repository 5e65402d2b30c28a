/** The tower's levels, and the boards that they stand for. */

/** @import { Setup } from "./round.js" */

import { puzzle } from "../hanoi-engine.js";

export const DISKS = [3, 4, 5, 6, 7, 8];

/**
 * @param {number} disks
 * @param {boolean} scrambled
 */
export function towerLevel(disks, scrambled) {
  return `hanoi-${disks}${scrambled ? "-scrambled" : ""}`;
}

/**
 * @param {string} key
 * @returns {Setup}
 */
export function towerSetup(key) {
  const { board, route } = puzzle(key);
  return { key, board, route, shortest: route.length, daily: null, late: false };
}

/**
 * Drawn here rather than by the server, which need not hear of solo play.
 * @param {number} disks
 * @param {() => string} [drawSeed]
 * @returns {string} A key whose start is not the classic one.
 */
export function scrambledKey(disks, drawSeed = randomSeed) {
  const key = `hanoi-${disks}:${drawSeed()}`;
  const { board } = puzzle(key);
  const classic = board.game === "hanoi" && board.pegs[0].length === disks;
  return classic ? scrambledKey(disks, drawSeed) : key;
}

function randomSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}
