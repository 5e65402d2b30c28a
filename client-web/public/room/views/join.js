/** @import { Snapshot } from "../../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */

import { puzzleName } from "../../games/games.js";
import { el, setText } from "../../lib/dom.js";
import { playerName, setPlayerName } from "../../lib/profile.js";
import { field, toast } from "../../lib/widgets.js";
import { goalOf, listOf, matchUnderWay, nameOf, planOf } from "../wording.js";
import { heading } from "./room-widgets.js";

/**
 * Asks a newcomer's name. Looking at it takes no seat.
 * @param {Session} session @param {() => Snapshot | null} preview
 * @param {(name: string) => void} takeSeat
 */
export function joinScreen(session, preview, takeSeat) {
  const title = heading();
  const goal = el("p", { class: "muted" });
  const company = el("p");
  const nickname = el("p");
  const problem = el("p", { class: "notice bad", role: "alert", id: "door-problem" });
  const watch = el("a", { class: "button quiet" }, "Just watch");
  const name = el("input", {
    value: playerName(),
    required: true,
    dir: "auto",
    autocomplete: "nickname",
    enterkeyhint: "go",
    spellcheck: "false",
    "aria-describedby": "door-problem",
  });
  const join = el("button", { class: "button primary large" }, "Join");
  const nameField = field("Your name", name);
  const askedName = () => (nameField.hidden ? "" : name.value.trim());

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (session.status === "idle") takeSeat(askedName());
  }

  return {
    element: el(
      "form",
      { class: "gate card stack", onsubmit },
      el("p", { class: "eyebrow" }, "Race room"),
      title,
      goal,
      company,
      nickname,
      nameField,
      problem,
      join,
      watch,
    ),
    focus() {
      if (nameField.hidden) return join.focus();
      name.focus();
      name.select();
    },
    update() {
      const room = preview();
      const { ending, status } = session;
      setText(title, room ? planOf(room) : "Join the race");
      nameField.hidden = name.disabled = !!room?.settings.nicknames;
      setText(nickname, nameField.hidden ? "This room gives you a nickname." : "");
      setText(goal, room ? nextUp(room) : "");
      setText(company, room ? companyOf(room) : "");
      setText(problem, ending?.message ?? "");
      setText(join, status === "idle" ? "Join" : "Joining…");
      name.setAttribute("aria-invalid", String(ending?.code === "bad_name"));
      watch.hidden = !room?.players.some(({ level }) => !level);
      watch.href = `w/${room?.watch}`;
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
