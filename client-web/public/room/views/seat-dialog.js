/** One player's name, and what the host can do about them. */

/** @import { ClientMessage } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */
import { el, setText } from "../../lib/dom.js";
import { loadStyles } from "../../lib/loading.js";
import { setPlayerName } from "../../lib/profile.js";
import { button, field, openDialog } from "../../lib/widgets.js";
import { playerOf } from "../../room-client/state.js";
import { request } from "../request.js";
import { seatActions } from "../seat-actions.js";
import { confirmThen, keepCurrent, send } from "./room-widgets.js";

loadStyles("room/seat-dialog.css");

/**
 * No heading or question holds the name, which may be one that should not be on a projector.
 * @param {Session} session @param {{ player: number, name: string }} person
 * @param {string} [seenIn] the past race in which they were tapped
 */
export function openSeatDialog(session, { player, name }, seenIn) {
  const isOwn = player === session.me;
  const offered = () => session.room && seatActions(session.room, session.me, player, seenIn);
  /** @param {ClientMessage} command */
  const order = (command) => send(session, command) && dialog.close();

  function askToDisqualify() {
    const run = offered()?.disqualifyFrom;
    if (!run) return;
    confirmThen(
      `Disqualify ${isOwn ? "yourself" : "them"} from ${run.name}?`,
      "The run goes to the bottom, with no stars, points or record, and the others move up. This cannot be undone.",
      "Disqualify",
      () => order({ type: "disqualify", player, race: run.race }),
    );
  }

  function askToHandOver() {
    confirmThen(
      "Make them the host?",
      "They get the host’s tools and you lose them. Only they can hand the role back.",
      "Make host",
      () => order({ type: "make_host", player }),
    );
  }

  const form = renameForm(session, { player, name }, () => dialog.close());
  const disqualify = action("Disqualify", askToDisqualify, "danger");
  const makeHost = action("Make host", askToHandOver);
  const remove = action("Remove from room", () => order({ type: "kick", player }), "danger");
  const dialog = openDialog(
    isOwn ? "Your name" : "Manage player",
    form.element,
    disqualify.element,
    remove.element,
    makeHost.element,
  );
  dialog.classList.add("seat-dialog");
  dialog.classList.toggle("screening", !isOwn && !!session.player?.out);
  // For anybody else, a phone's keyboard would cover the other choices.
  if (isOwn) form.focus();
  keepCurrent(session, dialog, () => {
    const may = offered();
    if (!may) return;
    const from = may.disqualifyFrom;
    disqualify.show(!!from, `Strikes the run out of ${from?.name}. It removes nobody.`);
    remove.show(
      may.remove,
      "Their browser stays out for ten minutes. If they have finished a race that is still on, they are disqualified from it.",
    );
    makeHost.show(may.makeHost, "Hands your role over.");
  });
}

/** @param {string} label @param {() => void} onclick */
function action(label, onclick, kind = "") {
  const note = el("p", { class: "muted small" });
  const control = button(label, onclick, { kind: `small ${kind}` });
  const element = el("div", { class: "seat-action" }, control, note);
  return {
    element,
    /** @param {boolean} applies @param {string} text */
    show(applies, text) {
      element.hidden = !applies;
      setText(note, text);
    },
  };
}

/** @param {Session} session @param {{ player: number, name: string }} person
 * @param {() => void} onRenamed */
function renameForm(session, { player, name }, onRenamed) {
  const isOwn = player === session.me;
  const input = el("input", { value: name, required: true, autocomplete: "off", dir: "auto" });
  input.spellcheck = false;
  input.onfocus = () => input.select();
  const problem = el("p", { class: "notice bad", role: "alert" });

  /** @param {string} wanted */
  async function rename(wanted) {
    const current = (session.room && playerOf(session.room, player)?.name) ?? name;
    if (wanted === current) return onRenamed();
    setText(problem, "");
    const refusal = await request(
      session,
      { type: "rename", name: wanted, player },
      (message) => message.type === "renamed" && message.player === player,
    );
    if (refusal) return setText(problem, refusal);
    // A nickname belongs to its room.
    if (isOwn && !session.room?.settings.nicknames) setPlayerName(wanted);
    onRenamed();
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    rename(input.value.trim());
  }

  const plain = `Player ${player + 1}`;
  const element = el(
    "form",
    { class: "rename", "data-shows-refusals": true, onsubmit },
    field("Name", input),
    el("button", { class: "button primary" }, "Rename"),
    problem,
    !isOwn && button(`Call them ${plain}`, () => rename(plain), { kind: "small" }),
  );
  return { element, focus: () => input.focus() };
}
