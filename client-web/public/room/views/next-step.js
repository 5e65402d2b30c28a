/** @import { Session } from "../session.js" */
/** @import { Room } from "../state.js" */
import { el, setText } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { matchUnderWay, startersOf, waitingFor } from "../wording.js";
import { send, switchButton } from "./room-widgets.js";

/**
 * The one thing to do between races, in a bar that stays in view.
 * @param {Session} session
 */
export function nextStep(session) {
  const status = el("p");
  const start = () => send(session, { type: "start" });
  const toggleReady = () => send(session, { type: "ready", ready: !session.player?.ready });
  const main = switchButton(() => (leads(session) ? start() : toggleReady()), "large");
  const hurry = button("Start now", start, { kind: "quiet" });
  return {
    element: el("div", { class: "start-bar" }, status, hurry, main.element),
    update() {
      const { room, player, isHost } = session;
      if (!room || !player) return;
      const starts = leads(session);
      const waits = player.ready && !starts;
      const label = labelOf(room, starts);
      setText(status, waitingFor(room, player));
      main.label(waits ? "Not ready" : label, waits ? null : starts ? "play" : "check");
      main.element.hidden = player.out && !isHost;
      main.element.disabled = startersOf(room).length === 0;
      main.element.classList.toggle("primary", !waits);
      hurry.hidden = !isHost || starts;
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
