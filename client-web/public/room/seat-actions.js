/** What one may do to a player. The server has the last word; this decides what is offered. */

/** @import { Room } from "../room-client/state.js" */
import { playerOf, racersOf } from "../room-client/state.js";

/**
 * @param {Room} room @param {number | null} me @param {number} player seated, gone or a ghost
 * @param {string} [seenIn] the past race in which they were tapped
 */
export function seatActions(room, me, player, seenIn) {
  const isHost = me !== null && room.host === me;
  const seat = playerOf(room, player);
  const holdsSeat = isHost && player !== me && !!seat && !seat.ghost;
  const run = isHost ? runToJudge(room, player) : null;
  return {
    rename: isHost || (player === me && !room.settings.nicknames),
    disqualifyFrom: run && (seenIn ?? run.race) === run.race ? run : null,
    makeHost: holdsSeat,
    remove: holdsSeat,
  };
}

/** Only the race under way, or else the latest, can be judged.
 * @param {Room} room @param {number} player */
function runToJudge(room, player) {
  if (room.phase === "racing" && room.race) {
    const run = racersOf(room).find((racer) => racer.player === player);
    return run && !run.disqualified ? { race: room.race.race, name: "this race" } : null;
  }
  const [latest] = room.history;
  const run = latest?.standings.find((standing) => standing.player === player);
  return run && !run.disqualified ? { race: latest.race, name: "the last race" } : null;
}
