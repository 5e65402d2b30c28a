/** The sentences of a league's attempt. It has no DOM. */

/** @import { Entry } from "../types/wire.js" */
/** @import { FoundDay } from "./league-day.js" */
/** @import { Voice } from "./screen-switcher.js" */
import { againstPar, formatDate, ordinal, plural } from "../lib/format.js";
import { isPlaced } from "../lib/run-outcome.js";
import { announcementFor } from "./announcements.js";

/** @typedef {{ league: string, name: string, date: string }} Attempt `name` is the league's */
/** @typedef {Pick<Entry, "status" | "moves" | "ms" | "stars" | "hinted" | "disqualified">} Outcome */

export const RESIGNING = [
  "Resign, and spend your attempt?",
  "You get one attempt at this board. If you resign, you cannot play it again.",
];

/** A room's news, but for its results, whose places are only against the ghosts.
 * @param {Attempt} attempt @returns {Voice} */
export function attemptVoice({ name, date }) {
  return {
    news: (event, ...rest) => (event.type === "results" ? "" : announcementFor(event, ...rest)),
    title: () => `${name} · ${formatDate(date)}`,
  };
}

/** @param {Outcome} run @param {number | null} shortest */
export function outcomeHeadline({ status, moves, hinted, disqualified }, shortest) {
  if (disqualified) return "Struck out";
  if (status === "finished") return moves === shortest && !hinted ? "A perfect game!" : "Solved!";
  return status === "resigned" ? "You resigned" : "Time ran out";
}

/** @param {Outcome} run @param {number | null} par */
export function outcomeNote(run, par) {
  if (run.disqualified) return "The league’s owner has struck this attempt out.";
  if (!isPlaced(run)) return "There is a new board every day.";
  if (run.hinted) return "You took a hint, so you drop to the back.";
  return par === null || run.moves > par ? "" : `That’s ${againstPar(run.moves - par)}.`;
}

/**
 * Where the attempt stands in the whole league, or null if the view does not say yet.
 * @param {FoundDay} found
 * @returns {{ place: string, points: string, notes: string[] } | null}
 */
export function standingOf({ view, day, entry }) {
  if (!day || !entry || entry.rank === null || entry.points === null) return null;
  const ended = day.entries.filter(({ status }) => status !== "racing");
  const awaited = view.members.filter(
    ({ member, gone }) => !gone && !ended.some((one) => one.member === member),
  );
  const mayChange = ended.length < day.entries.length || (day.open && awaited.length > 0);
  const soFar = mayChange ? " so far" : "";
  const streak = view.members.find(({ member }) => member === view.you)?.streak ?? 0;
  const isOnly = ended.length === 1;
  const place = isOnly ? "First to play" : `${ordinal(entry.rank)} of ${ended.length}${soFar}`;
  return {
    place: isPlaced(entry) ? place : "",
    points: plural(entry.points, "point"),
    notes: [
      day.open && awaited.length > 0 && `${awaited.length} still to play.`,
      streak > 1 && isPlaced(entry) && `That’s ${streak} days in a row.`,
    ].filter((note) => typeof note === "string"),
  };
}

/** Why a member cannot play a date, if the league's view shows a reason.
 * @param {FoundDay} found @param {string} date @returns {[title: string, text: string] | null} */
export function whyRefused({ view, day, entry }, date) {
  if (view.you === null) {
    return [
      "This browser is no longer in the league",
      "You may have left or been removed. If you were given a new personal link, open it here.",
    ];
  }
  const board = `The board of ${formatDate(date)}`;
  if (date > view.today) {
    const opens = new Date(date).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
    return ["This board is not open yet", `${board} opens on ${opens}, your time.`];
  }
  if (day?.open || entry) return null;
  return [
    "This board has closed",
    `${board} was open on that day and the next. A new one is waiting.`,
  ];
}
