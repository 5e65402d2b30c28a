/** The screen after a race. It fits a phone: all but the standings and the next step is a tap away. */

/** @import { MatchView, Results } from "../../types/wire.js" */
/** @import { Screen } from "../screen-switcher.js" */
/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */
/** @import { DrawName } from "./managed-names.js" */

import { puzzleName } from "../../games/games.js";
import { el, fill, setText } from "../../lib/dom.js";
import { loadStyles, withStyles } from "../../lib/loading.js";
import { decidedBy } from "../../lib/run-wording.js";
import { button, icon, stars } from "../../lib/widgets.js";
import { ownOutcome, placeHeadline, podiumOf } from "../results-wording.js";
import { managedNames } from "./managed-names.js";
import { nextStep } from "./next-step.js";
import { podium } from "./podium.js";
import { fetchPart, heading, keepFocus, NEW_TAB, whenChanged } from "./room-widgets.js";
import { mayShowWords, raceFacts, standingsTable } from "./standings.js";

loadStyles("room/results.css");

/** @param {Session} session @returns {Screen} */
export function resultsScreen(session) {
  const { me } = session;
  const drawName = managedNames(session);
  const eyebrow = el("p", { class: "eyebrow" });
  const title = heading();
  const outcome = el("p", { class: "outcome" });
  const scrolls = { tabindex: 0, role: "group", "aria-label": "Standings" };
  const body = el("div", { class: "results-body", ...scrolls });
  const after = el("p", { class: "up-next" });
  const more = el("nav", { class: "results-more", "aria-label": "More" });
  const step = me === null ? null : nextStep(session);
  const element = el(
    "section",
    { class: "results", "aria-label": "Results" },
    el("header", { class: "center" }, eyebrow, title, outcome),
    body,
    after,
    more,
    step?.element,
  );
  element.hidden = true;

  let latest = 0;

  /** The host can rename and disqualify, so results change while they are read. */
  const show = whenChanged(
    /** @param {Results} results @param {MatchView | null} match @param {boolean} _isHost */
    async (results, match, _isHost) => {
      const room = /** @type {Room} */ (session.room);
      const turn = ++latest;
      // Without the match's views, the round is still shown as a race.
      const views = match && (await withStyles(import("./match-results.js")).catch(() => null));
      const showWords = !views && (await mayShowWords(room, results, me));
      if (turn !== latest) return;
      const refocus = keepFocus();
      const view = views
        ? views.matchView(room, match, me, drawName)
        : raceView(room, results, me, showWords, drawName);
      setText(eyebrow, view.eyebrow);
      setText(title, view.title);
      setText(outcome, view.outcome);
      fill(body, view.parts);
      fill(after, view.after);
      if (element.dataset.view === view.name) return refocus();
      element.dataset.view = view.name;
      fill(more, moreButtons(session, results, view.name !== "race"));
      element.hidden = false;
      title.focus({ preventScroll: true });
    },
  );

  return {
    element,
    // The heading takes it once it has something to say.
    focus() {},
    update() {
      const { room, isHost } = session;
      if (room?.phase === "results") show(room.history[0], room.match, isHost);
      step?.update();
    },
  };
}

/** @param {Room} room @param {Results} results @param {number | null} me
 * @param {boolean} showWords @param {DrawName} drawName */
function raceView(room, results, me, showWords, drawName) {
  const { key, daily, ranking, standings } = results;
  const own = standings.find(({ player }) => player === me);
  return {
    name: "race",
    eyebrow: `${puzzleName(key, daily)} · ${decidedBy(ranking)}`,
    title: placeHeadline(results, own),
    outcome: own ? ownOutcome(results, own) : "",
    parts: [
      podium(podiumOf(results), (standing) => stars(standing.stars)),
      el(
        "div",
        {},
        standingsTable(room, results, me, showWords, drawName),
        raceFacts(room, results),
      ),
    ],
    after: null,
  };
}

/** @param {Session} session @param {Results} results @param {boolean} inMatch */
function moreButtons(session, results, inMatch) {
  const { me } = session;
  /** @param {string} label @param {string} name @param {"play" | "stats"} glyph */
  const link = (label, name, glyph, hash = "") => {
    const props = { href: `replay/${results.race}${hash}`, "aria-label": name, ...NEW_TAB };
    return el("a", { class: "button quiet", ...props }, icon(glyph), label);
  };
  /** @param {string} label @param {Parameters<typeof icon>[0]} glyph
   * @param {keyof typeof import("./results-dialogs.js")} dialog */
  const opener = (label, glyph, dialog) => {
    const open = async () => {
      const dialogs = await fetchPart(session, () => import("./results-dialogs.js"));
      dialogs?.[dialog](session, session.room?.history[0] ?? results);
    };
    return button(label, open, { kind: "quiet", icon: glyph });
  };
  const moved = results.standings.some(({ player, moves }) => player === me && moves > 0);
  return [
    inMatch && opener("Last round", "flag", "openRound"),
    link("Replay", "Watch the replay", "play"),
    moved && !inMatch && link("Review", "Review my moves", "stats", `#review-${me}`),
    opener("Share", "share", "openShare"),
    opener("History", "clock", "openHistory"),
    me !== null && opener("Room", "users", "openRoom"),
  ];
}
