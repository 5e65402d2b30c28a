/** What is said in place of a league day's replay. No DOM. */

/** @import { LeagueView } from "../types/wire.js" */

import { formatDate } from "../lib/format.js";

/**
 * @param {LeagueView} view
 * @param {string} date
 * @param {boolean} isHidden The date is not revealed to the reader. Otherwise it has no runs.
 * @returns {{title: string, text: string, play?: string}} `play` labels the way to the board.
 */
export function whyNoReplay({ you, today, open_days }, date, isHidden) {
  const board = `the board of ${formatDate(date)}`;
  if (date > today) return { title: "No replay yet", text: `Nobody can play ${board} yet.` };
  if (!isHidden) return { title: "Nothing to replay", text: `Nobody has played ${board}.` };

  const day = open_days.find((one) => one.date === date);
  const spoils = `The replay would give away ${board}.`;
  if (day?.entries.some(({ member }) => member === you)) {
    const text = `${spoils} It opens once your attempt is over.`;
    return { title: "Finish first", text, play: "Carry on" };
  }
  if (!day?.open) {
    const text = `Somebody is still playing ${board}. The replay opens when they are done.`;
    return { title: "No replay yet", text };
  }
  if (you === null) {
    const text = `${spoils} Join the league and play it, or come back when that board has closed.`;
    return { title: "Play first", text };
  }
  const text = `${spoils} Have your go, and then watch how everybody did it.`;
  return { title: "Play first", text, play: "Play this board" };
}
