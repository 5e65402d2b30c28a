/** The sentences of a replay. No DOM. */

/** @import { Results, Standing } from "../types/wire.js" */

import { againstShortest } from "../analysis/line-of-play.js";
import { capitalise, formatDate, formatTime, plural, verbatim } from "../lib/format.js";
import { markedName } from "../lib/run-badges.js";
import { isPlaced, placeOf } from "../lib/run-outcome.js";
import { fromTheFinish, stopReason, waited } from "../lib/run-wording.js";
import { SELF_REPORTED_GHOST } from "../sharing/challenge-wording.js";

/**
 * A daily has the same date everywhere. Any other race has the date that the reader's clock showed.
 * @param {Pick<Results, "daily" | "ended_at">} race
 */
export function dateOf({ daily, ended_at }) {
  if (daily) return formatDate(daily);
  return new Date(ended_at).toLocaleDateString("en-GB", { dateStyle: "long" });
}

/** @param {Standing} standing */
function nameOf(standing) {
  return markedName({ ...standing, name: verbatim(standing.name) });
}

/** A name in a list, after its place if it has one. @param {Standing} standing */
export function placedName(standing) {
  const [place, name] = [placeOf(standing), nameOf(standing)];
  if (standing.disqualified) return `${name}, disqualified`;
  return place ? `${place}. ${name}` : name;
}

/** Who won, and what decided it. @param {Pick<Results, "standings" | "ranking">} race */
export function verdictOf({ standings, ranking }) {
  const [first, second] = standings.filter(isPlaced);
  if (!first) return "Nobody won.";
  const name = nameOf(first);
  if (standings.length === 1) return `${name} raced alone, with nobody to beat.`;
  if (!second) return `${name} won, with the only finish that counts.`;
  if (second.rank === first.rank) return "The win is shared: level on time and on moves.";
  if (second.hinted && !first.hinted) return `${name} won, with the only finish without a hint.`;
  if (ranking === "fastest") {
    return `${name} won on ${first.ms === second.ms ? "moves, level on time" : "time"}.`;
  }
  return `${name} won on ${first.moves === second.moves ? "time, level on moves" : "moves"}.`;
}

/** How one run went. @param {Standing} standing @param {number} shortest */
export function storyOf(standing, shortest) {
  const { ms, moves, disqualified, too_fast } = standing;
  const made = plural(moves, "move");
  const sentences = [];
  if (ms === null) {
    sentences.push(`${stopReason(standing)} after ${made}${fromTheFinish(standing)}.`);
  } else if (disqualified) {
    sentences.push(`Disqualified, so this finish doesn’t count: ${made} in ${formatTime(ms)}.`);
  } else {
    sentences.push(
      `Finished in ${formatTime(ms)} with ${made}, ${againstShortest(moves, shortest)}.`,
    );
  }
  if (too_fast) sentences.push("That’s too fast for a person.");
  if (waited(standing)) sentences.push(`${capitalise(waited(standing))} at the start.`);
  return sentences.join(" ");
}

/**
 * What the reader should know about the race's times, a sentence or two for each thing.
 * @param {Pick<Results, "standings" | "interrupted">} race
 */
export function clockNotes({ standings, interrupted }) {
  const reported = standings.filter(({ self_reported }) => self_reported);
  const notes = [];
  if (reported.some(({ ghost }) => !ghost)) {
    notes.push(
      "The server was away for part of this race. A self-reported player’s own device timed " +
        "the moves they made meanwhile.",
    );
  } else if (interrupted) {
    notes.push("The server was away for part of this race, and the clock ran on.");
  }
  if (reported.some(({ ghost }) => ghost)) notes.push(SELF_REPORTED_GHOST);
  return notes;
}
