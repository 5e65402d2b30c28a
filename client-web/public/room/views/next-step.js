/** @import { ClientMessage } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */
import { parsePuzzle } from "../../games/games.js";
import { el, setText } from "../../lib/dom.js";
import { playerOf } from "../../room-client/state.js";
import { absenteesOf, matchUnderWay, startersOf, waitingFor } from "../wording.js";
import { confirmThen, send, switchButton } from "./room-widgets.js";

/**
 * The one thing to do between races, in a bar that stays in view.
 * @param {Session} session
 */
export function nextStep(session) {
  const status = el("p");
  // Two buttons, so that neither changes what it does when somebody arrives or leaves.
  const start = switchButton(() => askIfAlone(session, { type: "start" }));
  const ready = switchButton(() => {
    const ready = !session.player?.ready;
    const starts = ready && session.room?.players.some(({ ghost }) => ghost);
    (starts ? askIfAlone : send)(session, { type: "ready", ready });
  });
  const claim = switchButton(() => send(session, { type: "claim_host" }));
  const buttons = [start, ready, claim].map(({ element }) => element);
  return {
    element: el("div", { class: "start-bar" }, status, buttons),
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
      ready.element.hidden = starts || player.out || !room.settings.auto_start;
      const host = playerOf(room, room.host);
      claim.label(host ? "Take over as host" : "Become the host", null);
      claim.element.className = host ? "button quiet" : "button large primary";
      claim.element.hidden = !!host && (host.connected || room.settings.auto_start);
    },
  };
}

/** A room plays each daily once, so one who is alone is asked before spending it.
 * @param {Session} session @param {ClientMessage} command one that starts the race */
function askIfAlone(session, command) {
  const { room } = session;
  const start = () => send(session, command);
  const isAlone = room && startersOf(room).length === 1 && absenteesOf(room).length > 0;
  if (!isAlone || !parsePuzzle(room.next_puzzle).daily) return start();
  const detail = "A room races the daily only once, so whoever is away would miss it.";
  confirmThen("Start without them?", detail, "Start anyway", start);
}

/** Whether this is a host who has nobody to agree with, and so simply starts.
 * @param {Session} session */
function leads({ room, player, isHost }) {
  if (!room || !player || !isHost) return false;
  if (player.out || !room.settings.auto_start) return true;
  return startersOf(room).length + absenteesOf(room).length === 1;
}

/** @param {Room} room @param {boolean} starts */
function labelOf(room, starts) {
  const { match, settings, phase } = room;
  if (matchUnderWay(room)) return "Next round";
  if (match && settings.match) return "New match";
  if (phase === "lobby" || match || settings.match) return starts ? "Start now" : "Ready";
  return starts && !settings.auto_start ? "Start now" : "Rematch";
}
