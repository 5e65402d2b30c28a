/** What lies one tap behind the results. It is fetched on that tap. */

/** @import { Results, Standing } from "../../../types/wire.js" */
/** @import { Session } from "../session.js" */

import { puzzleName } from "../../games/games.js";
import { getJson } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { withRetries } from "../../lib/retry.js";
import { decidedBy } from "../../lib/run-outcome.js";
import { button, openDialog } from "../../lib/widgets.js";
import { dailyRecord } from "../../records/records.js";
import { canChallenge, challengeButton } from "../../sharing/challenge-button.js";
import { copyReplayLink } from "../../sharing/replay-link.js";
import { finishCard, shareCard } from "../../sharing/share-card.js";
import { matchShareText } from "../match-wording.js";
import { historyPanel, styled } from "./history.js";
import { linkButton, NEW_TAB } from "./room-widgets.js";
import { mayShowWords, raceFacts, standingsTable } from "./standings.js";

/** @param {Session} session @param {Results} results */
export async function openRound({ room, me }, results) {
  if (!room) return;
  const moved = results.standings.some(({ player, moves }) => player === me && moves > 0);
  const showWords = await mayShowWords(room, results, me);
  const dialog = openDialog(
    `Round ${results.match?.round}: ${puzzleName(results.key, results.daily)}`,
    el("p", { class: "eyebrow" }, decidedBy(results.ranking)),
    el("div", {}, standingsTable(room, results, me, showWords), raceFacts(room, results)),
    moved && linkButton(`replay/${results.race}#review-${me}`, "Review my moves", "stats", NEW_TAB),
  );
  dialog.classList.add("roomy");
}

/** @param {Session} session @param {Results} results */
export function openShare({ room, me }, results) {
  if (!room) return;
  const { race, standings } = results;
  const own = standings.find(({ player }) => player === me);
  const final = room.match?.over && matchShareText(room.match, me);
  const sendBack = room.settings.challenge ? "Send the challenge back" : undefined;
  openDialog(
    "Share",
    final ? shareCard(final) : own && raceCard(results, own),
    canChallenge(standings) && challengeButton({ race }, sendBack),
    button("Copy replay link", () => copyReplayLink(race), { icon: "link" }),
  );
}

/** @param {Session} session */
export async function openHistory({ room }) {
  if (!room) return;
  await styled;
  openDialog("History", historyPanel(room)).classList.add("roomy");
}

export { openRoom } from "./room-dialog.js";

/** A daily's share text is that of its first finish. @param {Results} results @param {Standing} own */
function raceCard({ race, key, daily, par, shortest, standings }, own) {
  const { player, moves, ms, stars, hinted, rank } = own;
  if (ms === null) return null;
  const first = daily ? dailyRecord(daily) : null;
  if (first && first.ms !== ms) return finishCard(first);
  const place = standings.length > 1 ? { rank, racers: standings.length } : {};
  const review = withRetries(() => getJson(`api/races/${race}/review/${player}`));
  return finishCard({ key, daily, par, shortest, moves, ms, stars, hinted, ...place }, { review });
}
