/** @import { Entry, LeagueRow, LeagueView } from "../types/wire.js" */

import { isolated, ordinal, plainText, plural } from "../lib/format.js";
import { isPlaced } from "../lib/run-outcome.js";
import { dayName, monthName } from "./dates.js";
import { nameOf, todayOf, topAndOwn, yetToPlay } from "./lookups.js";
import { nameList, outcomeOf } from "./wording.js";

const MEDALS = ["🥇", "🥈", "🥉"];
const MOST_ROWS = 5;

/**
 * Today and the month, to paste in a chat. It gives away no letter, word, move or seed.
 * @param {LeagueView} view @param {string} url The league's link.
 */
export function standingsText(view, url) {
  const today = todayOf(view);
  const waiting = yetToPlay(view, today).map(({ name }) => name);

  /** @template {{member: number}} Row @param {Row[]} rows @param {(row: Row) => string} line */
  function lines(rows, line) {
    const shown = topAndOwn(rows, MOST_ROWS, view.you);
    const more = rows.length - shown.length;
    return [...shown.map(line), ...(more > 0 ? [`and ${more} more`] : [])];
  }

  /** @param {Entry} entry */
  function entryLine(entry) {
    const place = isPlaced(entry) ? entry.rank : null;
    const who = isolated(nameOf(view, entry.member));
    if (place === null) return `${who} · ${outcomeOf(entry).toLowerCase()}`;
    const result = `${"⭐".repeat(entry.stars)} ${outcomeOf(entry)}`;
    const hint = entry.hinted ? ", with a hint" : "";
    return `${MEDALS[place - 1] ?? ordinal(place)} ${who} ${result}${hint}`;
  }

  /** @param {LeagueRow} row */
  function tableLine({ member, rank, points }) {
    return `${ordinal(rank)} ${isolated(nameOf(view, member))} · ${plural(points, "point")}`;
  }

  const day = [`${isolated(view.name)} · ${dayName(today.date)}`];
  if (today.entries.length === 0) day.push("Nobody has played yet.");
  else {
    day.push(...lines(today.entries, entryLine));
    if (waiting.length > 0) day.push(`Yet to play: ${plainText(nameList(waiting))}`);
  }
  const scorers = view.table.filter(({ points }) => points > 0);
  const month = scorers.length > 0 ? [[monthName(view.month), ...lines(scorers, tableLine)]] : [];
  return [day, ...month, [url]].map((part) => part.join("\n")).join("\n\n");
}
