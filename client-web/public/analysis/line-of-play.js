/** A line of play, whoever found it, and what there is to say about each of its moves. No DOM. */

/** @import { Board, Move } from "../types/wire.js" */
/** @import { Review } from "./move-quality.js" */

import { describeMove, stackName } from "../board/describe.js";
import { gameOf } from "../games/games.js";
import { isWon, replay, stacks } from "../hanoi-engine.js";
import { plural, verbatim } from "../lib/format.js";
import { lostGround, qualityOf } from "./move-quality.js";

/**
 * @typedef {object} Line
 * @property {Move[]} route
 * @property {Board[]} positions The start, and the board after each move.
 * @property {Review} [review]
 * @property {{undo?: boolean}[]} [log] How a player made each move.
 * @property {{move: Move, reason: string}} [illegal] The move after the last, which was refused.
 */

/**
 * @typedef {object} Comment
 * @property {keyof typeof KINDS} kind
 * @property {string} title
 * @property {string} detail
 * @property {{move: Move, tone: "good" | "bad" | "plain"}[]} arrows
 */

/** A name and a sign for each kind of comment, so that colour is never the only clue. */
export const KINDS = {
  best: { name: "Best", sign: "✓" },
  wasted: { name: "Wasted", sign: "?" },
  backward: { name: "Backward", sign: "??" },
  unknown: { name: "Not judged", sign: "→" },
  illegal: { name: "Illegal", sign: "✕" },
  won: { name: "Won", sign: "★" },
  unfinished: { name: "Unfinished", sign: "…" },
};

/**
 * @param {Board} board
 * @param {Move[]} route
 * @returns {Line}
 */
export function lineOf(board, route) {
  return { route, positions: replay(board, route) };
}

/**
 * A line as far as `step`, and from there a recommended finish. One that goes round a crude word is
 * longer than the distance, and its moves are left unjudged.
 * @param {Line} line
 * @param {number} step
 * @param {Move[]} finish
 * @returns {Line}
 */
export function branch({ route, positions, review, log }, step, finish) {
  const isShortest = finish.length === review?.left[step];
  const countdown = finish.map((_, index) => finish.length - index - 1);
  return {
    ...lineOf(positions[0], [...route.slice(0, step), ...finish]),
    log: log?.slice(0, step),
    review: review && {
      left: [
        ...review.left.slice(0, step + 1),
        ...countdown.map((left) => (isShortest || left === 0 ? left : null)),
      ],
      better: [...review.better.slice(0, step), ...finish.map(() => null)],
    },
  };
}

/**
 * A move as people write it, and as the verify page reads it: `A→C`, `1→3`.
 * @param {Board} board
 * @param {Move} move
 */
export function notation(board, [from, to]) {
  return `${stackName(board, from)}→${stackName(board, to)}`;
}

/** @param {Line} line */
export function routeText({ route, positions }) {
  return route.map((move) => notation(positions[0], move)).join(" ");
}

/**
 * The words that a line wins with; none if it does not win, or if its game spells none.
 * @param {Line} line
 * @returns {string[]}
 */
export function finalWords({ positions }) {
  const end = positions[positions.length - 1];
  if (!isWon(end)) return [];
  return gameOf(end)
    .spelledWords(end)
    .filter((word) => word !== null);
}

/**
 * What is about to happen once `step` moves have been played. A move is shown before it is made,
 * since that is the position in which the better one makes sense.
 * @param {Line} line
 * @param {number} step
 * @returns {Comment}
 */
export function commentOn(line, step) {
  if (step === line.route.length) return commentOnEnd(line);
  const { route, positions, review, log } = line;
  const [board, move] = [positions[step], route[step]];
  const undo = log?.[step]?.undo ? " (undo)" : "";
  const title = `Move ${step + 1}: ${describeMove(board, move)}${undo}`;
  if (!review) return { kind: "unknown", title, detail: "", arrows: [{ move, tone: "plain" }] };

  const kind = qualityOf(review.left, step + 1);
  const better = review.better[step];
  const [before, after] = [review.left[step], review.left[step + 1]];
  if (!lostGround(kind)) {
    const progress = after === 0 ? "Best: it wins." : `Best: ${after} to go after it.`;
    const detail = kind === "best" ? progress : "The solver has not judged this move.";
    return { kind, title, detail, arrows: [{ move, tone: kind === "best" ? "good" : "plain" }] };
  }
  const loss =
    kind === "wasted"
      ? `Wasted: still ${after} to go.`
      : `Backward: from ${before} to ${after} to go.`;
  if (!better) return { kind, title, detail: loss, arrows: [{ move, tone: "bad" }] };
  return {
    kind,
    title,
    detail: `${loss} Better was ${describeMove(board, better)}.`,
    arrows: [
      { move, tone: "bad" },
      { move: better, tone: "good" },
    ],
  };
}

/**
 * @param {Line} line
 * @returns {Comment}
 */
function commentOnEnd({ route, positions, review, illegal }) {
  const end = positions[route.length];
  if (illegal) {
    const { move, reason } = illegal;
    const title = `Move ${route.length + 1}: ${verbatim(notation(end, move))} is illegal`;
    const drawable = move[0] !== move[1] && move.every((stack) => stack in stacks(end));
    const arrows = drawable ? [{ move, tone: /** @type {const} */ ("bad") }] : [];
    return { kind: "illegal", title, detail: reason, arrows };
  }
  const moves = plural(route.length, "move");
  if (isWon(end)) {
    const detail = gameOf(end).describeWin(end);
    return { kind: "won", title: `Won in ${moves}`, detail, arrows: [] };
  }
  const left = review?.left[route.length] ?? null;
  const detail = left === null ? "" : `The win was ${plural(left, "move")} away.`;
  return { kind: "unfinished", title: `Unfinished after ${moves}`, detail, arrows: [] };
}

/**
 * How a win compares with the best possible, as the end of a sentence.
 * @param {number} moves
 * @param {number} shortest
 */
export function againstShortest(moves, shortest) {
  if (moves === shortest) return "the best possible";
  return `${moves - shortest} more than the best possible`;
}
