/** The words that a line ends on, as rows of small tiles. */

import { el } from "../lib/dom.js";

/** @param {string[]} words */
export function wordTiles(words) {
  const tiles = words.flatMap((word) => [el("span", { class: "word-tile" }, word), " "]);
  return words.length > 0 && el("span", { class: "word-tiles", translate: "no" }, tiles);
}
