/** The word list, with a box to look a word up. */

import { EDITION, wordLists } from "../hanoi-words.js";
import { byId, el, fill, setText } from "../lib/dom.js";
import { plural } from "../lib/format.js";

const lists = wordLists();
const common = new Set(lists.common);
const search = byId("search", HTMLInputElement);

const [all, drawn] = [lists.accepted, lists.common].map((list) => list.length.toLocaleString("en"));
setText(
  byId("counts"),
  `Edition ${EDITION} accepts ${all} words. Boards are made from the ${drawn} in bold.`,
);
search.addEventListener("input", draw);
draw();

function draw() {
  const start = search.value.trim().toUpperCase();
  const words = lists.accepted.filter((word) => word.startsWith(start));
  const sections = [...new Set(words.map((word) => word[0]))].map((letter) => {
    const entries = words.filter((word) => word[0] === letter);
    const marked = entries.map((word) => [common.has(word) ? el("b", {}, word) : word, " "]);
    return el("section", {}, el("h3", {}, letter), el("p", {}, marked));
  });
  fill(byId("words"), sections);
  setText(byId("verdict"), verdict(start, words.length));
}

/**
 * @param {string} start
 * @param {number} matches
 */
function verdict(start, matches) {
  if (start === "") return "";
  if (start.length > 4) return "Every word on the list has four letters.";
  if (start.length < 4) return `${plural(matches, "word")} found for ${start}.`;
  if (matches === 0) return `${start} is not on the list.`;
  return `${start} is accepted${common.has(start) ? ", and boards can be made from it" : ""}.`;
}
