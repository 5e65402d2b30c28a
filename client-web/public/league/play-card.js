/** What a member can play now, or how their attempt at today went. */

/** @import { LeagueDay, LeagueView } from "../types/wire.js" */

import { parsePuzzle } from "../games/games.js";
import { boardNote, canBePractised } from "../league-entry/board-note.js";
import { attemptPath } from "../league-entry/league-api.js";
import { keyed } from "../league-entry/patch.js";
import { el } from "../lib/dom.js";
import { isPlaced } from "../lib/run-outcome.js";
import { button, stars } from "../lib/widgets.js";
import { dayName, momentName, weekdayOf } from "./dates.js";
import { entryOf, isLeagueDay, memberOf, todayOf } from "./lookups.js";
import { league } from "./state.js";
import { ONE_ATTEMPT, outcomeOf, ownStanding } from "./wording.js";

/** That page starts the countdown, so no link leads to it: a browser may open a link unasked.
 * @param {string} date */
export function openAttempt(date) {
  location.assign(new URL(attemptPath(league, date), document.baseURI));
}

/** @param {LeagueView} view */
export function practiceNotice({ puzzle }) {
  return canBePractised(puzzle) && el("p", { class: "muted small" }, boardNote(puzzle));
}

/** @param {LeagueView} view */
export function playCard(view) {
  const props = { class: "card stack call", "aria-label": "Your board" };
  const earlier = view.open_days.slice(1).map((day) => earlierDay(view, day));
  return keyed("play", el("section", props, todaysBoard(view), earlier));
}

/** @param {LeagueView} view */
function todaysBoard(view) {
  const day = todayOf(view);
  const entry = entryOf(day, view.you);
  const streak = memberOf(view, view.you)?.streak ?? 0;
  /** @param {string} text */
  const title = (text) => el("h2", { tabindex: -1 }, text);
  if (!entry) {
    return [
      el(
        "div",
        { class: "stack close" },
        streak > 0 && el("p", { class: "eyebrow" }, `Keep your ${streak}-day streak`),
        title("Today’s board is waiting"),
        el("p", {}, parsePuzzle(view.puzzle).game.goal),
        el("p", { class: "muted small" }, ONE_ATTEMPT),
        practiceNotice(view),
      ),
      playButton("Play today", day, "primary large"),
    ];
  }
  if (entry.status === "racing") {
    const since = `You started on ${momentName(entry.started_at)}, and the clock is running.`;
    return [
      el("div", { class: "stack close" }, title("Your attempt is under way"), el("p", {}, since)),
      playButton("Resume", day, "primary large"),
    ];
  }
  const finished = isPlaced(entry);
  return el(
    "div",
    { class: "played" },
    finished && stars(entry.stars, { large: true }),
    el(
      "div",
      { class: "stack close" },
      finished && streak > 1 && el("p", { class: "eyebrow" }, `${streak}-day streak`),
      title(outcomeOf(entry)),
      el("p", {}, ownStanding(day, entry)),
      el("p", { class: "muted small" }, `Next board: ${momentName(view.next_at)}, your time.`),
    ),
  );
}

/** @param {LeagueView} view @param {LeagueDay} day */
function earlierDay(view, day) {
  const entry = entryOf(day, view.you);
  /** @param {string} text @param {string} label */
  const offer = (text, label) =>
    el("div", { class: "earlier" }, el("p", { class: "small" }, text), playButton(label, day));
  if (entry?.status === "racing") {
    const text = `Your attempt at ${dayName(day.date)} is still under way.`;
    return offer(text, `Resume ${weekdayOf(day.date)}’s board`);
  }
  if (entry || !day.open || !isLeagueDay(view, day)) return null;
  const text = `Missed yesterday? Its board is open until ${momentName(day.closes_at)}.`;
  return offer(text, "Play yesterday");
}

/** @param {string} label @param {LeagueDay} day */
function playButton(label, { date }, kind = "") {
  const play = button(label, () => openAttempt(date), { kind, icon: "play" });
  return keyed(date, play);
}
