/** A lane's bar where positions are secret. It counts moves used, so it has no finish line. */

import { el, setText, wantsLessMotion } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { tallyShare } from "../live-standings.js";

/** @typedef {{ par: number, shortest: number }} Measures */

const PULSE_MS = 450;

/** @param {Measures} race */
export function createTally({ par, shortest }) {
  const bar = el("div", { class: "bar" }, el("i"));
  const count = el("b", { class: "count num" });
  const element = el("div", { class: "tally" }, bar, count);
  element.style.setProperty("--best", String(tallyShare(shortest, par)));
  element.style.setProperty("--par", String(tallyShare(par, par)));
  let shown = Number.POSITIVE_INFINITY;
  return {
    element,
    /** @param {number} moves */
    draw(moves) {
      setText(count, plural(moves, "move"));
      element.style.setProperty("--used", String(tallyShare(moves, par)));
      if (moves > shown && !wantsLessMotion()) {
        count.animate({ scale: [1.25, 1] }, PULSE_MS);
        bar.firstElementChild?.animate({ filter: ["brightness(1.35)", "none"] }, PULSE_MS);
      }
      shown = moves;
    },
  };
}

/** What the bars and their marks mean. @param {Measures} race */
export function tallyKey({ par, shortest }) {
  return el(
    "p",
    { class: "tally-key" },
    el("span", {}, "Bars count moves used, not who is ahead."),
    shortest < par && el("span", { class: "best" }, `Best possible ${shortest}`),
    el("span", { class: "par" }, `Par ${par}`),
  );
}
