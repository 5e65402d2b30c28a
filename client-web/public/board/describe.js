/** Boards and moves in words, for screen readers, captions and links. */

/** @import { Board, Move } from "../../types/wire.js" */

import { gameOf } from "../games/games.js";
import { stacks } from "../hanoi-engine.js";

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
  return gameOf(board).namePieces([piece]);
}

/**
 * @param {Board} board The position before the move.
 * @param {Move | {from: number, to: number}} move
 */
export function describeMove(board, move) {
  const [from, to] = Array.isArray(move) ? move : [move.from, move.to];
  /** @param {number} index */
  const place = (index) => gameOf(board).stackInMove(stackName(board, index));
  return `${describeTop(board, from)} from ${place(from)} to ${place(to)}`;
}

/**
 * @param {Board} board
 * @param {number} index
 * @param {boolean} [faceDown]
 */
export function describeStack(board, index, faceDown = false) {
  const game = gameOf(board);
  const pieces = stacks(board)[index];
  const name = `${game.stackNoun} ${game.stackLabel(index)}`;
  if (pieces.length === 0) return `${name}: empty`;
  if (faceDown) return `${name}: ${pieces.length} face down`;
  const word = game.spelledWords(board)[index];
  return `${name}: ${game.namePieces(pieces)}${word ? `, spelling ${word}` : ""}`;
}

/**
 * @param {Board} board
 * @param {boolean} [faceDown]
 */
export function describeBoard(board, faceDown = false) {
  return stacks(board)
    .map((_, index) => `${describeStack(board, index, faceDown)}.`)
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
