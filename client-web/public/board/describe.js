/** Boards and moves in words, for screen readers, captions and links. */

/** @import { Board, Move } from "../types/wire.js" */

import { gameOf } from "../games/games.js";
import { stacks } from "../hanoi-engine.js";
import { verbatim } from "../lib/format.js";

/**
 * How a board is seen. Only its own player, who must be able to read every tile, sees a crude word.
 * @typedef {"own" | "onlooker" | "face down"} Sight
 */

/** A translator would take a letter such as A or I for a word. @param {string | number} label */
function asWritten(label) {
  return /\d/.test(`${label}`) ? `${label}` : verbatim(`${label}`);
}

/**
 * What is written under a stack.
 * @param {Board} board
 * @param {number} index
 */
export function stackName(board, index) {
  return gameOf(board).stackLabel(index);
}

/**
 * @param {Board} board
 * @param {number} index
 */
export function describeTop(board, index) {
  const [piece] = stacks(board)[index];
  return gameOf(board).namePieces([asWritten(piece)]);
}

/**
 * @param {Board} board The position before the move.
 * @param {Move | {from: number, to: number}} move
 */
export function describeMove(board, move) {
  const [from, to] = Array.isArray(move) ? move : [move.from, move.to];
  /** @param {number} index */
  const place = (index) => gameOf(board).stackInMove(asWritten(stackName(board, index)));
  return `${describeTop(board, from)} from ${place(from)} to ${place(to)}`;
}

/**
 * What is written on each piece, top first.
 * @param {Board} board
 * @param {Sight} sight
 */
export function facesOf(board, sight) {
  return stacks(board).map((pieces) => {
    if (sight === "face down") return pieces.map(() => "");
    const text = pieces.join("");
    return [...(sight === "own" ? text : gameOf(board).masked(text))];
  });
}

/**
 * @param {Board} board
 * @param {number} index
 * @param {Sight} [sight]
 */
export function describeStack(board, index, sight = "own") {
  const game = gameOf(board);
  const faces = facesOf(board, sight)[index];
  const name = `${game.stackNoun} ${game.stackLabel(index)}`;
  if (faces.length === 0) return `${name}: empty`;
  if (sight === "face down") return `${name}: ${faces.length} face down`;
  const word = game.spelledWords(board)[index];
  const note = word ? `spelling ${word}` : sight === "own" && game.flawOf(board, index);
  return `${name}: ${game.namePieces(faces)}${note ? `, ${note}` : ""}`;
}

/**
 * @param {Board} board
 * @param {Sight} sight
 */
export function describeBoard(board, sight) {
  return stacks(board)
    .map((_, index) => `${describeStack(board, index, sight)}.`)
    .join(" ");
}

/**
 * As people type it and links carry it: `5,124,3`.
 * @param {Board} board
 */
export function typedBoard(board) {
  return stacks(board)
    .map((pieces) => pieces.join(""))
    .join(",");
}
