/** The month's table, the way to other months, and their champions. */

/** @import { LeagueView } from "../types/wire.js" */

import { keyed } from "../league-entry/patch.js";
import { announce } from "../lib/announce.js";
import { el } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { button, icon, toast } from "../lib/widgets.js";
import { addDays } from "../records/streaks.js";
import { addMonths, monthName, monthOf } from "./dates.js";
import { nameOf } from "./lookups.js";
import { column, memberName, memberRow, rankCell, shortened } from "./parts.js";
import { currentView, showMonth, state, toggleOpened } from "./state.js";
import { nameList, SCORING } from "./wording.js";

const MOST_CHAMPIONS = 6;

/** @param {LeagueView} view */
export function monthCard(view) {
  const title = el("h2", { id: "month-title", tabindex: -1 }, monthName(view.month));
  const steps = el(
    "div",
    { class: "steps" },
    stepButton(view, "Earlier month", -1),
    stepButton(view, "Later month", 1),
  );
  const isOver = view.month < monthOf(view.today);
  const empty = isOver ? "Nobody played in this month." : "The first finish starts the table.";
  return [
    el("div", { class: "row spread heading" }, title, steps),
    view.table.some(({ played }) => played > 0) ? table(view) : el("p", {}, empty),
    el("p", { class: "muted small" }, SCORING),
  ];
}

/** @param {LeagueView} view */
function table(view) {
  const { rows, more } = shortened(view, "month", view.table);
  const body = rows.map(({ member, rank, played, wins, stars, points }) =>
    memberRow(
      view,
      member,
      rankCell(rank, points > 0),
      el(
        "th",
        { scope: "row" },
        memberName(view, member),
        el(
          "span",
          { class: "aside" },
          `${played} played · ${plural(wins, "win")} · ${plural(stars, "star")}`,
        ),
      ),
      el("td", { class: "end points" }, points),
    ),
  );
  const head = el(
    "thead",
    {},
    el("tr", {}, column("#", "rank"), column("Member"), column("Points", "end")),
  );
  const props = { class: "table ranking", "aria-labelledby": "month-title" };
  return [el("table", props, head, el("tbody", {}, body)), more];
}

/** @param {LeagueView} view @param {string} label @param {number} step */
function stepButton(view, label, step) {
  function go() {
    const month = monthBeside(currentView(), step);
    if (month) turnTo(month);
  }
  const element = button(label, go, {
    kind: "quiet icon-only",
    icon: step < 0 ? "previous" : "next",
  });
  element.ariaDisabled = String(!monthBeside(view, step));
  return element;
}

/** @param {LeagueView} view @param {number} step */
function monthBeside({ month, created, today }, step) {
  const other = addMonths(month, step);
  // On a league's first day, the day before it could be played.
  return other >= monthOf(addDays(created, -1)) && other <= monthOf(today) ? other : null;
}

/** @param {string} month */
async function turnTo(month) {
  await showMonth(month);
  if (state.trouble) toast(state.trouble);
  else announce(monthName(month));
}

/** @param {LeagueView} view */
export function championsCard(view) {
  const { champions } = view;
  if (champions.length === 0) return null;
  const opened = state.opened.has("champions");
  const items = champions.slice(0, opened ? undefined : MOST_CHAMPIONS).map((title) => {
    const { month, members, points } = title;
    const open = () => turnTo(month).then(() => document.getElementById("month-title")?.focus());
    const item = el(
      "li",
      {},
      icon("crown"),
      el(
        "p",
        {},
        el("b", {}, nameList(members.map((member) => nameOf(view, member)))),
        el("span", { class: "aside" }, plural(points, "point")),
      ),
      button(monthName(month), open, { kind: "quiet small link" }),
    );
    return keyed(month, item);
  });
  const label = opened ? "Show fewer" : `Show all ${champions.length}`;
  const more = button(label, () => toggleOpened("champions"), { kind: "quiet small" });
  return [
    el("h2", { id: "champions-title" }, "Champions"),
    el("ul", { class: "roll champions" }, items),
    champions.length > MOST_CHAMPIONS && keyed("more", more),
  ];
}
