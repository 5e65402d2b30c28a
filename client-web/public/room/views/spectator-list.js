/** A ranked list for a screen that nobody scrolls. */

import { el, wantsLessMotion } from "../../lib/dom.js";
import { keepFocus, keyedRows } from "./room-widgets.js";

const SLIDE_MS = 550;
/** How far rows may shrink below their usual height before the list scrolls instead. */
const TIGHTEST = 0.62;

/**
 * Takes as few columns as fit its box, and slides its rows when they change places.
 * @template {{ element: HTMLElement }} Row
 * @param {string} label @param {string} className
 * @param {{ width: number, height: number }} room what a row needs, in rem
 * @param {(player: number) => Row} createRow
 */
export function rankedList(label, className, room, createRow) {
  const element = el("ol", { class: `fitted ${className}`, tabindex: 0, "aria-label": label });
  const rowsFor = keyedRows(element, createRow);
  let rows = rowsFor([]);
  let order = "";

  function fit() {
    element.style.setProperty("--count", String(rows.size));
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const [width, height] = [element.offsetWidth / rem, element.offsetHeight / rem];
    const count = Math.max(1, rows.size);
    const wanted = Math.ceil(count / Math.max(1, Math.floor(height / room.height)));
    const columns = Math.max(1, Math.min(wanted, Math.floor(width / room.width)));
    const lines = Math.ceil(count / columns);
    const fits = height / lines >= room.height * TIGHTEST;
    element.style.setProperty("--lines", String(lines));
    element.style.setProperty("--least", fits ? "0px" : `${room.height}rem`);
  }
  const observer = new ResizeObserver(fit);
  observer.observe(element);

  /** @param {number[]} players */
  function arrange(players) {
    const refocus = keepFocus();
    const items = [...rows.values()].map((row) => row.element);
    const before = items.map((item) => item.getBoundingClientRect());
    for (const item of items) for (const slide of item.getAnimations()) slide.cancel();
    rows = rowsFor(players);
    refocus();
    fit();
    // An arrival can move everybody, and that is no overtaking.
    if (wantsLessMotion() || items.length !== rows.size) return;
    const after = items.map((item) => item.getBoundingClientRect());
    items.forEach((item, i) => {
      const [x, y] = [before[i].x - after[i].x, before[i].y - after[i].y];
      if (x === 0 && y === 0) return;
      // Whoever gains passes in front.
      const zIndex = x > 0 || (x === 0 && y > 0) ? 2 : 1;
      const frames = { translate: [`${x}px ${y}px`, "0 0"], zIndex: [zIndex, zIndex] };
      item.animate(frames, { duration: SLIDE_MS, easing: "ease-in-out" });
    });
  }

  return {
    element,
    /** @param {number[]} players best first */
    show(players) {
      if (order !== players.join()) arrange(players);
      order = players.join();
      return rows;
    },
    destroy: () => observer.disconnect(),
  };
}
