/** The host's tools, but for the settings. */

/** @import { ClientMessage, PlayerView } from "../../../types/wire.js" */
/** @import { Session } from "../session.js" */
import { el } from "../../lib/dom.js";
import { button, openDialog, toast } from "../../lib/widgets.js";
import { nameOf } from "../wording.js";
import { switchButton } from "./room-widgets.js";

/** Sends a command, or says that it could not. @param {Session} session
 * @param {ClientMessage} command */
export function send(session, command) {
  const sent = session.command(command);
  if (!sent) toast("That needs the connection. Try again in a moment.");
  return sent;
}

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

/** @param {Session} session @param {PlayerView} seat */
export function openSeatDialog(session, seat) {
  /** @param {"kick" | "make_host"} type */
  const order = (type) => () => {
    if (send(session, { type, player: seat.player })) dialog.close();
  };
  const dialog = openDialog(
    nameOf(seat),
    el("p", {}, "One who is removed can join again, unless you lock the room."),
    el(
      "div",
      { class: "row" },
      button("Make host", order("make_host"), { icon: "crown" }),
      button("Remove from room", order("kick"), { kind: "danger" }),
    ),
  );
}

/** All that a host can do during a race, behind one button. @param {Session} session */
export function raceHostButton(session) {
  const lock = lockButton(session);

  function open() {
    const others = (session.room?.players ?? []).filter(
      ({ player, ghost }) => player !== session.me && !ghost,
    );
    const end = () => send(session, { type: "end" }) && dialog.close();
    /** @param {PlayerView} seat */
    const manage = (seat) => () => {
      dialog.close();
      openSeatDialog(session, seat);
    };
    const dialog = openDialog(
      "Host tools",
      el("p", {}, "Ending the race now ranks those still playing last."),
      el("div", { class: "row" }, button("End the race", end, { kind: "danger" }), lock.element),
      el("h3", { hidden: others.length === 0 }, "Remove a player, or make them host"),
      el(
        "div",
        { class: "row" },
        others.map((seat) => button(nameOf(seat), manage(seat), { kind: "small" })),
      ),
    );
  }

  const element = button("Host tools", open, { kind: "small host-tools", icon: "settings" });
  return {
    element,
    update() {
      element.hidden = !session.isHost;
      lock.update();
    },
  };
}
