/** A host who alone can start or unlock a room is offered a way back to it. */

/** @import { Session } from "../session.js" */
import { stored } from "../../lib/storage.js";
import { fetchPart } from "./room-widgets.js";

const ROOMS_KEPT = 50;
const REASON = "Keep this link, and you can still host if this browser forgets you.";

const offers = stored("link-offers", (raw) => ({
  ...raw,
  rooms: Array.isArray(raw.rooms) ? raw.rooms : [],
}));

/** @param {Session} session */
export function personalLinkDialog(session) {
  return fetchPart(session, () => import("./personal-link.js"));
}

/** Once for each room, and only between races. @param {Session} session */
export async function offerPersonalLink(session) {
  const part = await personalLinkDialog(session);
  const { room } = session;
  if (!part || !room || room.phase === "countdown" || room.phase === "racing") return;
  if (offers.read().rooms.includes(room.watch)) return;
  offers.update((saved) => ({ ...saved, rooms: [...saved.rooms, room.watch].slice(-ROOMS_KEPT) }));
  part.openPersonalLink(session, REASON);
}
