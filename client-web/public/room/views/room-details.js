/** All about a room that is one tap away from the lobby and from the results. */

/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */
import { el } from "../../lib/dom.js";
import { loadStyles } from "../../lib/loading.js";
import { siteLink } from "../../lib/site-link.js";
import { erasureWarning } from "../../lib/storage.js";
import { button, openDialog } from "../../lib/widgets.js";
import { joinForm } from "../../room-entry/create-and-join.js";
import { copyText } from "../../sharing/share.js";
import { isLinkHidden, setLinkHidden } from "../room-url.js";
import { seatActions } from "../seat-actions.js";
import { endMatchButton, lockButton, openSeatDialog } from "./host-dialogs.js";
import { invitePanel } from "./invite.js";
import { personalLinkDialog } from "./link-offer.js";
import { playerListPanel } from "./player-list.js";
import { confirmThen, keepCurrent, send, switchButton } from "./room-widgets.js";
import { settingsPanel } from "./settings.js";

loadStyles("room/room-details.css");

/** The next race, the players, the invitation and the tools. @param {Session} session */
export function roomDetails(session) {
  const shared = [settingsPanel(session), playerListPanel(session)];
  // A spectator has no seat, and must not learn the way to one.
  return column(session.player ? [...shared, invitePanel(session), roomTools(session)] : shared);
}

/** What the lobby does not show already. @param {Session} session */
export function openLobbyExtras(session) {
  const { element, update } = column([settingsPanel(session), roomTools(session)]);
  keepCurrent(session, openDialog("Rules and room", element), update);
}

/** @param {{ element: HTMLElement, update: () => void }[]} parts */
function column(parts) {
  return {
    element: el(
      "div",
      { class: "room-details" },
      parts.map((part) => part.element),
    ),
    update() {
      for (const part of parts) part.update();
    },
  };
}

/** @param {Session} session */
function roomTools(session) {
  const room = /** @type {Room} */ (session.room);
  // Kept apart from the promise: browsers allow copying only straight from a click.
  let watchUrl = new URL(`w/${room.watch}`, document.baseURI).href;
  siteLink(`w/${room.watch}`).then(({ url }) => {
    watchUrl = url;
  });
  const hostOnly = [endMatchButton(session), lockButton(session)];
  const sitOut = switchButton(() => send(session, { type: "sit_out", out: !session.player?.out }));
  const hide = switchButton(() => {
    setLinkHidden(room, !isLinkHidden());
    session.refresh();
  });
  const openName = () => session.player && openSeatDialog(session, session.player);
  const rename = button("Change name", openName, { kind: "small" });
  const openLink = async () => (await personalLinkDialog(session))?.openPersonalLink(session);
  const buttons = el(
    "div",
    { class: "tool-grid" },
    hostOnly.map((tool) => tool.element),
    button("Copy watch link", () => copyText(watchUrl), { kind: "small", icon: "link" }),
    hide.element,
    sitOut.element,
    rename,
    button("Continue on another device", openLink, { kind: "small wide", icon: "qr" }),
    button("Leave room", () => confirmLeaving(session), { kind: "small danger" }),
  );
  const elsewhere = el("details", {}, el("summary", {}, "Join another room"), joinForm());
  const warning = erasureWarning("that you are the host");
  const keepLink = button("Save my link", openLink, { kind: "small", icon: "link" });
  const reason = el("p", { class: "muted small" }, warning);
  const reminder = el("div", { class: "row" }, reason, keepLink);
  return {
    element: el("div", { class: "stack" }, buttons, reminder, elsewhere),
    update() {
      reminder.hidden = !warning || !session.isHost || !!session.seat?.linked;
      for (const tool of hostOnly) tool.update();
      const { room, me } = session;
      rename.hidden = !room || me === null || !seatActions(room, me, me).rename;
      sitOut.label(session.player?.out ? "Race again" : "Sit out", null);
      hide.label(isLinkHidden() ? "Show link" : "Hide link", "eye");
    },
  };
}

/** @param {Session} session */
function confirmLeaving(session) {
  const detail =
    session.isHost && !session.room?.settings.auto_start
      ? "You give up your seat, and no race can start until somebody presses Become the host. To choose who, make them host before you go."
      : "You give up your seat and your score. Past results keep your name.";
  confirmThen("Leave this room?", detail, "Leave", () => {
    if (send(session, { type: "leave" })) session.end({ code: "left", message: "" });
  });
}
