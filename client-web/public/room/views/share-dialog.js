/** The results' Share dialog: one's own result, a challenge, the replay's link and the key. */

/** @import { Results, Standing } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */

import { getJson } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { withRetries } from "../../lib/retry.js";
import { isPlaced } from "../../lib/run-outcome.js";
import { button, openDialog } from "../../lib/widgets.js";
import { dailyRecord } from "../../records/records.js";
import { canChallenge, challengeButton } from "../../sharing/challenge-button.js";
import { keyToCopy } from "../../sharing/copy-key.js";
import { copyReplayLink } from "../../sharing/replay-link.js";
import { finishCard, shareCard } from "../../sharing/share-card.js";
import { matchShareText } from "../match-wording.js";
import { followResults } from "./follow-results.js";

/** @param {Session} session @param {Results} opened */
export function openShare(session, opened) {
  const body = el("div", { class: "stack" });
  const copyLink = button("Copy replay link", () => copyReplayLink(opened.race), { icon: "link" });
  const dialog = openDialog("Share", body, copyLink, keyToCopy(opened.key));
  followResults(session, opened, dialog, (results) => {
    const { room, me } = session;
    const own = results.standings.find(({ player }) => player === me);
    const final = room?.match?.over && matchShareText(room.match, me);
    fill(body, final ? shareCard(final) : own && raceCard(results, own), challenge(results, own));
    body.hidden = !body.hasChildNodes();
  });
}

/**
 * A finisher sends their own run. Anybody else can pass on the winner's, but has nothing to send back.
 * @param {Results} results @param {Standing} [own]
 */
function challenge({ race, standings }, own) {
  const isReply = standings.some(({ ghost, level }) => ghost && !level);
  if (own && isPlaced(own)) {
    const label = isReply ? "Send the challenge back" : undefined;
    return challengeButton({ race, player: own.player }, label);
  }
  if (own && isReply) {
    const note = "To send the challenge back, race again and finish.";
    return el("p", { class: "muted" }, note);
  }
  return canChallenge(standings) && challengeButton({ race });
}

/** A daily's share text is that of its first finish. @param {Results} results @param {Standing} own */
function raceCard({ race, key, daily, par, shortest, ranking, standings }, own) {
  const { player, moves, ms, stars, hinted, rank, too_fast } = own;
  if (ms === null || !isPlaced(own)) return null;
  const first = daily ? dailyRecord(daily) : null;
  if (first && first.ms !== ms) return finishCard(first);
  const place = standings.length > 1 ? { rank, racers: standings.length, ranking } : {};
  const review = withRetries(() => getJson(`api/races/${race}/review/${player}`));
  const finish = { key, daily, par, shortest, moves, ms, stars, hinted, too_fast, ...place };
  return finishCard(finish, { review });
}
