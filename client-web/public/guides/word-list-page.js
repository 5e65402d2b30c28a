/** The word list, with a box to look a word up. */

/** @import { SiteInfo } from "../types/wire.js" */

import { masked } from "../games/crude-words.js";
import { EDITION, wordLists } from "../hanoi-words.js";
import { getJson } from "../lib/api.js";
import { byId, el, fill, setText } from "../lib/dom.js";
import { lookUp } from "./word-look-up.js";

const { accepted, ...lists } = wordLists();
const [familiar, common] = [new Set(lists.familiar), new Set(lists.common)];
const search = byId("search", HTMLInputElement);

const [all, known, drawn] = [accepted.length, familiar.size, common.size].map((count) =>
  count.toLocaleString("en"),
);
setText(
  byId("counts"),
  `Edition ${EDITION} accepts ${all} words. The ${known} familiar ones are all you need for Best possible, and boards are made from ${drawn} common ones.`,
);
fill(
  byId("words"),
  [...new Set(accepted.map(([letter]) => letter))].map((letter) =>
    el(
      "section",
      {},
      el("h3", { translate: "no" }, letter),
      listing(accepted.filter((word) => word[0] === letter)),
    ),
  ),
);
search.addEventListener("input", showLookUp);
showLookUp();
// Without an answer, the page simply makes no offer.
getJson("api/site").then(offerToAsk, () => {});

function showLookUp() {
  const { verdict, matches } = lookUp(search.value);
  setText(byId("verdict"), verdict);
  fill(byId("matches"), listing(matches));
  byId("matches").hidden = matches.length === 0;
}

/** @param {string[]} words */
function listing(words) {
  const entries = words.map((word) => {
    if (common.has(word)) return el("b", {}, word);
    return familiar.has(word) ? el("i", {}, word) : masked(word);
  });
  return el(
    "p",
    { translate: "no" },
    entries.map((entry) => [entry, " "]),
  );
}

/** @param {SiteInfo} site */
function offerToAsk({ ask_word_url }) {
  if (!ask_word_url) return byId("ask").remove();
  byId("ask-link", HTMLAnchorElement).href = ask_word_url;
  byId("ask").hidden = false;
}
