/** The screens before a league's attempt, and in place of it. */

/** @import { Attempt } from "../attempt-wording.js" */
/** @import { FoundDay } from "../league-day.js" */
/** @import { Screen } from "../screen-switcher.js" */
/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */
import { leaguePath } from "../../league-entry/league-api.js";
import { ApiError, messageOf } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { formatDate } from "../../lib/format.js";
import { decidedBy } from "../../lib/run-wording.js";
import { button } from "../../lib/widgets.js";
import { whyRefused } from "../attempt-wording.js";
import { goalOf, titleOf } from "../wording.js";
import { noticeScreen, waitScreen } from "./notices.js";
import { heading } from "./room-widgets.js";

/** The clock of an attempt that is under way runs on, so the page does not wait to be asked. */
const RETRY_MS = 3000;

/** @param {Attempt} attempt @param {string} [kind] */
export function leagueLink({ league }, kind = "") {
  return el("a", { class: `button ${kind}`, href: leaguePath(league) }, "Back to the league");
}

/** @param {Attempt} attempt */
export function attemptEyebrow({ name, date }) {
  return el(
    "p",
    { class: "eyebrow" },
    el("bdi", {}, name),
    " ",
    el("time", { datetime: date }, formatDate(date)),
  );
}

export function openingScreen() {
  return waitScreen("Getting your board ready…");
}

/** @param {Attempt} attempt @param {Room} room @param {() => void} play */
export function askScreen(attempt, room, play) {
  return {
    element: el(
      "div",
      { class: "gate card stack attempt" },
      el("header", {}, attemptEyebrow(attempt), heading("Ready to play?")),
      el("p", {}, el("b", {}, `${titleOf(room)}. `), goalOf(room.next_puzzle)),
      el(
        "p",
        { class: "muted" },
        `${decidedBy(room.settings.ranking)}. `,
        "You get one attempt, and the clock starts after a short countdown.",
      ),
      button("Start my attempt", play, { kind: "primary large", icon: "play" }),
      leagueLink(attempt, "quiet"),
    ),
  };
}

/** @param {Attempt} attempt @param {Session} session */
export function elsewhereScreen(attempt, session) {
  return noticeScreen(
    `You are playing ${session.isHeldByAnotherTab ? "in another tab" : "on another device"}`,
    "It is the same attempt there, with the same moves and the same clock.",
    button("Play here instead", () => session.resume(), { kind: "primary" }),
    leagueLink(attempt),
  );
}

/**
 * @param {Attempt} attempt
 * @param {FoundDay | { error: unknown }} found the league's view, or why it did not come
 * @param {unknown} refusal
 * @param {() => void} retry
 * @returns {Screen}
 */
export function refusedScreen(attempt, found, refusal, retry) {
  const reason = "view" in found && whyRefused(found, attempt.date);
  if (reason) return noticeScreen(...reason, leagueLink(attempt, "primary"));
  if ("error" in found && found.error instanceof ApiError && found.error.code === "not_found") {
    return noticeScreen(
      "This league is gone",
      "Its owner may have deleted it, or nobody has used it for a long while.",
      el("a", { class: "button primary", href: "./" }, "Front page"),
    );
  }
  const timer = isOffline(refusal) ? setInterval(retry, RETRY_MS) : undefined;
  const screen = noticeScreen(
    timer ? "Waiting for the connection" : "Your board did not load",
    `${messageOf(refusal)} If you had started, your moves are safe.`,
    button("Try again", retry, { kind: "primary" }),
    leagueLink(attempt),
  );
  return { ...screen, destroy: () => clearInterval(timer) };
}

/** @param {unknown} error */
export function isOffline(error) {
  return error instanceof ApiError && error.code === "offline";
}
