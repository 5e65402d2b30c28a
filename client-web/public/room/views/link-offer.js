/** A host who alone can start or unlock a room is offered a way back to it. */

/** @import { Session } from "../../room-client/session.js" */
import { erasureWarning } from "../../lib/storage.js";
import { fetchPart } from "./room-widgets.js";

function reasonToKeepLink() {
  const warning = erasureWarning("you");
  if (warning) return `${warning} Keep this link, and you can still host.`;
  return "Keep this link, and you can still host if this browser forgets you.";
}

/** @param {Session} session */
export function personalLinkDialog(session) {
  return fetchPart(session, () => import("./personal-link.js"));
}

/** Until it has been read once in this room, and never over the host's own race.
 * @param {Session} session */
export async function offerPersonalLink(session) {
  if (session.seat?.offered) return;
  const part = await personalLinkDialog(session);
  if (session.player?.status === "racing") return;
  const dialog = await part?.openPersonalLink(session, reasonToKeepLink());
  // Starting a class can change the screen behind it.
  dialog?.classList.add("must-read");
  dialog?.addEventListener("close", () => {
    if (dialog.returnValue !== "unread") session.remember({ offered: true });
  });
}
