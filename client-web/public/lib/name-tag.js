/** A player's name that can still be told from the others where it has to be cut. */

import { el } from "./dom.js";

const SHORTEST_END = 2;
/** Every name that this page has shown. @type {Set<string>} */
const shown = new Set();
let frame = 0;

/**
 * Splits a name where it parts from the one that is most like it, or before its number. Each part
 * is cut at its own end, so the difference stays in sight.
 * @param {string} name @param {Iterable<string>} others
 */
export function splitName(name, others) {
  let at = Math.max(0, name.search(/ \d+$/));
  for (const other of others) {
    if (other === name) continue;
    while (at < name.length && other.startsWith(name.slice(0, at + 1))) at++;
  }
  at = Math.min(at, name.length - SHORTEST_END);
  // Firefox before 125 cannot find a character's edge, so there a name is not split.
  at = (Intl.Segmenter && new Intl.Segmenter().segment(name).containing(at)?.index) || 0;
  if (name[at] === " ") at++;
  return { start: name.slice(0, at), end: name.slice(at) };
}

/** The cut form is only painted, so copying and screen readers get the whole name.
 * @param {{ name: string }} person */
export function nameTag({ name }) {
  if (!shown.has(name)) {
    shown.add(name);
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => document.querySelectorAll("bdi.name").forEach(split));
  }
  const cut = el("span", { class: "cut", "aria-hidden": true });
  const tag = el("bdi", { class: "name", title: name }, cut, el("span", {}, name));
  split(tag);
  return tag;
}

/** @param {Element} tag */
function split(tag) {
  const cut = /** @type {HTMLElement | null} */ (tag.querySelector(".cut"));
  if (cut) Object.assign(cut.dataset, splitName(tag.textContent ?? "", shown));
}
