/** The screens of one whose seat has gone, has moved, or is about to change. */

import { el } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { nameOf } from "../wording.js";
import { newRoomButton, noticeScreen } from "./notices.js";

const MINUTE_MS = 60_000;

/** @param {number} until @param {string | undefined} watch @param {() => void} onOver */
export function kickedScreen(until, watch, onOver) {
  const minute = new Date(Math.ceil(until / MINUTE_MS) * MINUTE_MS);
  const time = minute.toLocaleTimeString([], { timeStyle: "short" });
  const timer = setInterval(() => Date.now() >= until && onOver(), 1000);
  const screen = noticeScreen(
    "The host removed you",
    `You no longer have a seat in this room. You can join again at ${time}.`,
    newRoomButton(),
    !!watch && el("a", { class: "button", href: `w/${watch}` }, "Watch instead"),
  );
  return { ...screen, destroy: () => clearInterval(timer) };
}

/** @param {boolean} isDevice @param {() => void} takeOver @param {() => void} joinSeparately */
export function replacedScreen(isDevice, takeOver, joinSeparately) {
  return noticeScreen(
    `You are playing ${isDevice ? "on another device" : "in another tab"}`,
    isDevice
      ? "Your personal link was opened there, and your seat and your moves went with it."
      : "Your seat and your moves went with you. Only one tab can hold a seat.",
    button("Play here instead", takeOver, { kind: "primary" }),
    button("Join as another player", joinSeparately),
  );
}

/** @param {"malformed" | "void"} fault @param {() => void} goOn */
export function badLinkScreen(fault, goOn) {
  return noticeScreen(
    "This personal link does not work",
    fault === "void"
      ? "It opens no seat in this room. Its player may have left, or been removed."
      : "Part of it is missing or mistyped. Copy the whole link, and try again.",
    button("Go on to the room", goOn, { kind: "primary" }),
  );
}

/**
 * @param {{ name: string } | undefined} holder of the seat that this browser has
 * @param {boolean} isHost
 * @param {{ both: (() => void) | null, replace: () => void, keep: () => void }} ways
 */
export function otherSeatScreen(holder, isHost, { both, replace, keep }) {
  const who = `${holder ? nameOf(holder) : "another player"}${isHost ? ", the host" : ""}`;
  const loss = isHost ? "that seat and its host’s tools" : "that seat";
  return noticeScreen(
    "You already have a seat here",
    `This browser plays as ${who}, and the link is for a different seat. ` +
      `If you switch for good, this browser forgets ${loss}.`,
    !!both && button("Use the link in this tab only", both, { kind: "primary" }),
    button("Switch for good", replace, { kind: isHost ? "danger" : "" }),
    button("Keep my seat", keep),
  );
}
