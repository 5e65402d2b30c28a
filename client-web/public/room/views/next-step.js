/** @import { Session } from "../session.js" */
/** @import { Room } from "../state.js" */
import { el, setText } from "../../lib/dom.js";
import { matchUnderWay, startersOf, waitingFor } from "../wording.js";
import { send, switchButton } from "./room-widgets.js";

/**
 * The one thing to do between races, in a bar that stays in view.
 * @param {Session} session
 */
export function nextStep(session) {
  const status = el("p");
  // Two buttons, so that neither changes what it does when somebody arrives or leaves.
  const start = switchButton(() => send(session, { type: "start" }));
  const ready = switchButton(() => send(session, { type: "ready", ready: !session.player?.ready }));
  return {
    element: el("div", { class: "start-bar" }, status, start.element, ready.element),
    update() {
      const { room, player, isHost } = session;
      if (!room || !player) return;
      const starts = leads(session);
      const label = labelOf(room, starts);
      setText(status, waitingFor(room, player));
      start.label(starts ? label : "Start now", starts ? "play" : null);
      start.element.className = starts ? "button large primary" : "button quiet";
      start.element.hidden = !isHost;
      start.element.disabled = startersOf(room).length === 0;
      ready.label(player.ready ? "Not ready" : label, player.ready ? null : "check");
      ready.element.className = player.ready ? "button large" : "button large primary";
      ready.element.hidden = starts || player.out;
    },
  };
}

/** Whether this is a host who has nobody to agree with, and so simply starts.
 * @param {Session} session */
function leads({ room, player, isHost }) {
  if (!room || !player || !isHost) return false;
  return player.out || !room.settings.auto_start || startersOf(room).length === 1;
}

/** @param {Room} room @param {boolean} starts */
function labelOf(room, starts) {
  const { match, settings, phase } = room;
  if (matchUnderWay(room)) return "Next round";
  if (match && settings.match) return "New match";
  if (phase === "lobby" || match || settings.match) return starts ? "Start now" : "Ready";
  return starts && !settings.auto_start ? "Start now" : "Rematch";
}
