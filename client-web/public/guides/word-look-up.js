/** What the word list says of a text that somebody has typed. No DOM. */

import { masked } from "../games/crude-words.js";
import { HEIGHT, wordLists } from "../hanoi-words.js";
import { plural, verbatim } from "../lib/format.js";

const OLDER_BOARDS = "edition 1 boards, such as the dailies before 4 January 2027";

/**
 * @param {string} typed In any case, with any spaces, hyphens and accents.
 * @returns {{verdict: string, matches: string[]}} `matches` are the words that an unfinished one begins.
 */
export function lookUp(typed) {
  const start = typed
    .normalize("NFKD")
    .replace(/[\p{M}\s-]/gu, "")
    .toUpperCase();
  if (start === "") return { verdict: "", matches: [] };
  if (start.length >= HEIGHT) return { verdict: verdictOn(start), matches: [] };
  const matches = wordLists().accepted.filter((word) => word.startsWith(start));
  const verdict = `${plural(matches.length, "word")} ${matches.length === 1 ? "begins" : "begin"} that way.`;
  return { verdict, matches };
}

/** @param {string} word */
function verdictOn(word) {
  if (word.length > HEIGHT) return "Every word on the list has four letters.";
  const { accepted, common } = wordLists();
  const wasAccepted = wordLists(1).accepted.includes(word);
  const name = verbatim(masked(word));
  if (!accepted.includes(word)) {
    return `${name} is not on the list${wasAccepted ? `, but it still counts on ${OLDER_BOARDS}` : ""}.`;
  }
  if (!wasAccepted) return `${name} is accepted, but not on ${OLDER_BOARDS}.`;
  return `${name} is accepted${common.includes(word) ? ", and boards can be made from it" : ""}.`;
}
