/** Words of Hanoi, as the client needs to know it. */

/** @import { Game } from "./descriptor.js" */

import { parseKey } from "../hanoi-engine.js";
import { EDITION, TIERS, tubeWords } from "../hanoi-words.js";
import { capitalise, formatDate } from "../lib/format.js";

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
  spelledWords: tubeWords,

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
  describeWin: (board) => tubeWords(board).filter(Boolean).join(", "),
};
