/** Scores as a file, to take to another device. */

/** @import { Scores } from "../records/scores.js" */

import { asObject, isNewer, parseObject, VERSION } from "../lib/storage.js";
import { betterOf, cleanScores, withKeys } from "../records/scores.js";

const FORMAT = "hanoi-race-scores";

/** @param {Scores} scores */
export function exportScores({ levels, dailies, finished, hinted }) {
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
 * @returns {Scores}
 */
export function mergeScores(ours, theirs) {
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
  return { ...ours, levels, dailies, finished, hinted: withKeys(theirs.hinted, ours.hinted) };
}

/** @param {{levels?: unknown, dailies?: unknown}} scores */
function entries({ levels, dailies }) {
  return Object.keys(asObject(levels)).length + Object.keys(asObject(dailies)).length;
}
