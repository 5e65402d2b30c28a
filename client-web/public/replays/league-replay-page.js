/** The page that replays all the runs of a league's day together. */

/** @import { LeagueView, RaceRecord } from "../types/wire.js" */

import { parsePuzzle, puzzleName } from "../games/games.js";
import {
  attemptPath,
  callLeague,
  dayReplayPath,
  leagueInAddress,
  leaguePath,
} from "../league-entry/league-api.js";
import { ApiError } from "../lib/api.js";
import { byId, el } from "../lib/dom.js";
import { formatDate } from "../lib/format.js";
import { showFailure, showInstead } from "../lib/load-page-data.js";
import { siteLink } from "../lib/site-link.js";
import { button, icon, toast } from "../lib/widgets.js";
import { acceptSpoiler, wouldSpoil } from "../records/spoilers.js";
import { copyText } from "../sharing/share.js";
import { whyNoReplay } from "./league-wording.js";
import { showReplay } from "./replay-screen.js";

const NO_LEAGUE = {
  title: "No such league",
  text: "The link may be cut short, or the league may have been deleted.",
};

const main = byId("main");
const { league, date } = leagueInAddress();
load();

async function load() {
  try {
    /** @type {[LeagueView | ApiError, RaceRecord | ApiError]} */
    const [view, record] = await Promise.all([ask(""), ask(`/days/${date}`)]);
    if (view instanceof ApiError) showInstead(main, NO_LEAGUE, link("./", "Front page", "primary"));
    else if (record instanceof ApiError) explain(view, record.code === "wrong_phase");
    else showDay(view, record);
  } catch (error) {
    showFailure(main, error, load);
  }
}

/** Gives a refusal as an answer, unless trying again might help. @param {string} route */
function ask(route) {
  return callLeague(league, route).catch((error) => {
    if (["not_found", "wrong_phase"].includes(error.code)) return error;
    throw error;
  });
}

/** @param {LeagueView} view @param {boolean} isHidden */
function explain(view, isHidden) {
  const { play, ...reason } = whyNoReplay(view, date, isHidden);
  showInstead(
    main,
    reason,
    !!play && link(attemptPath(league, date), play, "primary"),
    link(leaguePath(league), "Go to the league", play ? "" : "primary"),
  );
}

/** @param {LeagueView} view @param {RaceRecord} record */
function showDay({ name, you }, record) {
  const { key, daily } = record;
  // A board that was drawn for the league is over for this reader, so a warning would only be in the way.
  if (!daily && parsePuzzle(key).seed !== null && wouldSpoil(key)) acceptSpoiler(key);
  showReplay(main, record, {
    heading: [
      el(
        "a",
        { class: "back small", href: leaguePath(league) },
        icon("left"),
        " Back to the league",
      ),
      el("h1", {}, el("bdi", {}, name), `, ${formatDate(date)}`),
    ],
    facts: [puzzleName(daily ? "daily" : key)],
    review: (member) => callLeague(league, `/days/${date}/review/${member}`),
    actions: [button("Copy replay link", copyLink, { icon: "link" })],
    hasGhosts: false,
    viewer: you,
  });
}

async function copyLink() {
  const { url, warning } = await siteLink(dayReplayPath(league, date) + location.hash);
  await copyText(url);
  if (warning) toast(warning);
}

/** @param {string} href @param {string} label @param {string} kind */
function link(href, label, kind) {
  return el("a", { class: `button ${kind}`, href }, label);
}
