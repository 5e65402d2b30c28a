/** @import { Ranking } from "../types/wire.js" */
/** @import { Review } from "../analysis/move-quality.js" */
/** @import { Finish } from "../records/scores.js" */
/** @typedef {{rank: number, racers: number, ranking: Ranking}} Place */
/** @typedef {Finish & Partial<Place> & {too_fast?: boolean}} SharedFinish */

import { puzzleName } from "../games/games.js";
import { formatTime, ordinal, plural } from "../lib/format.js";
import { decidedBy, qualityOf } from "../lib/run-wording.js";
import { moveStrip } from "./move-strip.js";

/**
 * A result to paste in a chat. It gives away no letter, word, move or seed.
 * @param {SharedFinish} finish
 * @param {Pick<Review, "left"> | null} [review] Without one, only a flawless run has colours.
 */
export function shareText(finish, review) {
  const { key, daily, moves, ms, stars, hinted, par, shortest, rank, racers, ranking } = finish;
  const judged = review ?? (moves === shortest ? flawless(moves) : null);
  const notes = [
    rank && racers && `${ordinal(rank)} of ${racers}`,
    ranking && decidedBy(ranking),
    `Par ${par}`,
    shortest && `Best possible ${shortest}`,
    hinted && "with a hint",
    qualityOf({ perfect: moves === shortest && !hinted, too_fast: finish.too_fast ?? false }),
  ];
  return [
    `Hanoi Race · ${puzzleName(key, daily)}`,
    `${"⭐".repeat(stars)} ${plural(moves, "move")} in ${formatTime(ms)}`,
    ...(judged ? moveStrip(judged) : []),
    notes.filter(Boolean).join(" · "),
  ].join("\n");
}

/** @param {number} moves */
function flawless(moves) {
  return { left: Array.from({ length: moves + 1 }, (_, made) => moves - made) };
}
