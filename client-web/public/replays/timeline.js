/** A recorded race as one timeline: every run's positions, and all their moves in one order. */

/** @import { Board, Move, RaceRecord, RecordedRun } from "../types/wire.js" */

import { replay } from "../hanoi-engine.js";
import { countUpTo } from "../playback/playback.js";

/**
 * @typedef {object} Run
 * @property {RecordedRun} standing
 * @property {Move[]} route
 * @property {Board[]} positions The start, and the board after each move.
 * @property {number[]} steps For each move, the timeline's step that plays it.
 */

/**
 * @typedef {object} Timeline
 * @property {Run[]} runs In rank order.
 * @property {{run: Run, n: number}[]} moves Everybody's, in order; `n` counts from 1 in its run.
 * @property {number[]} times When each of `moves` was made.
 * @property {number} duration
 */

/** Long enough to see that the race went on; the rest of a wait for the time limit is left out. */
const LONGEST_IDLE_END_MS = 2000;
/** The chart always has room for a run this long, or this many times as long as the middle one. */
const CHARTED_MS = 300_000;
const CHARTED_MEDIANS = 4;

/**
 * @param {Pick<RaceRecord, "board" | "standings" | "ms">} record
 * @returns {Timeline}
 */
export function buildTimeline({ board, standings, ms }) {
  /** @type {Run[]} */
  const runs = standings.map((standing) => {
    const route = standing.log.map(({ from, to }) => /** @type {Move} */ ([from, to]));
    return { standing, route, positions: replay(board, route), steps: [] };
  });
  // The sort is stable, so one player's moves keep their order when they share a time.
  const moves = runs
    .flatMap((run) => run.standing.log.map((move, index) => ({ run, n: index + 1, ms: move.ms })))
    .sort((a, b) => a.ms - b.ms);
  for (const [index, { run }] of moves.entries()) run.steps.push(index + 1);
  const times = moves.map((move) => move.ms);
  const lastMove = times.at(-1) ?? 0;
  const allFinished = standings.every(({ status }) => status === "finished");
  const idle = allFinished ? 0 : Math.min(Math.max(ms - lastMove, 0), LONGEST_IDLE_END_MS);
  return { runs, moves, times, duration: lastMove + idle };
}

/**
 * How much of the timeline the chart shows. One who left the board for an hour would squeeze
 * everybody else against the axis, so such a line runs off the edge unless it is followed.
 * @param {Timeline} timeline
 * @param {Run} followed
 */
export function chartedMs({ runs, duration }, followed) {
  /** @param {Run} run */
  const endOf = (run) => run.standing.log.at(-1)?.ms ?? 0;
  const ends = runs.map(endOf).sort((a, b) => a - b);
  const median = ends[Math.floor(ends.length / 2)];
  const limit = Math.max(CHARTED_MS, CHARTED_MEDIANS * median, endOf(followed));
  if (ends.every((end) => end <= limit)) return duration;
  return Math.max(...ends.filter((end) => end <= limit));
}

/**
 * How many moves a run has made by a step of the timeline.
 * @param {Run} run
 * @param {number} step
 */
export function movesMade(run, step) {
  return countUpTo(run.steps, step);
}
