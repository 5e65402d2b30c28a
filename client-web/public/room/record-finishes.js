/** @import { DailyInfo, Results } from "../types/wire.js" */
/** @import { Session } from "../room-client/session.js" */
/** @typedef {typeof import("../records/records.js")} Records */

import { parsePuzzle } from "../games/games.js";
import { getJson } from "../lib/api.js";
import { startedRace } from "../room-client/state.js";

/** Puts the player's finishes and hints in this browser's records. @param {Session} session */
export function recordFinishes(session) {
  const record = async () => {
    const { room, me, player, seat, ending } = session;
    const raced = room?.history.some(({ standings }) => standings.some((run) => run.player === me));
    if (seat?.solved && !session.isRacing) {
      import("./late-finish.js").then(
        ({ settleLateFinish }) => settleLateFinish(session),
        () => {},
      );
    }
    // One who has only watched is spared the download. After a failed one, a reload catches up.
    const records =
      (raced || player?.status) && (await import("../records/records.js").catch(() => null));
    if (!records) return;
    recordOwnResults(room?.history ?? [], me, records);
    const race = room?.phase === "racing" ? startedRace(room) : null;
    if (!race?.daily || player?.status !== "finished") return;
    // The streak must not wait for slower racers: the tab may be gone by then.
    /** On failure, the results record it. @type {DailyInfo | null} */
    const info = await getJson(`api/daily?date=${race.daily}`).catch(() => null);
    if (!info) return;
    const key = `${info.puzzle_id}:${info.seed}`;
    const finish = { ...player, key, daily: race.daily, par: race.par, shortest: info.shortest };
    // The host may have acted while the key was fetched.
    const isVoid = [player, session.player].some((own) => own?.disqualified);
    if (isVoid || ending?.code === "kicked") records.withdrawRace(finish);
    else records.recordRace(finish);
  };
  record();
  session.subscribe((message) => {
    const isOwn = message && "player" in message && message.player === session.me;
    // A welcome brings what happened while we were away.
    const causes = [
      "results",
      "amended",
      "welcome",
      ...(isOwn ? ["finished", "disqualified"] : []),
    ];
    if (causes.includes(message?.type ?? "") || session.ending?.code === "kicked") record();
  });
}

/** @param {Results[]} history @param {number | null} me @param {Records} records */
function recordOwnResults(history, me, { markHinted, recordRace, withdrawRace }) {
  for (const { standings, key, daily, par, shortest } of history) {
    const standing = standings.find(({ player }) => player === me);
    if (!standing) continue;
    const { moves, ms, stars, hinted, disqualified } = standing;
    const record = disqualified ? withdrawRace : recordRace;
    if (ms !== null) record({ key, daily, moves, ms, stars, hinted, par, shortest });
    if (hinted && parsePuzzle(key).game.hintsLast) markHinted(key);
  }
}
