/** The page of a race's replay. */

/** @import { RaceRecord } from "../types/wire.js" */

import { puzzleName } from "../games/games.js";
import { getJson } from "../lib/api.js";
import { byId, el } from "../lib/dom.js";
import { roundName } from "../lib/format.js";
import { loadPageData } from "../lib/load-page-data.js";
import { button } from "../lib/widgets.js";
import { canChallenge, challengeButton } from "../sharing/challenge-button.js";
import { copyReplayLink } from "../sharing/replay-link.js";
import { showReplay } from "./replay-screen.js";
import { dateOf } from "./wording.js";

const MISSING = {
  title: "No such race",
  text: "The link may be cut short, the race may still be running, or its record may have expired.",
};

const main = byId("main");
loadPageData(main, "api/races", MISSING, showPage);

/** @param {RaceRecord} record */
function showPage(record) {
  const { race, key, daily, match, standings } = record;
  const hasGhosts = canChallenge(standings);
  const copyLink = () => copyReplayLink(race, location.hash);
  showReplay(main, record, {
    heading: el("h1", {}, puzzleName(daily ? "daily" : key)),
    facts: [`Replay of ${dateOf(record)}`, match && roundName(match)],
    review: (player) => getJson(`api/races/${race}/review/${player}`),
    actions: [
      hasGhosts && challengeButton({ race }),
      button("Copy replay link", copyLink, { icon: "link" }),
    ],
    hasGhosts,
  });
}
