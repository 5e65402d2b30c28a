/** The host's tools, but for the settings. */

/** @import { Session } from "../../room-client/session.js" */
import { el, fill } from "../../lib/dom.js";
import { button, openDialog, toast } from "../../lib/widgets.js";
import { request } from "../request.js";
import { matchUnderWay } from "../wording.js";
import { offerPersonalLink } from "./link-offer.js";
import {
  confirmThen,
  fetchPart,
  keepCurrent,
  keyedRows,
  nameTag,
  send,
  switchButton,
  whenChanged,
} from "./room-widgets.js";
import { openSeatDialog } from "./seat-dialog.js";

export { openSeatDialog };

/** @param {Session} session */
export function lockButton(session) {
  const isLocked = () => session.room?.settings.locked ?? false;
  async function toggle() {
    const locked = !isLocked();
    const isAnswer = () => isLocked() === locked;
    const problem = await request(session, { type: "configure", settings: { locked } }, isAnswer);
    if (problem) toast(problem);
    else if (locked) offerPersonalLink(session);
  }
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

/** @param {Session} session */
export function openRaceTools(session) {
  const tools = [endMatchButton(session), lockButton(session)];
  const end = () => send(session, { type: "end" }) && dialog.close();
  const openHistory = async () =>
    (await fetchPart(session, () => import("./history.js")))?.openHistory(session);
  const listed = () => [...(session.room?.players ?? []), ...(session.room?.departed ?? [])];
  const people = el("div", { class: "row seat-picker" });
  const rowsFor = keyedRows(people, (player) => {
    const manage = () => {
      const seat = listed().find((one) => one.player === player);
      dialog.close();
      if (seat) openSeatDialog(session, seat);
    };
    const element = button("", manage, { kind: "small" });
    const draw = whenChanged(
      /** @param {string} name @param {boolean} ghost */
      (name, ghost) => {
        fill(element, nameTag({ name }), ghost && el("span", { class: "badge" }, "ghost"));
        element.ariaLabel = ghost ? `${name} (ghost)` : name;
      },
    );
    return { element, draw };
  });
  const dialog = openDialog(
    "Host tools",
    el("p", {}, "End the race now, and anyone still playing comes after the finishers."),
    el(
      "div",
      { class: "row" },
      button("End the race", end, { kind: "small danger" }),
      tools.map((tool) => tool.element),
      !!session.room?.history.length &&
        button("History", openHistory, { kind: "small", icon: "clock" }),
    ),
    el("h3", {}, "Rename, disqualify or remove a player"),
    people,
  );
  keepCurrent(session, dialog, () => {
    for (const tool of tools) tool.update();
    const seats = listed().filter(({ level }) => !level);
    const rows = rowsFor(seats.map(({ player }) => player));
    for (const { player, name, ghost } of seats) rows.get(player)?.draw(name, ghost);
  });
}
