/** @import { Board, PlayerView, Ranking } from "../types/wire.js" */
/** @import { Room } from "../room-client/state.js" */

import { gameOf, parsePuzzle } from "../games/games.js";
import { movesLeft } from "../hanoi-engine.js";
import { isPlaced } from "../lib/run-outcome.js";
import { clockMs, racersOf } from "../room-client/state.js";

/** @typedef {"all" | "face-down" | "counts"} Sight */
/** @typedef {{ racer: PlayerView, place: number }} LiveStanding */

/**
 * What the viewer may see of other racers. Those with no part in the race see all that is sent.
 * @param {Room} room @param {PlayerView | null} viewer
 * @param {boolean} covered an onlooker's screen is in the racers' view
 * @returns {Sight}
 */
export function sightOf(room, viewer, covered = false) {
  if (room.settings.covered) return "counts";
  if (viewer?.status ? viewer.status === "finished" : !covered) return "all";
  // A rival's board would let one who waits plan ahead.
  if (room.settings.ranking === "fewest" || (viewer && waitLeft(room, viewer))) return "counts";
  const secret = room.players.some(({ board }) => board && gameOf(board).hasSecretPieces);
  return secret ? "face-down" : "all";
}

/** Whole seconds until a racer may begin, or 0. @param {Room} room @param {PlayerView} racer */
export function waitLeft(room, { status, wait_ms }) {
  if (status !== "racing" || !wait_ms) return 0;
  return Math.max(0, Math.ceil((wait_ms - clockMs(room, performance.now())) / 1000));
}

/** Whether one who only watched a board is likely to play it later.
 * @param {Room} room @param {string | null} [daily] the date whose daily it is */
export function comesAgain({ settings, match }, daily) {
  const puzzle = (match && settings.match?.rounds[match.round - 1]) || settings.puzzle;
  return !!daily || !!settings.challenge || parsePuzzle(puzzle).seed !== null;
}

/** How much of the way is behind, from 0 to 1; null in a game that needs search.
 * @param {Board} board @param {number} par */
export function progressOf(board, par) {
  const left = movesLeft(board);
  return left === null ? null : Math.max(0, 1 - left / par);
}

/** How full a bar of moves is. Past par it slows, and never runs out of room.
 * @param {number} moves @param {number} par */
export function tallyShare(moves, par) {
  return moves > par ? 1 - par / moves / 3 : (moves / par) * (2 / 3);
}

/** How near a win is, where the distance is not known. @param {Board} board */
export function completeCount(board) {
  return gameOf(board).completeStacks(board).filter(Boolean).length;
}

/**
 * The racers, best first, each with a place that equals share. Those still racing are told apart
 * only by what `sight` shows.
 * @param {Room} room @param {Sight} sight
 * @returns {LiveStanding[]}
 */
export function liveStandings(room, sight) {
  const rows = racersOf(room)
    .map((racer) => ({ racer, place: 1, merit: meritOf(racer, room.settings.ranking, sight) }))
    .sort((a, b) => compare(a.merit, b.merit));
  rows.forEach((row, i) => {
    const above = rows[i - 1];
    row.place = above && compare(above.merit, row.merit) === 0 ? above.place : i + 1;
  });
  return rows;
}

/** Whoever is first alone, or null. @param {LiveStanding[]} rows */
export function leaderOf([first, second]) {
  if (!first || second?.place === 1) return null;
  return isPlaced(first.racer) || first.racer.status === "racing" ? first.racer : null;
}

/** Lower is better. @param {PlayerView} racer @param {Ranking} ranking @param {Sight} sight */
function meritOf({ status, board, moves, ms, hinted, disqualified }, ranking, sight) {
  if (disqualified) return [3];
  if (status === "finished") {
    return [0, Number(hinted), ...(ranking === "fewest" ? [moves, ms] : [ms, moves])];
  }
  if (status !== "racing") return [2];
  if (!board || sight !== "all") return [1];
  if (gameOf(board).needsSearch) return [1, Number(hinted), -completeCount(board)];
  const left = movesLeft(board) ?? 0;
  return [1, Number(hinted), ranking === "fewest" ? moves + left : 0, left];
}

/** @param {number[]} a @param {number[]} b */
function compare(a, b) {
  return a.map((value, i) => value - (b[i] ?? 0)).find(Boolean) ?? 0;
}
