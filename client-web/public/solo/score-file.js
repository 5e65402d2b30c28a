/** Scores as a file, to take to another device. */

/** @import { Scores } from "../records/scores.js" */

import { parsePuzzle } from "../games/games.js";
import { asObject, isNewer, parseObject, VERSION } from "../lib/storage.js";
import { betterOf, cleanScores, withKeys } from "../records/scores.js";

const FORMAT = "hanoi-race-scores";

/**
 * @param {Scores} scores
 * @param {string[]} [inPlay] The keys of this browser's open boards.
 */
export function exportScores(scores, inPlay = []) {
  const { levels, dailies, finished } = scores;
  const hinted = travellingHints(scores, inPlay);
  const file = { format: FORMAT, version: VERSION, levels, dailies, finished, hinted };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/**
 * @param {string} text
 * @returns {{scores: Scores, damaged: number}} Throws, with a sentence, if it is no scores file.
 */
export function readScores(text) {
  const file = parseObject(text);
  if (file.format === FORMAT && isNewer(file)) {
    throw new Error("That file comes from a newer Hanoi Race than this one.");
  }
  if (file.format !== FORMAT || file.version !== VERSION) {
    throw new Error("That is not a file of Hanoi Race scores.");
  }
  const scores = cleanScores(file);
  return { scores, damaged: entries(file) - entries(scores) };
}

/**
 * Loses nothing of ours, and gives the same however often it is done.
 * @param {Scores} ours
 * @param {Scores} theirs
 * @param {string[]} [inPlay] The keys of this browser's open boards.
 * @returns {Scores}
 */
export function mergeScores(ours, theirs, inPlay = []) {
  const levels = { ...ours.levels };
  for (const [level, best] of Object.entries(theirs.levels)) {
    levels[level] = betterOf(levels[level], best);
  }
  const dailies = { ...ours.dailies };
  for (const [date, finish] of Object.entries(theirs.dailies)) {
    // A finish on the day came before any late one.
    if (!dailies[date] || (dailies[date].late && !finish.late)) dailies[date] = finish;
  }
  const finished = withKeys(theirs.finished, ours.finished);
  const hinted = withKeys(travellingHints(theirs, inPlay), ours.hinted);
  return { ...ours, levels, dailies, finished, hinted };
}

/**
 * How many daily results and levels a merge added or improved.
 * @param {Scores} before
 * @param {Scores} after
 */
export function countChanges(before, after) {
  /** @param {"dailies" | "levels"} part */
  const count = (part) =>
    Object.entries(after[part]).filter(
      ([name, record]) => JSON.stringify(record) !== JSON.stringify(before[part][name]),
    ).length;
  return { dailies: count("dailies"), levels: count("levels") };
}

/**
 * Rounds stay in their browser, so the hint of one must neither leave it nor be brought to it.
 * A tower's hint never outlasts its round.
 * @param {Scores} scores
 * @param {string[]} inPlay
 */
function travellingHints({ hinted }, inPlay) {
  return hinted.filter((key) => parsePuzzle(key).game.hintsLast && !inPlay.includes(key));
}

/** @param {{levels?: unknown, dailies?: unknown}} scores */
function entries({ levels, dailies }) {
  return Object.keys(asObject(levels)).length + Object.keys(asObject(dailies)).length;
}
