/** A board that was solved offline, in a race that ended before the moves arrived. */

/** @import { RaceRecord } from "../types/wire.js" */
/** @import { Session } from "../room-client/session.js" */
import { stars } from "../hanoi-engine.js";
import { getJson } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { formatTime, plural } from "../lib/format.js";
import { button, openDialog } from "../lib/widgets.js";
import { recordRace } from "../records/records.js";

/** The race whose news is being fetched or read. @type {string | null} */
let telling = null;

/** Records the finish, and says what became of it until that has been read.
 * @param {Session} session */
export async function settleLateFinish(session) {
  const { room, seat, me } = session;
  const solved = seat?.solved;
  const isUnderWay = room?.phase === "racing" && room.race?.race === solved?.race;
  if (!solved || isUnderWay || telling === solved.race) return;
  telling = solved.race;
  /** On failure, the next welcome or results try again. @type {RaceRecord | null} */
  const race = await getJson(`api/races/${solved.race}`).catch(() => null);
  telling = null;
  if (!race) return;
  const own = race.standings.find(({ player }) => player === me);
  const forget = () => session.remember({ solved: undefined });
  if (!own || own.status === "finished" || own.disqualified) return forget();

  const run = { ...race, moves: solved.moves, ms: solved.ms, hinted: own.hinted };
  recordRace(
    { ...run, stars: stars({ ...run, game: race.board.game }) },
    Date.parse(race.ended_at),
  );
  if (session.player?.status === "racing") return;

  telling = solved.race;
  const score = `${plural(solved.moves, "move")} and ${formatTime(solved.ms)}`;
  const dialog = openDialog(
    "Your finish came too late",
    el(
      "p",
      {},
      `You solved it in ${score}, but the race was over before your moves reached the server. `,
      "The results show only the moves that arrived in time.",
    ),
    race.daily && el("p", {}, el("b", {}, "It still counts as your daily.")),
    button("OK", () => dialog.close(), { kind: "primary" }),
  );
  dialog.classList.add("must-read");
  dialog.addEventListener("close", () => {
    telling = null;
    if (dialog.returnValue !== "unread") forget();
  });
}
