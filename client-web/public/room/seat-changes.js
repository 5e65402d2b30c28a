/** What a room's page does when its seat is lost, or a personal link brings another. */

/** @import { ScreenChoice } from "./screen-switcher.js" */
/** @import { RoomPage } from "./seat-link.js" */
/** @import { Ending } from "../room-client/session.js" */
import { forgetRoom } from "../room-entry/recent-rooms.js";
import { hasSeatLink } from "./room-url.js";
import { followSeatLink } from "./seat-link.js";
import { removedAt } from "./seat-removal.js";
import { kickedScreen, replacedScreen } from "./views/seat-notices.js";

const SEAT_LOST = "Your old seat has been given up. Join again for a new one.";

/**
 * @param {RoomPage} page
 * @returns {(watch?: string) => ScreenChoice | undefined} the notice to show now, if there is one
 */
export function followSeat(page) {
  const { session, seats, enter, showJoinScreen, redraw } = page;
  const linkNotice = hasSeatLink() ? followSeatLink(page) : null;
  /** @type {Ending | null} */
  let settled = null;

  function settle() {
    const { ending, seat, room } = session;
    if (!ending || ending === settled || hasSeatLink()) return;
    settled = ending;
    if (ending.code === "replaced" || ending.code === "room_not_found") return;
    // Another tab may have given the seat up, and even taken a new one.
    const stored = seats.load();
    const held = stored?.token === seat?.token ? stored : null;
    const removal = removedAt(ending.code, held);
    if (removal) seats.bar(removal);
    if (["kicked", "bad_token", "left"].includes(ending.code)) {
      ending.message = ending.code === "bad_token" && !removal ? SEAT_LOST : "";
      session.seat = null;
      if (held) seats.clear();
      if (held && room && !seats.isSeparate()) forgetRoom(room.room);
    }
    showJoinScreen();
  }

  function joinSeparately() {
    seats.separate();
    session.end({ code: "left", message: "" });
  }

  session.subscribe(settle);
  settle();
  return (watch) => {
    if (hasSeatLink()) return linkNotice?.();
    if (session.ending?.code === "replaced") {
      const isDevice = !!session.seat?.linked && !session.isHeldByAnotherTab;
      const create = () => replacedScreen(isDevice, enter, joinSeparately);
      return { name: "notice", of: session.ending, create };
    }
    const until = seats.barredUntil();
    if (!until) return undefined;
    const create = () => kickedScreen(until, watch, redraw);
    return { name: "notice", of: `${until} ${watch}`, create };
  };
}
