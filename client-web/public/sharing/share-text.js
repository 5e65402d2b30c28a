/** @import { Finish } from "../records/scores.js" */

import { parsePuzzle, puzzleName } from "../games/games.js";
import { againstPar, formatTime, ordinal, plural } from "../lib/format.js";

const CELLS = 10;

/**
 * A result to paste in a chat. It gives away no letter, word, move or seed.
 * @param {Finish & {rank?: number, racers?: number}} finish
 */
export function shareText({ key, daily, moves, ms, stars, hinted, par, shortest, rank, racers }) {
  // The bar is full only for a route as short as can be.
  const filled = Math.min(CELLS, Math.max(1, Math.floor((CELLS * (shortest ?? par)) / moves)));
  const notes = [
    rank && racers && `${ordinal(rank)} of ${racers}`,
    againstPar(moves - par),
    !parsePuzzle(key).game.parIsShortest && shortest && `shortest ${shortest}`,
    hinted ? "with a hint" : moves === shortest && "perfect",
  ];
  return [
    `Hanoi Race · ${puzzleName(key, daily)}`,
    `${"⭐".repeat(stars)} ${plural(moves, "move")} in ${formatTime(ms)}`,
    `🧪${"🟪".repeat(filled)}${"⬜".repeat(CELLS - filled)}`,
    notes.filter(Boolean).join(" · "),
  ].join("\n");
}
