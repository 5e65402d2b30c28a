/** Takes the seat that a personal link names, and loses no other without asking. */

/** @import { Snapshot } from "../types/wire.js" */
/** @import { ScreenChoice } from "./screen-switcher.js" */
/** @import { SeatStorage } from "./seat-storage.js" */
/** @import { Session } from "../room-client/session.js" */
import { getJson } from "../lib/api.js";
import { roomId } from "./room-url.js";
import { badLinkScreen, otherSeatScreen } from "./views/seat-notices.js";

/**
 * @typedef {object} RoomPage
 * @property {Session} session
 * @property {SeatStorage} seats
 * @property {() => void} enter takes the stored seat, or else asks for a name
 * @property {() => void} showJoinScreen
 * @property {() => void} redraw
 */

const TOKEN = /^[0-9a-f]{32}$/;

/**
 * The token stays in the history entry until its fate is known, so a reload carries on.
 * @param {RoomPage} page
 * @returns {() => ScreenChoice | undefined} the notice to show meanwhile
 */
export function followSeatLink({ session, seats, enter, redraw }) {
  // A link at the end of a sentence brings the full stop with it.
  const token = history.state.seatLink.replace(/\W+$/, "").toLowerCase();
  const held = seats.load();
  /** @type {ScreenChoice | undefined} */
  let notice;

  /** @param {ScreenChoice["create"]} [create] */
  function show(create) {
    notice = create && { name: "notice", of: create, create };
    redraw();
  }

  function dropLink() {
    history.replaceState({ ...history.state, seatLink: null }, "");
  }

  function goOnWithout() {
    dropLink();
    session.seat = session.ending = null;
    enter();
  }

  /** A seat that is stored already gives way only once the server has accepted the link.
   * @param {boolean} [inThisTab] keeps the browser's seat for its other tabs */
  function take(inThisTab) {
    const stop = session.subscribe((message) => {
      const { ending } = session;
      if (message?.type !== "welcome" && !ending) return;
      stop();
      if (ending?.code === "bad_token") {
        if (seats.load()?.token === token) seats.clear();
        return show(() => badLinkScreen("void", goOnWithout));
      }
      dropLink();
      if (ending) return session.refresh();
      if (inThisTab) seats.separate();
      seats.clear();
      session.remember();
    });
    show();
    session.resume({ ...(held?.token === token && held), token, linked: true });
  }

  async function askFirst() {
    /** @type {Snapshot | null} */
    const room = await getJson(`api/rooms/${roomId()}`).catch(() => null);
    const holder = room?.players.find(({ player }) => player === held?.player);
    const hasGone = room && typeof held?.player === "number" && !holder;
    if (hasGone) return take();
    const isHost = !!held?.host || (!!holder && holder.player === room?.host);
    show(() =>
      otherSeatScreen(holder, isHost, {
        both: seats.isSeparate() ? null : () => take(true),
        replace: () => take(),
        keep: goOnWithout,
      }),
    );
  }

  if (!TOKEN.test(token)) show(() => badLinkScreen("malformed", goOnWithout));
  else if (held && held.token !== token) askFirst();
  else take();
  return () => notice;
}
