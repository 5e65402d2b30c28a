/** Words of Hanoi, as the client needs to know it. */

/** @import { Board } from "../types/wire.js" */
/** @import { Game } from "./descriptor.js" */

import { parseKey, stacks } from "../hanoi-engine.js";
import { EDITION, HEIGHT, TIERS, tubeWords, wordLists } from "../hanoi-words.js";
import { capitalise, formatDate, verbatim } from "../lib/format.js";
import { masked } from "./crude-words.js";

export const DAILY_TIER = "medium";

/** @param {string} tier */
export function wordsLevel(tier) {
  return `words-${tier}`;
}

/** The parts of a word board's key, or null for any other text. @param {string} text */
export function parseWordsKey(text) {
  const key = parseKey(text);
  return key?.game === "words" ? key : null;
}

/** @param {string} tier */
function kindOf(tier) {
  return { level: wordsLevel(tier), effort: Object.keys(TIERS).indexOf(tier) + 2 };
}

/** @param {Board} board */
function spelledWords(board) {
  return tubeWords(board).map((word) => word && masked(word));
}

/** @param {Board} board @param {number} tube */
function flawOf(board, tube) {
  const isMiss = stacks(board)[tube].length === HEIGHT && !tubeWords(board)[tube];
  return isMiss ? "not a word on our list" : "";
}

/**
 * Never repeats a tube's letters, which may be rude. A dead end is told only once every tile is in
 * a full tube: any sooner, it would be a free hint.
 * @param {Board} board
 * @param {number} tube
 */
function remarkOn(board, tube) {
  if (isDeadEnd(board)) return "The other letters can’t finish this. Try breaking up a word.";
  const flaw = flawOf(board, tube);
  return flaw && `Tube ${tube + 1} is ${flaw}.`;
}

/** Whether three tubes are full, and no win keeps the words among them. @param {Board} board */
function isDeadEnd(board) {
  if (board.game !== "words" || board.tubes.some((tube) => tube.length % HEIGHT)) return false;
  const words = tubeWords(board);
  const rest = board.tubes.filter((_, tube) => !words[tube]).join("");
  return words.some(Boolean) && !makesWords(rest, wordLists(board.edition).accepted);
}

/**
 * Whether some of the words use up the letters exactly.
 * @param {string} letters
 * @param {string[]} words
 * @returns {boolean}
 */
function makesWords(letters, words) {
  /** @param {string} word */
  const without = (word) => [...word].reduce((rest, letter) => rest.replace(letter, ""), letters);
  const fitting = words.filter((word) => without(word).length === letters.length - HEIGHT);
  return !letters || fitting.some((word) => makesWords(without(word), fitting));
}

/** @type {Game} */
export const WORDS = {
  id: "words",
  soloPage: "words",

  needsSearch: true,
  parIsShortest: false,
  hasSecretPieces: true,
  // The words that a hint led to cannot be unseen.
  hintsLast: true,

  readKind(kind) {
    // Any edition, since a page that was left open can meet a newer server.
    const [, tier] = /^words-([a-z]+)(?:-e\d+)?$/.exec(kind) ?? [];
    if (tier) return { ...kindOf(tier), name: `${capitalise(tier)} words` };
    const [daily, date = null] = /^daily(?:-(.+))?$/.exec(kind) ?? [];
    if (!daily) return null;
    const name = date ? `Daily words, ${formatDate(date)}` : "Daily words";
    return { ...kindOf(DAILY_TIER), name, daily: { date } };
  },
  menu: {
    name: "Words",
    picture: ["BREW", "G", "OLD", "", "GLOW"],
    usual: wordsLevel("easy"),
    levels: [
      ...Object.keys(TIERS).map((tier) => ({ label: capitalise(tier), choice: wordsLevel(tier) })),
      { label: "Today’s", choice: "daily" },
    ],
  },
  scoreTables: [
    {
      title: "Word practice",
      levels: Object.keys(TIERS).map((tier) => [wordsLevel(tier), capitalise(tier)]),
    },
  ],

  boardOf: (stacks) => ({ game: "words", tubes: stacks, edition: EDITION }),
  shape(tiles) {
    const pitch = 12.8;
    const sump = 4.5;
    return { height: 83, pitch, vessel: tiles * pitch + sump + 3.5, sump, width: () => 12.6 };
  },
  goalStack: null,
  completeStacks: (board) => tubeWords(board).map(Boolean),
  completeToWin: 3,
  completeNoun: "word",
  spelledWords,
  masked,
  flawOf,
  remarkOn,

  goal: "Move tiles until three tubes spell words, read from the top down.",
  rules:
    "Move top letters between the tubes until each is empty or spells a word from top to bottom.",
  boardName: "A word board",
  parRoute: {
    name: "Par",
    note: "The shuffle that made the board, played backwards. You can usually beat it.",
  },
  stackNoun: "Tube",
  stackLabel: (index) => String(index + 1),
  stackInMove: (label) => `tube ${label}`,
  namePieces: (pieces) => pieces.join(", "),
  describeWin: (board) => verbatim(spelledWords(board).filter(Boolean).join(", ")),
};
