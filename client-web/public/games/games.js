/** The list of games, and the way from a board, a key or a choice to its game's descriptor. */

/** @import { Board, Game as GameId } from "../types/wire.js" */
/** @import { Game, Kind } from "./descriptor.js" */

import { HANOI } from "./hanoi.js";
import { WORDS } from "./words.js";

/** In the order of menus and tables. @type {Record<GameId, Game>} */
export const GAMES = { hanoi: HANOI, words: WORDS };

/** @param {Board} board */
export function gameOf(board) {
  return GAMES[board.game];
}

/**
 * Never fails: text that no game knows is its own name and level, so that a page can go on.
 * @param {string} text A key such as `hanoi-5:SEED`, or a choice such as `words-easy` or `daily`.
 * @returns {Kind & {game: Game, kind: string, seed: string | null}}
 */
export function parsePuzzle(text) {
  const [kind, seed = null] = text.split(":");
  for (const game of Object.values(GAMES)) {
    const known = game.readKind(kind, seed !== null);
    if (known) return { ...known, game, kind, seed };
  }
  return { level: text, name: text, game: WORDS, kind, seed };
}

/**
 * Never holds the seed.
 * @param {string} puzzle A key or a choice.
 * @param {string | null} [daily] The date whose daily it is.
 */
export function puzzleName(puzzle, daily) {
  return parsePuzzle(daily ? `daily-${daily}` : puzzle).name;
}

/** The level whose bests a key counts toward. @param {string} key */
export function levelOf(key) {
  return parsePuzzle(key).level;
}

/** Also true of a level that a later release adds to a game. @param {string} text */
export function isLevel(text) {
  return Object.hasOwn(GAMES, /^([a-z]+)-[a-z0-9-]+$/.exec(text)?.[1] ?? "");
}
