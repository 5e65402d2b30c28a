/** @import { Session } from "../../room-client/session.js" */
import { openDialog } from "../../lib/widgets.js";
import { fetchPart, keepCurrent } from "./room-widgets.js";

/** Opens the room's players, settings and tools, which are fetched on this tap.
 * @param {Session} session */
export async function openRoom(session) {
  const part = await fetchPart(session, () => import("./room-details.js"));
  const details = part?.roomDetails(session);
  if (details) keepCurrent(session, openDialog("Room", details.element), details.update);
}
