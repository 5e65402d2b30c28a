/** The sentences on a race's results. It has no DOM. */

/** @import { Results, Standing } from "../types/wire.js" */
/** @import { Room } from "../room-client/state.js" */

import { gameOf } from "../games/games.js";
import { formatTime, ordinal, plural, verbatim } from "../lib/format.js";
import { isPlaced } from "../lib/run-outcome.js";
import { fromTheFinish } from "../lib/run-wording.js";
import { playerOf } from "../room-client/state.js";
import { headlineOf, listOf, nameOf } from "./wording.js";

const STOPS = {
  time_limit: "Time ran out",
  last_call: "The last call ran out",
  host: "The host ended the race",
  absence: "You were away too long",
  resigning: "You resigned",
  leaving: "You left",
  removal: "The host removed you",
};

/** Leads with the viewer's own place. @param {Results} results @param {Standing} [own] */
export function placeHeadline(results, own) {
  if (own && isPlaced(own) && own.rank > 1) return `You came ${ordinal(own.rank)}`;
  return headlineOf(results, own?.player ?? null);
}

/** How the viewer's run went. @param {Results} results @param {Standing} own */
export function ownOutcome(results, own) {
  const { stopped_by, moves, ms, perfect, too_fast } = own;
  if (own.disqualified) return "The host disqualified you from this race.";
  const made = plural(moves, "move");
  if (ms === null) {
    const stop = (stopped_by && STOPS[stopped_by]) ?? "The race ended";
    return `${stop} after ${made}${fromTheFinish(own)}.`;
  }
  const quality = too_fast ? ", too fast for a person" : perfect ? ", a perfect game" : "";
  const run = `${made} in ${formatTime(ms)}${quality}.`;
  return `${run} ${marginOf(results, own)}`.trim();
}

/** What lay between a finisher and the winner, or between the winner and the next.
 * @param {Results} results @param {Standing} own */
function marginOf({ standings, ranking }, own) {
  const other = standings[own.rank === 1 ? 1 : 0];
  if (
    !other ||
    other.disqualified ||
    other.ms === null ||
    own.ms === null ||
    other.rank === own.rank
  )
    return "";
  if (own.hinted !== other.hinted) return own.hinted ? "Your hint dropped you to the back." : "";
  const moves = Math.abs(own.moves - other.moves);
  const ms = Math.abs(own.ms - other.ms);
  const seconds = `${(Math.max(ms, 10) / 1000).toFixed(ms < 1000 ? 2 : 1)} s`;
  const gap = ms === 0 || (ranking === "fewest" && moves > 0) ? plural(moves, "move") : seconds;
  return `${gap} ${own.rank === 1 ? "ahead of" : "behind"} ${nameOf(other)}.`;
}

/** Who set this race's `fewest_found`. @param {Results} results */
export function findersOf({ standings, fewest_found }) {
  return standings.filter(
    (run) => isPlaced(run) && run.moves === fewest_found && !run.hinted && !run.bot && !run.ghost,
  );
}

/** Who stands on the podium. A race alone is no win. @param {Results} results */
export function podiumOf({ standings }) {
  return standings.length > 1 ? standings.filter(isPlaced) : [];
}

/** A finisher's words, or "". @param {Room} room @param {Results} results @param {Standing} run */
export function wordsOf(room, { boards }, run) {
  const last = boards?.find(({ player }) => player === run.player) ?? playerOf(room, run.player);
  const board = isPlaced(run) && last?.board;
  const words = board ? gameOf(board).spelledWords(board).filter(Boolean).join(" ") : "";
  return words && verbatim(words);
}

/** What the standings do not show by themselves, in sentences. @param {Results} results */
export function notesOn(results) {
  const { standings, away, interrupted } = results;
  // A ghost's mark is from the run that it repeats.
  const selfTimed = standings.filter(({ self_reported, ghost }) => self_reported && !ghost);
  return [
    deciderOf(results),
    away?.length && `Away at the start: ${listOf(away.map(nameOf))}.`,
    interrupted && "The server was away for part of this race, and the clock ran on.",
    selfTimed.length &&
      `Timed by their own device while the server was away: ${listOf(selfTimed.map(nameOf))}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Empty unless the first two were level on what the race is ranked by. @param {Results} results */
function deciderOf({ standings, ranking }) {
  const [first, second] = standings.filter(isPlaced);
  if (!second || second.rank === 1 || first.hinted !== second.hinted) return "";
  if (ranking === "fewest") {
    return first.moves === second.moves ? "Level on moves, so time decided it." : "";
  }
  return first.ms === second.ms ? "Level on time, so moves decided it." : "";
}
