/** The host's tools, but for the settings. */

/** @import { PlayerView } from "../../../types/wire.js" */
/** @import { Session } from "../session.js" */
import { el } from "../../lib/dom.js";
import { button, openDialog } from "../../lib/widgets.js";
import { matchUnderWay, nameOf } from "../wording.js";
import { confirmThen, keepCurrent, send, switchButton } from "./room-widgets.js";

/** @param {Session} session */
export function lockButton(session) {
  const isLocked = () => session.room?.settings.locked ?? false;
  const toggle = () => send(session, { type: "configure", settings: { locked: !isLocked() } });
  const { element, label } = switchButton(toggle);
  return {
    element,
    update() {
      element.hidden = !session.isHost;
      label(isLocked() ? "Unlock room" : "Lock room", "lock");
    },
  };
}

/** @param {Session} session */
export function endMatchButton(session) {
  const end = () => {
    if (!send(session, { type: "end_match" })) return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  };
  const detail = "The rounds that are left are skipped, and whoever has the most points wins.";
  const ask = () => confirmThen("End the match now?", detail, "End the match", end);
  const element = button("End match", ask, { kind: "small danger", icon: "flag" });
  return {
    element,
    update() {
      element.hidden = !session.isHost || !session.room || !matchUnderWay(session.room);
    },
  };
}

/** @param {Session} session @param {PlayerView} seat */
export function openSeatDialog(session, seat) {
  /** @param {"kick" | "make_host"} type */
  const order = (type) => () => {
    if (send(session, { type, player: seat.player })) dialog.close();
  };
  const dialog = openDialog(
    nameOf(seat),
    el("p", {}, "If you remove them, they can join again unless you lock the room."),
    el(
      "div",
      { class: "row" },
      button("Make host", order("make_host"), { icon: "crown" }),
      button("Remove from room", order("kick"), { kind: "danger" }),
    ),
  );
}

/** @param {Session} session */
export function openRaceTools(session) {
  const others = (session.room?.players ?? []).filter(
    ({ player, ghost }) => player !== session.me && !ghost,
  );
  const tools = [endMatchButton(session), lockButton(session)];
  const end = () => send(session, { type: "end" }) && dialog.close();
  /** @param {PlayerView} seat */
  const manage = (seat) => () => {
    dialog.close();
    openSeatDialog(session, seat);
  };
  const dialog = openDialog(
    "Host tools",
    el("p", {}, "End the race now, and anyone still playing comes after the finishers."),
    el(
      "div",
      { class: "row" },
      button("End the race", end, { kind: "small danger" }),
      tools.map((tool) => tool.element),
    ),
    el("h3", { hidden: others.length === 0 }, "Remove a player, or make them host"),
    el(
      "div",
      { class: "row" },
      others.map((seat) => button(nameOf(seat), manage(seat), { kind: "small" })),
    ),
  );
  keepCurrent(session, dialog, () => {
    for (const tool of tools) tool.update();
  });
}
