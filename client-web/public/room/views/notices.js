/** The screens of one who is not, or no longer, in the room. */

import { messageOf } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { button, toast } from "../../lib/widgets.js";
import { heading } from "./room-widgets.js";

const roomEntry = () => import("../../room-entry/create-and-join.js");

/** @param {string} title @param {string} text @param {...(Node | false)} actions */
export function noticeScreen(title, text, ...actions) {
  const row = el("div", { class: "row" }, actions);
  return {
    element: el("div", { class: "gate card stack" }, heading(title), el("p", {}, text), row),
  };
}

export function newRoomButton() {
  const open = () =>
    roomEntry()
      .then(({ openNewRoom }) => openNewRoom())
      .catch((error) => toast(messageOf(error)));
  return button("Open a new room", open, { kind: "primary" });
}

export function waitScreen(text = "Opening the room…") {
  return {
    element: el("div", { class: "gate center muted" }, heading(text, "slow")),
  };
}

export function unloadedScreen() {
  return noticeScreen(
    "Part of the page did not arrive",
    "The connection dropped, or the server was updated. Your seat and your results are safe.",
    button("Reload", () => location.reload(), { kind: "primary" }),
  );
}

export function expiredScreen() {
  const screen = noticeScreen(
    "This room is gone",
    "A room expires when nobody has used it for a long while. Or the code may be mistyped.",
    newRoomButton(),
  );
  roomEntry().then(({ joinForm }) => screen.element.append(joinForm()));
  return screen;
}

/** @param {string} reason @param {() => void} retry */
export function turnedAwayScreen(reason, retry) {
  return noticeScreen("You cannot watch just now", reason, button("Try again", retry));
}
