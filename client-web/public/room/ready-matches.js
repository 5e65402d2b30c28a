/** The matches that a host can pick with two taps. Each gets harder as it goes. */

/** By theme, then by number of rounds. @type {Record<string, Record<string, string[]>>} */
export const READY_MATCHES = {
  Towers: {
    3: ["hanoi-3", "hanoi-4-scrambled", "hanoi-5-scrambled"],
    5: ["hanoi-3", "hanoi-4-scrambled", "hanoi-4", "hanoi-5-scrambled", "hanoi-5"],
    7: [
      "hanoi-3-scrambled",
      "hanoi-3",
      "hanoi-4-scrambled",
      "hanoi-4",
      "hanoi-5-scrambled",
      "hanoi-5",
      "hanoi-6-scrambled",
    ],
  },
  Words: {
    3: ["words-easy", "words-easy", "words-medium"],
    5: ["words-easy", "words-easy", "words-medium", "words-medium", "words-hard"],
    7: [
      "words-easy",
      "words-easy",
      "words-easy",
      "words-medium",
      "words-medium",
      "words-medium",
      "words-hard",
    ],
  },
  Mix: {
    3: ["hanoi-3", "words-easy", "hanoi-4-scrambled"],
    5: ["hanoi-3", "words-easy", "hanoi-4-scrambled", "words-medium", "hanoi-5-scrambled"],
    7: [
      "hanoi-3",
      "words-easy",
      "hanoi-4-scrambled",
      "words-easy",
      "hanoi-4",
      "words-medium",
      "hanoi-5-scrambled",
    ],
  },
};

/** The theme of a list of rounds, if it is a ready-made one. @param {string[]} rounds */
export function themeOf(rounds) {
  const same = (/** @type {string} */ theme) =>
    READY_MATCHES[theme][rounds.length]?.join() === rounds.join();
  return Object.keys(READY_MATCHES).find(same) ?? null;
}
