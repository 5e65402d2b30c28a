/** @import { Session } from "../../room-client/session.js" */
import { el, fill } from "../../lib/dom.js";
import { nameTag } from "../../lib/name-tag.js";
import { hostDialogs } from "./host-tools.js";

/** @typedef {(person: { player: number, name: string }) => HTMLElement} DrawName */

/**
 * Draws the names of one list, which the host can tap. A player keeps their button through
 * redraws, so that their dialog can hand the focus back to it.
 * @param {Session} session @returns {DrawName}
 */
export function managedNames(session) {
  /** @type {HTMLButtonElement[]} */
  const buttons = [];
  return ({ player, name }) => {
    if (!session.isHost) return nameTag({ name });
    buttons[player] ??= el("button", { type: "button", class: "managed" });
    const button = buttons[player];
    button.ariaLabel = `Manage ${name}`;
    button.onclick = async () =>
      (await hostDialogs(session))?.openSeatDialog(session, { player, name });
    fill(button, nameTag({ name }));
    return button;
  };
}
