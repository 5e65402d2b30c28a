/** The ways to another word board: past dailies and practice. */

import { wordsLevel } from "../games/words.js";
import { TIERS } from "../hanoi-words.js";
import { el } from "../lib/dom.js";
import { capitalise, formatDate } from "../lib/format.js";
import { stars } from "../lib/widgets.js";
import { scores } from "../records/records.js";
import { addDays } from "../records/streaks.js";
import { halfPlayedRound } from "./saved-rounds.js";

/**
 * @param {string} today
 * @param {string | null} shown The date of the daily being played.
 */
export function weekLinks(today, shown) {
  const { dailies } = scores.read();
  return [-6, -5, -4, -3, -2, -1, 0].map((offset) => {
    const date = addDays(today, offset);
    const won = dailies[date]?.stars ?? 0;
    const day = new Date(date).toLocaleDateString("en-GB", { weekday: "short", timeZone: "UTC" });
    const props = {
      href: `words?date=${date}`,
      "aria-label": `${day} ${formatDate(date)}, ${won ? `${won} of 3 stars` : "not solved"}`,
      "aria-current": date === shown ? "page" : null,
    };
    return el("a", props, `${day} `, el("b", {}, Number(date.slice(8))), stars(won));
  });
}

/** @param {string | null} shown The tier of the practice board being played. */
export function tierLinks(shown) {
  return Object.entries(TIERS).map(([tier, { min, max }]) => {
    const href = `words?tier=${tier}${tier === shown ? "&new" : ""}`;
    const band = Number.isFinite(max) ? `${min}–${max}` : `${min}+`;
    const props = { href, "aria-current": tier === shown ? "true" : null };
    const note = tier !== shown && halfPlayedRound(wordsLevel(tier)) ? "Carry on" : `${band} moves`;
    return el("a", props, el("b", {}, capitalise(tier)), ` ${note}`);
  });
}
