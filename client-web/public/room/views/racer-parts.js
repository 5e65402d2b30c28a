/** What a racer's card and a racer's lane are both made of. */

/** @import { PlayerView } from "../../types/wire.js" */
/** @import { LiveStanding, Sight } from "../live-standings.js" */
/** @import { Room } from "../../room-client/state.js" */
/** @import { DrawName } from "./managed-names.js" */
import { createBoard } from "../../board/board.js";
import { el, fill } from "../../lib/dom.js";
import { isPlaced } from "../../lib/run-outcome.js";
import { stars } from "../../lib/widgets.js";
import { badges, keepFocus, nameTag, whenChanged } from "./room-widgets.js";

/** @typedef {{ onPick?: (player: number) => void, drawName?: DrawName, small?: boolean }} CardOptions */
/**
 * @typedef {object} Look
 * @property {Room} room
 * @property {Sight} sight
 * @property {number} par
 * @property {(row: LiveStanding) => boolean} placed whose place is shown
 * @property {number} [leader]
 * @property {number} [focus]
 */

/** A place for a racer's live board, as far as it may be seen. @param {boolean} small */
export function boardSlot(small) {
  const element = el("div", { class: "slot" });
  /** @type {ReturnType<typeof createBoard> | null} */
  let view = null;
  let owner = "";
  return {
    element,
    /** @param {PlayerView} racer @param {Sight} sight */
    draw({ board, name }, sight) {
      if (!board || sight === "counts") {
        view = null;
        return element.replaceChildren();
      }
      const faceDown = sight === "face-down";
      if (!view || name !== owner) {
        owner = name;
        view = createBoard({ board, label: `${name}'s board`, small, faceDown });
        element.replaceChildren(view.element);
      }
      view.setFaceDown(faceDown);
      view.set(board);
    },
  };
}

/** What a card and a lane both say of their racer, and the button that enlarges their board.
 * @param {number} player @param {CardOptions} options */
export function racerLabel(player, { onPick, drawName = nameTag }) {
  const who = el("span", { class: "who" });
  const marks = el("span", { class: "marks" });
  const pick =
    onPick && el("button", { class: "pick", type: "button", onclick: () => onPick(player) });
  const isNew = whenChanged((/** @type {unknown[]} */ ..._keys) => {});
  return {
    parts: [who, marks],
    pick,
    /** @param {PlayerView} racer @param {HTMLElement} row */
    draw(racer, row) {
      const status = racer.disqualified ? "disqualified" : racer.status;
      if (!isNew(racer.name, racer.hinted, status)) return;
      const refocus = keepFocus();
      fill(who, drawName(racer));
      refocus();
      fill(marks, badges(racer, false), isPlaced(racer) && stars(racer.stars));
      if (pick) pick.ariaLabel = `Enlarge ${racer.name}'s board`;
      row.dataset.status = status ?? "";
    },
    press: whenChanged((/** @type {boolean} */ pressed) => {
      if (pick) pick.ariaPressed = String(pressed);
    }),
  };
}

/** Why a racer is not moving, or "". @param {PlayerView} racer */
export function absenceOf({ status, connected, ghost, disqualified }) {
  if (disqualified) return "disqualified";
  if (status === "resigned") return "resigned";
  if (status === "timed_out") return "unfinished";
  return status === "racing" && !connected && !ghost ? "away" : "";
}
