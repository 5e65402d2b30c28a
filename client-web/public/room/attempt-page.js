/** The page on which a league's member plays one date's board. */

/** @import { AttemptSeat, ServerMessage } from "../types/wire.js" */
/** @import { ScreenChoice } from "./screen-switcher.js" */
import { openSession } from "../hanoi-client.js";
import { callLeague, leagueInAddress, leaguePath } from "../league-entry/league-api.js";
import { membershipOf } from "../league-entry/memberships.js";
import { openAttemptSeats } from "./attempt-seats.js";
import { attemptVoice, RESIGNING } from "./attempt-wording.js";
import { fetchLeagueDay } from "./league-day.js";
import { followPlayPress } from "./play-press.js";
import { recordFinishes } from "./record-finishes.js";
import { soundsFor } from "./room-sounds.js";
import { runScreens } from "./screen-switcher.js";
import {
  askScreen,
  attemptEyebrow,
  elsewhereScreen,
  isOffline,
  openingScreen,
  refusedScreen,
} from "./views/attempt-notices.js";
import { attemptResultScreen } from "./views/attempt-result.js";
// Not fetched on demand, as in a room: the clock must never run while these are on their way.
import { countdownScreen } from "./views/countdown.js";
import { raceScreen } from "./views/race.js";

/** Refusals on an open socket that the league's view explains better than a toast does. */
const FINAL_REFUSALS = ["bad_token", "room_not_found"];

const { league, date } = leagueInAddress();
const attempt = { league, date, name: membershipOf(league)?.name ?? "" };
let roomId = "";
const seats = openAttemptSeats(() => roomId);
const session = openSession(document.baseURI, () => roomId, seats);
const play = followPlayPress(session, leaguePath(league));
/** What stands in for the room, when it cannot be had. @type {ScreenChoice | null} */
let instead = null;
let isEntering = false;

/** @returns {ScreenChoice | null} */
function choose() {
  const { room, run, ending } = session;
  if (instead) return instead;
  // A result stays, whatever becomes of its room or its seat.
  if (room?.phase === "results") {
    return { name: "results", create: () => attemptResultScreen(attempt, session) };
  }
  if (ending?.code === "replaced") return notice(ending, () => elsewhereScreen(attempt, session));
  if (!room || ending || (room.phase === "lobby" && play.isPressed())) {
    return notice("opening", openingScreen);
  }
  if (room.phase === "lobby") return notice("ask", () => askScreen(attempt, room, play.press));
  const of = room.race?.race;
  if (!run) return { name: "countdown", of, create: namedCountdown };
  const options = { inLeague: true, resigning: RESIGNING };
  return { name: "race", of, create: () => raceScreen(session, options) };
}

function namedCountdown() {
  const screen = countdownScreen(session);
  screen.element.prepend(attemptEyebrow(attempt));
  return screen;
}

/** @param {unknown} of @param {ScreenChoice["create"]} create @returns {ScreenChoice} */
function notice(of, create) {
  return { name: "notice", of, create };
}

/** Asking is free: only `start` spends the attempt. */
async function enter() {
  if (isEntering) return;
  isEntering = true;
  try {
    /** @type {AttemptSeat} */
    const { room, token } = await callLeague(league, "/attempts", {
      method: "POST",
      body: { date },
    });
    roomId = room;
    instead = null;
    // Unsent moves outlive a change of token.
    seats.save({ ...seats.load(), token });
    session.resume();
  } catch (error) {
    await explain(error);
  }
  isEntering = false;
}

/** A refusal's code has several causes, and the league's view tells them apart.
 * @param {unknown} refusal */
async function explain(refusal) {
  const found = await fetchLeagueDay(league, date).catch((error) => ({ error }));
  // One screen lasts through the retries, so that it does not take the focus with each.
  const of = isOffline(refusal) && "error" in found && isOffline(found.error) ? "offline" : found;
  instead =
    "view" in found && found.entry && found.entry.status !== "racing"
      ? { name: "results", create: () => attemptResultScreen(attempt, session, found) }
      : notice(of, () => refusedScreen(attempt, found, refusal, enter));
  redraw();
}

/** @param {ServerMessage | null} message */
function followRefusals(message) {
  const { room, ending } = session;
  if (message?.type === "error") {
    // In the lobby, only a date that has closed meanwhile refuses a start this way.
    const isClosed = message.code === "wrong_phase" && room?.phase === "lobby";
    if (isClosed || FINAL_REFUSALS.includes(message.code)) session.end(message);
  } else if (ending && ending.code !== "replaced" && room?.phase !== "results") {
    explain(new Error(ending.message));
  }
}

session.subscribe(followRefusals);
recordFinishes(session);
soundsFor(session);
const redraw = runScreens(session, choose, attemptVoice(attempt));
// Replaced rather than added, so that Back does not come here only to be sent on again.
if (membershipOf(league)) enter();
else location.replace(leaguePath(league));
