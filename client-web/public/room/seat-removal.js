/** @import { Seat } from "../room-client/seat.js" */
/** @import { Ending } from "../room-client/session.js" */

import { msSinceSeen } from "../room-client/seat.js";
import { REMOVAL_MS } from "./seat-storage.js";

/**
 * When the host removed this browser's player, or null if that is not why the seat has gone.
 *
 * One who was offline just then is told only that the token is void. A seat is held for a while
 * after a drop, so it was the host, unless its owner may have left from another tab or device.
 * The removal is dated as early as it can have been.
 * @param {Ending["code"]} code
 * @param {Seat | null} stored the lost seat, if the browser still holds it
 */
export function removedAt(code, stored) {
  if (code === "kicked") return Date.now();
  if (code !== "bad_token" || !stored?.seenAt || stored.linked || stored.host) return null;
  return msSinceSeen(stored) < REMOVAL_MS ? stored.seenAt : null;
}
