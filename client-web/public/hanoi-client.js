// A client for a room of Hanoi Race, which reconnects and resends by itself.

/** @import { SeatStore } from "./room-client/session.js" */
import { lineTo } from "./room-client/connection.js";
import { Session } from "./room-client/session.js";

/**
 * The whole client, for this site's own pages. It is not public, and may change in any release.
 * @internal
 * @param {string} site its root @param {() => string} roomId @param {SeatStore} [seats]
 */
export function openSession(site, roomId, seats) {
  return new Session(lineTo(site, roomId), seats);
}
