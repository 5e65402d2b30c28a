/** @import { DailyInfo } from "../../types/wire.js" */
/** @import { Session } from "./session.js" */

import { parsePuzzle } from "../games/games.js";
import { getJson } from "../lib/api.js";
import { hasFinished, markHinted, recordRace } from "../records/records.js";
import { startedRace } from "./state.js";

/** Puts the player's finishes and hints in this browser's records. @param {Session} session */
export function recordFinishes(session) {
  const record = () => {
    recordOwnDaily(session);
    recordOwnResults(session);
  };
  record();
  session.subscribe((message) => {
    const own = message?.type === "finished" && message.player === session.me;
    // A welcome brings what happened while we were away.
    if (own || message?.type === "results" || message?.type === "welcome") record();
  });
}

/** @param {Session} session */
function recordOwnResults({ room, me }) {
  for (const { standings, key, daily, par, shortest } of room?.history ?? []) {
    const standing = standings.find(({ player }) => player === me);
    if (!standing) continue;
    const { moves, ms, stars, hinted } = standing;
    if (ms !== null) recordRace({ key, daily, moves, ms, stars, hinted, par, shortest });
    else if (hinted && parsePuzzle(key).game.hintsLast && !hasFinished(key)) markHinted(key);
  }
}

/** The streak must not wait for slower racers: the tab may be gone by then.
 * @param {Session} session */
async function recordOwnDaily({ room, player }) {
  const race = room?.phase === "racing" ? startedRace(room) : null;
  if (!race?.daily || player?.status !== "finished") return;
  /** On failure, the results record it. @type {DailyInfo | null} */
  const info = await getJson(`api/daily?date=${race.daily}`).catch(() => null);
  if (!info) return;
  const { moves, ms, stars, hinted } = player;
  const key = `${info.puzzle_id}:${info.seed}`;
  const { daily, par } = race;
  recordRace({ key, daily, moves, ms, stars, hinted, par, shortest: info.shortest });
}
