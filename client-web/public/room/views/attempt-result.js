/** The end of a league's attempt: how it went, where it stands, and the way back. */

/** @import { LeagueDay } from "../../types/wire.js" */
/** @import { Attempt, Outcome } from "../attempt-wording.js" */
/** @import { FoundDay } from "../league-day.js" */
/** @import { Screen } from "../screen-switcher.js" */
/** @import { Session } from "../../room-client/session.js" */
import { dayReplayPath } from "../../league-entry/league-api.js";
import { el, fill, setText } from "../../lib/dom.js";
import { formatTime } from "../../lib/format.js";
import { isPlaced } from "../../lib/run-outcome.js";
import { figure, icon, stars } from "../../lib/widgets.js";
import { dailyRecord } from "../../records/records.js";
import { outcomeHeadline, outcomeNote, standingOf } from "../attempt-wording.js";
import { fetchLeagueDay } from "../league-day.js";
import { attemptEyebrow, leagueLink } from "./attempt-notices.js";
import { heading } from "./room-widgets.js";

/**
 * Shows the room's results at once, and the league's word on them when it comes.
 * @param {Attempt} attempt @param {Session} session
 * @param {FoundDay} [known] the league's view, which is all there is once the room has expired
 * @returns {Screen}
 */
export function attemptResultScreen(attempt, session, known) {
  const { league, date } = attempt;
  const title = heading();
  const won = el("div");
  const figures = el("dl", { class: "figures" });
  const note = el("p", { class: "muted" });
  const standing = el("div", { class: "attempt-standing", role: "status" });
  const replay = { class: "button", href: dayReplayPath(league, date) };
  const element = el(
    "section",
    { class: "gate card stack attempt", "aria-label": "Your result" },
    el("header", {}, attemptEyebrow(attempt), won, title, note),
    figures,
    standing,
    leagueLink(attempt, "primary large"),
    el("a", replay, icon("play"), "Watch the day’s replay"),
  );

  /** @param {Outcome} run @param {{ par: number | null, shortest: number | null }} board */
  function showRun(run, { par, shortest }) {
    // Drawing the same stars again would start their animation again.
    if (!isPlaced(run)) fill(won);
    else if (!won.hasChildNodes()) fill(won, stars(run.stars, { large: true }));
    setText(title, outcomeHeadline(run, shortest));
    setText(note, outcomeNote(run, par));
    fill(
      figures,
      run.ms !== null && figure("Time", formatTime(run.ms)),
      figure("Moves", run.moves),
      figure("Par", par),
      figure("Best possible", shortest),
    );
  }

  /** @param {FoundDay | null} found */
  function showStanding(found) {
    const told = found && standingOf(found);
    if (!told || !found.entry || !found.day) {
      return fill(standing, el("p", {}, "Your place is on the league’s page."));
    }
    showRun(found.entry, found.day);
    fill(
      standing,
      el("p", {}, el("b", {}, [told.place, told.points].filter(Boolean).join(" · "))),
      el("p", { class: "small" }, told.notes.join(" ")),
      isOwnDaily(found.entry, found.day) &&
        el("p", { class: "small" }, "This counts as your daily."),
    );
  }

  const results = session.room?.history[0];
  const own = results?.standings.find(({ player }) => player === session.me);
  if (results && own) showRun(own, results);
  if (known) showStanding(known);
  else fetchLeagueDay(league, date).then(showStanding, () => showStanding(null));
  return { element };
}

/** Whether this browser's own scores hold that very run. @param {Outcome} run @param {LeagueDay} day */
function isOwnDaily({ ms }, { date, key }) {
  const kept = dailyRecord(date);
  return !!kept && kept.key === key && kept.ms === ms;
}
