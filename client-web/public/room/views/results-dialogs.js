/** What lies one tap behind the results. It is fetched on that tap. */

/** @import { Results } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */

import { puzzleName } from "../../games/games.js";
import { el, fill } from "../../lib/dom.js";
import { decidedBy } from "../../lib/run-wording.js";
import { openDialog } from "../../lib/widgets.js";
import { followResults } from "./follow-results.js";
import { linkButton, NEW_TAB } from "./room-widgets.js";
import { mayShowWords, raceFacts, standingsTable } from "./standings.js";

/** @param {Session} session @param {Results} results */
export async function openRound(session, results) {
  const { room, me } = session;
  if (!room) return;
  const moved = results.standings.some(({ player, moves }) => player === me && moves > 0);
  const showWords = await mayShowWords(room, results, me);
  const table = el("div");
  const dialog = openDialog(
    `Round ${results.match?.round}: ${puzzleName(results.key, results.daily)}`,
    el("p", { class: "eyebrow" }, decidedBy(results.ranking)),
    table,
    moved && linkButton(`replay/${results.race}#review-${me}`, "Review my moves", "stats", NEW_TAB),
  );
  dialog.classList.add("roomy");
  followResults(session, results, dialog, (latest) => {
    const now = session.room ?? room;
    fill(table, standingsTable(now, latest, me, showWords), raceFacts(now, latest));
  });
}

export { openHistory } from "./history.js";
export { openRoom } from "./room-dialog.js";
export { openShare } from "./share-dialog.js";
