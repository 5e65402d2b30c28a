/** The month as a grid of stars, and under it the table of the day that is picked. */

/** @import { Entry, LeagueDay, LeagueView } from "../types/wire.js" */

import { keyed } from "../league-entry/patch.js";
import { byId, el } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { isPlaced } from "../lib/run-outcome.js";
import { datesIn, dayName, monthName, weekdayOf } from "./dates.js";
import { dayTable } from "./day-table.js";
import { entryOf, isLeagueDay, presentMembers } from "./lookups.js";
import { column, memberName, memberRow, shortened } from "./parts.js";
import { state, update } from "./state.js";
import { outcomeOf } from "./wording.js";

/** The month whose latest day has been scrolled into sight. */
let scrolledMonth = "";

/** @param {LeagueView} view */
export function daysCard(view) {
  const days = new Map(view.days.filter((it) => isLeagueDay(view, it)).map((it) => [it.date, it]));
  const picked = days.get(state.picked ?? "");
  const dates = datesIn(view.month);
  const ranked = new Set(view.table.map(({ member }) => member));
  const unranked = presentMembers(view).filter(({ member }) => !ranked.has(member));
  const { rows, more } = shortened(view, "grid", [...view.table, ...unranked]);
  const body = rows.map(({ member }) =>
    memberRow(
      view,
      member,
      el("th", { scope: "row" }, el("div", {}, memberName(view, member))),
      dates.map((date) => cell(days.get(date), member)),
    ),
  );
  const heads = dates.map((date) => dateHead(view, date, days.has(date)));
  const grid = el(
    "table",
    { class: "grid", onclick: pickColumn },
    el("thead", {}, el("tr", {}, column("Member"), heads)),
    el("tbody", {}, body),
  );
  const label = `Stars in ${monthName(view.month)}`;
  return [
    el(
      "div",
      { class: "row spread heading" },
      el("h2", { id: "days-title" }, "Day by day"),
      el("p", { class: "muted small" }, "Gold marks a day’s winner. Pick a day to see its table."),
    ),
    el("div", { class: "table-wrap", role: "group", tabindex: 0, "aria-label": label }, grid),
    more,
    picked &&
      el(
        "section",
        { id: "picked", class: "picked stack", "aria-labelledby": "picked-title" },
        el("h3", { id: "picked-title" }, dayName(picked.date)),
        dayTable(view, picked, "picked"),
      ),
  ];
}

/** On a phone the grid is wider than the screen. After this once, its scroll is the reader's.
 * @param {LeagueView} view */
export function scrollToLatestDay({ month }) {
  const wrap = byId("days").querySelector(".table-wrap");
  const latest = [...byId("days").querySelectorAll("thead button")].at(-1);
  if (month === scrolledMonth || !wrap || !latest) return;
  scrolledMonth = month;
  wrap.scrollLeft += latest.getBoundingClientRect().right - wrap.getBoundingClientRect().right + 4;
}

/** The whole column is a target for a finger, and its button for a keyboard.
 * @param {MouseEvent} event */
function pickColumn({ target }) {
  const date = /** @type {Element} */ (target).closest("[data-date]")?.getAttribute("data-date");
  if (!date) return;
  update({ picked: state.picked === date ? null : date });
  document.getElementById("picked-title")?.scrollIntoView({ block: "nearest" });
}

/** @param {LeagueView} view @param {string} date @param {boolean} listed */
function dateHead({ today }, date, listed) {
  const face = [el("small", {}, weekdayOf(date)[0]), Number(date.slice(-2))];
  if (!listed) return el("th", { scope: "col" }, el("span", { class: "date" }, face));
  const props = {
    type: "button",
    class: "date",
    "data-date": date,
    "aria-label": dayName(date),
    "aria-pressed": date === state.picked,
    "aria-current": date === today ? "date" : null,
  };
  return el("th", { scope: "col" }, keyed(date, el("button", props, face)));
}

/** One element at most, since there can be six thousand.
 * @param {LeagueDay | undefined} day @param {number} member */
function cell(day, member) {
  if (!day) return el("td");
  const entry = entryOf(day, member);
  return el("td", { "data-date": day.date }, entry && mark(entry));
}

/** @param {Entry} entry */
function mark(entry) {
  const placed = isPlaced(entry);
  const won = placed && entry.rank === 1;
  const label = placed ? plural(entry.stars, "star") + (won ? ", first" : "") : outcomeOf(entry);
  const props = {
    class: won ? "mark won" : "mark",
    role: "img",
    "aria-label": label,
    title: outcomeOf(entry),
    "data-stars": placed ? entry.stars : null,
  };
  return el("span", props, !placed && (entry.status === "racing" ? "…" : "×"));
}
