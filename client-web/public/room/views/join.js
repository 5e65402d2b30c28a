/** @import { Snapshot } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */

import { puzzleName } from "../../games/games.js";
import { setText } from "../../lib/dom.js";
import { setPlayerName } from "../../lib/profile.js";
import { toast } from "../../lib/widgets.js";
import { joinForm } from "../join-form.js";
import { goalOf, listOf, matchUnderWay, nameOf, planOf } from "../wording.js";

/**
 * Asks a newcomer's name. Looking at it takes no seat.
 * @param {Session} session @param {() => Snapshot | null} preview
 * @param {(name: string) => void} takeSeat
 */
export function joinScreen(session, preview, takeSeat) {
  const { element, name, title, goal, company, problem, watch, askedName } = joinForm;
  // A visitor may be typing in it already.
  const isInUse = element.isConnected;
  if (!isInUse) joinForm.reset();
  joinForm.onJoin(() => session.status === "idle" && takeSeat(askedName()));

  return {
    element,
    focus: () => isInUse || joinForm.focus(),
    update() {
      const room = preview();
      const { ending, status } = session;
      setText(problem, ending?.message ?? "");
      joinForm.showWaiting(status !== "idle");
      name.setAttribute("aria-invalid", String(ending?.code === "bad_name"));
      if (!room) return;
      setText(title, planOf(room));
      joinForm.showNicknames(room.settings.nicknames);
      setText(goal, nextUp(room));
      setText(company, companyOf(room));
      watch.hidden = room.players.every(({ level }) => level);
      watch.href = `w/${room.watch}`;
    },
    destroy() {
      const { player, status } = session;
      if (!player || status === "idle") return;
      if (askedName()) setPlayerName(askedName());
      // It is a nickname, a name with a number, or that of a seat which another tab took first.
      if (player.name !== askedName()) toast(`You are ${nameOf(player)} in this room.`);
    },
  };
}

/** @param {Snapshot} room */
function nextUp(room) {
  const next = room.next_puzzle;
  if (!room.settings.match) return goalOf(next);
  return `${matchUnderWay(room) ? "Next" : "First"} up: ${puzzleName(next)}. ${goalOf(next)}`;
}

/** @param {Snapshot} room */
function companyOf({ players, phase, settings }) {
  const names = players.filter(({ connected, ghost }) => connected || ghost).map(nameOf);
  if (settings.locked) return "The host has locked this room.";
  if (phase === "countdown" || phase === "racing") {
    return "A race is on. You can watch it, and race in the next one.";
  }
  if (players.every(({ level }) => level)) {
    return `${settings.nicknames ? "Join" : "Pick a name"}, and you get a link to send.`;
  }
  if (names.length === 0) return "Nobody else is here just now.";
  return `${listOf(names)} ${names.length === 1 ? "is" : "are"} here.`;
}
