/** @import { DailyInfo } from "../../types/wire.js" */
/** @import { Session } from "./session.js" */
/** @typedef {typeof import("../records/records.js")} Records */
/** @typedef {Pick<Session, "room" | "me" | "player">} Visit */

import { parsePuzzle } from "../games/games.js";
import { getJson } from "../lib/api.js";
import { startedRace } from "./state.js";

/** Puts the player's finishes and hints in this browser's records. @param {Session} session */
export function recordFinishes(session) {
  const record = async () => {
    const { room, me, player } = session;
    const raced = room?.history.some(({ standings }) => standings.some((run) => run.player === me));
    // One who has only watched is spared the download. After a failed one, a reload catches up.
    const records =
      (raced || player?.status) && (await import("../records/records.js").catch(() => null));
    if (!records) return;
    recordOwnDaily({ room, me, player }, records);
    recordOwnResults({ room, me, player }, records);
  };
  record();
  session.subscribe((message) => {
    const own = message?.type === "finished" && message.player === session.me;
    // A welcome brings what happened while we were away.
    if (own || message?.type === "results" || message?.type === "welcome") record();
  });
}

/** @param {Visit} visit @param {Records} records */
function recordOwnResults({ room, me }, { hasFinished, markHinted, recordRace }) {
  for (const { standings, key, daily, par, shortest } of room?.history ?? []) {
    const standing = standings.find(({ player }) => player === me);
    if (!standing) continue;
    const { moves, ms, stars, hinted } = standing;
    if (ms !== null) recordRace({ key, daily, moves, ms, stars, hinted, par, shortest });
    else if (hinted && parsePuzzle(key).game.hintsLast && !hasFinished(key)) markHinted(key);
  }
}

/** The streak must not wait for slower racers: the tab may be gone by then.
 * @param {Visit} visit @param {Records} records */
async function recordOwnDaily({ room, player }, { recordRace }) {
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
