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
    if (tier) return { level: wordsLevel(tier), name: `${capitalise(tier)} words` };
    const [daily, date = null] = /^daily(?:-(.+))?$/.exec(kind) ?? [];
    if (!daily) return null;
    const name = date ? `Daily words, ${formatDate(date)}` : "Daily words";
    return { level: wordsLevel(DAILY_TIER), name, daily: { date } };
  },
  menu: [{ label: "Words of Hanoi", choices: ["daily", ...Object.keys(TIERS).map(wordsLevel)] }],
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
  completeStacks: (board) => tubeWords(board).map(Boolean),
  spelledWords: tubeWords,

  goal: "Move tiles until three tubes spell words, read from the top down.",
  rules:
    "Move top letters between the tubes until each is empty or spells a word from top to bottom.",
  boardName: "A word board",
  parName: "Setter's par",
  parRoute: {
    name: "The setter’s route",
    note: "The shuffle that made the board, played backwards. It sets par, and is seldom the shortest.",
  },
  stackNoun: "Tube",
  stackLabel: (index) => String(index + 1),
  stackInMove: (label) => `tube ${label}`,
  namePieces: (pieces) => pieces.join(", "),
  describeWin: (board) => tubeWords(board).filter(Boolean).join(", "),
};
