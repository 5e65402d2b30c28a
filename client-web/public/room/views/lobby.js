/** @import { Session } from "../session.js" */
/** @import { Room } from "../state.js" */
import { el, setText } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { joinForm } from "../../room-entry/create-and-join.js";
import { startersOf, waitingFor } from "../wording.js";
import { send } from "./host-tools.js";
import { invitePanel } from "./invite.js";
import { playerListPanel } from "./player-list.js";
import { confirmThen, heading, switchButton } from "./room-widgets.js";
import { settingsPanel } from "./settings.js";

/** A player's screen between races: the lobby, led by the last results if there are any.
 * @param {Session} session @param {HTMLElement[]} [results] */
export function lobbyScreen(session, results) {
  const room = /** @type {Room} */ (session.room);
  const sitOut = switchButton(() => send(session, { type: "sit_out", out: !session.player?.out }));
  const leave = button("Leave room", () => confirmLeaving(session), { kind: "small quiet" });
  const players = playerListPanel(session, el("div", { class: "row" }, sitOut.element, leave));
  const settings = settingsPanel(session);
  const bar = startBar(session, results ? "Rematch" : "Ready");
  const invite = invitePanel(room);
  const elsewhere = el(
    "details",
    { class: "card" },
    el("summary", {}, "Join another room"),
    joinForm(),
  );
  const inviting = !results && session.isHost;
  // A long list of players must not bury the settings that a host changes between races.
  const lead = session.isHost ? settings.element : players.element;
  const second = session.isHost ? players.element : settings.element;
  const left = results ?? (inviting ? [invite, lead] : [lead]);
  const right = [results && lead, second, inviting ? null : invite, elsewhere];
  return {
    element: el(
      "div",
      { class: inviting ? "between inviting" : "between" },
      !results && heading("Lobby", "visually-hidden"),
      el("div", { class: "column" }, left),
      el("div", { class: "column" }, right),
      bar.element,
    ),
    update() {
      sitOut.label(session.player?.out ? "Race again" : "Sit out", null);
      for (const part of [players, settings, bar]) part.update();
    },
  };
}

/** @param {Session} session */
function confirmLeaving(session) {
  const detail =
    session.isHost && !session.room?.settings.auto_start
      ? "Nobody can start a race without you. Make another player host first."
      : "You give up your seat and its running score. Past results keep your name.";
  confirmThen("Leave this room?", detail, "Leave", () => {
    if (send(session, { type: "leave" })) session.end({ code: "left", message: "" });
  });
}

/** Stays in view, since it holds the one thing to do next.
 * @param {Session} session @param {string} readyLabel */
function startBar(session, readyLabel) {
  const status = el("p");
  const toggle = () => send(session, { type: "ready", ready: !session.player?.ready });
  const ready = switchButton(toggle, "large");
  const start = button("Start now", () => send(session, { type: "start" }), { kind: "large" });
  return {
    element: el("div", { class: "start-bar" }, status, start, ready.element),
    update() {
      const { room, player, isHost } = session;
      if (!room || !player) return;
      const starters = startersOf(room).length;
      const againstGhosts = room.settings.challenge !== null && starters === 1;
      const hostLeads = isHost && (player.out || !room.settings.auto_start || againstGhosts);
      setText(status, waitingFor(room, player));
      ready.label(player.ready ? "Not ready" : readyLabel, player.ready ? null : "check");
      ready.element.hidden = player.out || hostLeads;
      ready.element.classList.toggle("primary", !player.ready);
      start.hidden = !isHost;
      start.disabled = starters === 0;
      start.classList.toggle("primary", hostLeads);
    },
  };
}
