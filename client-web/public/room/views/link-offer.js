/** A host who alone can start or unlock a room is offered a way back to it. */

/** @import { Session } from "../session.js" */
import { fetchPart } from "./room-widgets.js";

const REASON = "Keep this link, and you can still host if this browser forgets you.";

/** @param {Session} session */
export function personalLinkDialog(session) {
  return fetchPart(session, () => import("./personal-link.js"));
}

/** Once for each room, and only between races. @param {Session} session */
export async function offerPersonalLink(session) {
  if (session.seat?.offered) return;
  const part = await personalLinkDialog(session);
  const phase = session.room?.phase;
  if (!part || (phase !== "lobby" && phase !== "results")) return;
  session.remember({ offered: true });
  part.openPersonalLink(session, REASON);
}
