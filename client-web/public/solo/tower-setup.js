/** The boards that the tower is played on alone. */

/** @import { Setup } from "./round.js" */

import { puzzle, stacks } from "../hanoi-engine.js";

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
  const classic = stacks(puzzle(key).board)[0].length === disks;
  return classic ? scrambledKey(disks, drawSeed) : key;
}

function randomSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}
