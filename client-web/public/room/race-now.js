/** Keeps a Race now room's rivals near the player's own pace. */

/** @import { Session } from "../room-client/session.js" */

import { toast } from "../lib/widgets.js";
import { countRaces, paceLevel, paceRoom, rivalsFor, savePaceRoom } from "../room-entry/pace.js";

/** Does nothing in a room that this browser's Race now did not make. @param {Session} session */
export function followPace(session) {
  follow(session);
  session.subscribe((message) => {
    // A welcome brings what happened while we were away.
    if (["results", "welcome", "room"].includes(message?.type ?? "")) follow(session);
  });
}

/** @param {Session} session */
function follow(session) {
  const { room, me } = session;
  // A second seat in this browser is somebody else, and is not the host.
  if (!room || !session.isHost) return;
  const counted = room.history.filter(
    ({ standings }) => !standings.some((run) => run.player === me && run.disqualified),
  );
  const change = countRaces(room.room, counted, me, room.settings);
  const level = paceLevel();
  if (change > 0) toast(`Level up! You’re now level ${level}, with faster rivals.`);
  if (change < 0) toast(`Back to level ${level}. Your next rivals are a little slower.`);

  const entry = paceRoom(room.room);
  if (!entry || entry.level === level || room.settings.match) return;
  /** @param {number} wanted */
  const hasRivalsFor = (wanted) => room.settings.rivals.join() === rivalsFor(wanted).join();
  // Noted only once the server agrees, so that a lost message is sent again.
  if (hasRivalsFor(level)) savePaceRoom({ ...entry, level });
  // Rivals that the host chose by hand are left alone.
  else if (hasRivalsFor(entry.level) && (room.phase === "results" || room.phase === "lobby")) {
    session.command({ type: "configure", settings: { rivals: rivalsFor(level) } });
  }
}
