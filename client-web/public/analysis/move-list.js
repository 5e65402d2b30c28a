/** A line's moves as a score sheet. It is one tab stop; the arrow keys step through it. */

/** @import { Line } from "./line-of-play.js" */

import { el } from "../lib/dom.js";
import { verbatim } from "../lib/format.js";
import { KINDS, notation } from "./line-of-play.js";
import { lostGround, qualityOf } from "./move-quality.js";

/** @param {(step: number, byPointer: boolean) => void} onPick `step` counts the moves before it. */
export function createMoveList(onPick) {
  const element = el("ol", { class: "move-list", "aria-label": "Moves" });
  /** @type {HTMLElement[]} */
  let buttons = [];
  /** @type {HTMLElement | undefined} */
  let tabStop;

  /**
   * @param {Line} line
   * @param {number} step
   */
  function moveButton({ route, positions, review, illegal }, step) {
    const quality = review ? qualityOf(review.left, step + 1) : "unknown";
    const refused = step === route.length && illegal;
    const kind = refused ? "illegal" : quality;
    const { name, sign } = KINDS[kind];
    const noted = refused || lostGround(quality);
    return el(
      "button",
      {
        type: "button",
        class: `move ${kind}`,
        tabindex: -1,
        onclick: (/** @type {MouseEvent} */ event) => onPick(step, event.detail > 0),
      },
      el("span", { class: "move-number" }, `${step + 1}.`),
      ` ${verbatim(notation(positions[0], refused ? refused.move : route[step]))} `,
      noted && el("span", { class: "move-sign", "aria-hidden": true }, sign),
      noted && el("span", { class: "visually-hidden" }, name),
    );
  }

  /** @param {number} step */
  function select(step) {
    const hadFocus = element.contains(document.activeElement);
    tabStop?.removeAttribute("aria-current");
    tabStop?.setAttribute("tabindex", "-1");
    tabStop = buttons[step] ?? buttons.at(-1);
    if (!tabStop) return;
    tabStop.tabIndex = 0;
    buttons[step]?.setAttribute("aria-current", "step");
    if (hadFocus) tabStop.focus({ preventScroll: true });
    // `scrollIntoView` would also scroll the page, away from the board.
    const lowest = tabStop.offsetTop + 2 * tabStop.offsetHeight - element.clientHeight;
    const highest = tabStop.offsetTop - tabStop.offsetHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, lowest), highest);
  }

  return {
    element,
    select,
    /**
     * @param {Line} line
     * @param {number} step
     */
    show(line, step) {
      const hadFocus = element.contains(document.activeElement);
      const length = line.route.length + (line.illegal ? 1 : 0);
      buttons = Array.from({ length }, (_, index) => moveButton(line, index));
      element.replaceChildren(...buttons.map((button) => el("li", {}, button)));
      element.hidden = length === 0;
      select(step);
      if (hadFocus) tabStop?.focus({ preventScroll: true });
    },
  };
}
