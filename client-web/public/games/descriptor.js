/** What the client may ask of a game. This file holds types alone, so no browser fetches it. */

/** @import { Board, Game as GameId } from "../types/wire.js" */

/**
 * @typedef {object} Game
 * @property {GameId} id As boards and keys spell it.
 * @property {string} soloPage The page that plays `?key=KEY` alone.
 *
 * @property {boolean} needsSearch Only the server's solver knows how far a position is from a win.
 * @property {boolean} parIsShortest Otherwise the shortest route is shown beside par.
 * @property {boolean} hasSecretPieces A rival's pieces would give a solution away, so they lie face down.
 * @property {boolean} hintsLast A hint, in a race too, counts for every later solo round on that board.
 *
 * @property {(kind: string, seeded: boolean) => Kind | null} readKind Reads the part of a key or
 *   a choice before its seed. Null if it is another game's.
 * @property {Menu} menu What a host can choose from.
 * @property {{title: string, levels: string[][]}[]} scoreTables Each level with its label.
 *
 * @property {(stacks: string[]) => Board} boardOf Of typed stacks, top first, that are known to be legal.
 * @property {(capacity: number) => Shape} shape
 * @property {number | null} goalStack The stack on which every piece must end, if there is one.
 * @property {(board: Board) => boolean[]} completeStacks Whether each stack is as a win needs it.
 * @property {number} completeToWin How many stacks are complete in a win.
 * @property {string} completeNoun What a complete stack is called.
 * @property {(board: Board) => (string | null)[]} spelledWords By stack, as pages may show them, so
 *   a crude one is masked. Empty if stacks spell nothing.
 * @property {(stack: string) => string} masked A typed stack as an onlooker may see it.
 * @property {(board: Board, stack: number) => string} flawOf Why a stack that looks finished is
 *   not, as the end of its description, or "".
 * @property {(board: Board, stack: number) => string} remarkOn What to tell a player who has just
 *   put a piece on a stack, or "".
 *
 * @property {string} goal The aim in one sentence, for a room.
 * @property {string} rules The rules in one sentence, for a friend who has never played.
 * @property {string} boardName For a board that has no key.
 * @property {{name: string, note: string}} parRoute Where par's route comes from.
 * @property {string} stackNoun
 * @property {(index: number) => string} stackLabel What is written under a stack.
 * @property {(label: string) => string} stackInMove A stack as the start or the end of a move.
 * @property {(pieces: (number | string)[]) => string} namePieces One or more, top first.
 * @property {(board: Board) => string} describeWin
 */

/**
 * @typedef {object} Kind
 * @property {string} level The choice whose bests such a board counts toward.
 * @property {string} name
 * @property {number} [effort] From 1 for the quickest boards; 4 and above take minutes.
 * @property {{date: string | null}} [daily] Set for a daily. Without a date, it is today's.
 */

/**
 * A game's card in the puzzle picker, and the difficulties under it.
 * @typedef {object} Menu
 * @property {string} name
 * @property {string[]} picture Typed stacks.
 * @property {string} usual The choice that the card starts on.
 * @property {{label: string, choice: string, plain?: string}[]} levels
 * @property {string} [option] A box that is ticked for a level's `choice`, and clear for its `plain`.
 */

/**
 * The measures of a drawn board, in hundredths of its width.
 * @typedef {object} Shape
 * @property {number} height
 * @property {number} pitch The height of one piece.
 * @property {number} vessel The height of a stack's glass.
 * @property {number} sump The gap between the bottom of the glass and the lowest piece.
 * @property {(piece: number | string) => number} width
 */

export {};
