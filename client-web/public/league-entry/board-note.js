/** What a kind of board means for a league, and above all whether it can be seen beforehand. */

import { parsePuzzle } from "../games/games.js";

/** @param {string} puzzle A choice. */
export function canBePractised(puzzle) {
  const { daily, game } = parsePuzzle(puzzle);
  return !!daily || game.menu.levels.some(({ plain }) => plain === puzzle);
}

/** @param {string} puzzle A choice. */
export function boardNote(puzzle) {
  if (!canBePractised(puzzle)) {
    return "Each day’s board is drawn just for this league, and stays secret until you play.";
  }
  const { daily, game } = parsePuzzle(puzzle);
  const board = daily
    ? "This is the public daily, so a finish here counts for your own daily streak too."
    : "This board is the same every day.";
  return `${board} Anybody can practise it on the ${game.menu.name} page.`;
}
