/** The sentences about a league. It has no DOM. */

/** @import { Entry, LeagueDay, LeagueMember, LeagueView } from "../types/wire.js" */

import { puzzleName } from "../games/games.js";
import { againstPar, formatTime, ordinal, plural, verbatim } from "../lib/format.js";
import { isPlaced } from "../lib/run-outcome.js";
import { decidedBy, stopReason } from "../lib/run-wording.js";
import { presentMembers } from "./lookups.js";

export const ONE_ATTEMPT =
  "You get one attempt a day. The board appears after a short countdown, and then the clock runs.";

export const SCORING =
  "A day gives 1 point for finishing, and 1 for everyone you beat. Your best 20 days count.";

/** @param {string[]} names @param {number} [most] */
export function nameList(names, most = 5) {
  const others = names.length - most;
  const marked = names.map(verbatim);
  const shown = others > 1 ? [...marked.slice(0, most), `${others} others`] : marked;
  return new Intl.ListFormat("en-GB").format(shown);
}

/** @param {LeagueView} view */
export function rulesLine(view) {
  const { puzzle, ranking, hints } = view;
  const members = plural(presentMembers(view).length, "member").replace(" ", "\u00a0");
  return [puzzleName(puzzle), decidedBy(ranking), !hints && "No hints", members]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Entry} entry */
export function outcomeOf(entry) {
  if (entry.disqualified) return "Struck out";
  if (entry.status === "racing") return "Playing now";
  if (entry.ms === null || !isPlaced(entry)) return stopReason({ ...entry, stopped_by: null });
  return `${plural(entry.moves, "move")} in ${formatTime(entry.ms)}`;
}

/** How one's own ended attempt stands. @param {LeagueDay} day @param {Entry} entry */
export function ownStanding({ entries }, entry) {
  if (entry.disqualified) return "The owner has struck out your entry.";
  if (entry.rank === null || !isPlaced(entry)) return "No finish this time.";
  if (entries.length === 1)
    return "You are the first to play. Now the others have a score to beat.";
  const ended = entries.filter(({ status }) => status !== "racing");
  if (ended.length === 1) return "You are the first to finish.";
  const joint = entries.some((other) => other !== entry && other.rank === entry.rank);
  return `You are ${joint ? "joint " : ""}${ordinal(entry.rank)} of ${ended.length} so far.`;
}

/** @param {LeagueDay} day */
export function fewestFoundNote({ fewest_found, par, shortest }) {
  if (fewest_found === null || par === null) return "";
  return fewest_found === shortest ? "perfect" : againstPar(fewest_found - par);
}

/** @param {LeagueMember} member */
export function streakOf({ streak, best_streak }) {
  const best = best_streak > streak ? `best ${best_streak}` : "";
  if (streak === 0) return best && `No streak, ${best}`;
  return [`${streak}-day streak`, best].filter(Boolean).join(", ");
}
