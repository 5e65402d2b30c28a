/** Lists of players, one line each, that are read from across a room. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Session } from "../../room-client/session.js" */
/** @import { DrawName } from "./managed-names.js" */
import { el, fill } from "../../lib/dom.js";
import { managedNames } from "./managed-names.js";
import { avatar, badges, keepFocus, whenChanged } from "./room-widgets.js";
import { rankedList } from "./spectator-list.js";

/**
 * @typedef {Parameters<typeof avatar>[0] & Parameters<typeof badges>[0]} Person
 * @typedef {{ person: Person, place?: number | null, key?: unknown, cells: () => Child }} Line
 *   A line is drawn again only when its `person`, `place` or `key` is another.
 */

/** The overlay leaves the rest of the picture to the stream. */
export const OVERLAY_ROWS = 8;
const LINE = { width: 14, height: 2.1 };

/** @param {Session} session @param {string} label @param {string} className */
export function lineList(session, label, className) {
  const drawName = managedNames(session);
  const list = rankedList(label, `lines ${className}`, LINE, () => createLine(drawName));
  return {
    element: list.element,
    /** @param {Line[]} lines best first */
    show(lines) {
      const rows = list.show(lines.map(({ person }) => person.player));
      for (const line of lines) rows.get(line.person.player)?.draw(line);
    },
    destroy: list.destroy,
  };
}

/** A total, which a screen reader hears with its unit. @param {number} points */
export function pointsCell(points) {
  const unit = el("span", { class: "visually-hidden" }, points === 1 ? " point" : " points");
  return el("b", { class: "total" }, points, unit);
}

/** @param {DrawName} drawName */
function createLine(drawName) {
  const content = el("div", { class: "num" });
  const isNew = whenChanged((/** @type {unknown[]} */ ..._keys) => {});
  return {
    element: el("li", { class: "line" }, content),
    /** @param {Line} line */
    draw({ person, place, key, cells }) {
      if (!isNew(person, place, key)) return;
      const refocus = keepFocus();
      fill(
        content,
        place !== undefined && el("span", { class: "place", "data-place": place }, place ?? "–"),
        avatar(person),
        el("span", { class: "who" }, drawName(person), badges(person, false)),
        cells(),
      );
      refocus();
    },
  };
}
