/** The daily's streaks and counts, and when the next board comes. */

import { el } from "../lib/dom.js";
import { figure, stars } from "../lib/widgets.js";
import { scores } from "../records/records.js";
import { dailyStats } from "../records/streaks.js";
import { todayLink } from "./today-link.js";

const MINUTE_MS = 60_000;

/** @param {string} today */
export function statsPanel(today) {
  const { solved, streak, longest, perfect, byStars } = dailyStats(scores.read().dailies, today);
  const counts = { Solved: solved, Streak: streak, "Best streak": longest, Perfect: perfect };
  const figures = Object.entries(counts).map(([label, count]) => figure(label, count));
  const bars = byStars.map((count, index) => {
    const bar = el("i");
    bar.style.width = `${(100 * count) / Math.max(1, ...byStars)}%`;
    return el("li", {}, stars(index + 1), el("span", { class: "vial" }, bar), el("b", {}, count));
  });
  return [
    el("dl", { class: "figures" }, figures),
    solved > 0 &&
      el("ul", { class: "vials num", "aria-label": "Dailies by stars" }, bars.reverse()),
  ];
}

/** @param {string} nextAt The moment at which the daily changes. */
export function nextBoardLine(nextAt) {
  const moment = new Date(nextAt);
  const minutes = Math.ceil((moment.getTime() - Date.now()) / MINUTE_MS);
  if (minutes <= 0) return [todayLink("A new board is ready")];
  const local = moment.toLocaleString(undefined, {
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  const wait = `${minutes >= 60 ? `${Math.floor(minutes / 60)} h ` : ""}${minutes % 60} min`;
  return ["Next board: ", el("time", { datetime: nextAt }, local), ` your time, in ${wait}.`];
}
