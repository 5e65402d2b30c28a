/** One date's entries, its figures, and who has yet to play it. */

/** @import { Entry, LeagueDay, LeagueView } from "../types/wire.js" */

import { wordTiles } from "../analysis/word-tiles.js";
import { gameOf, parsePuzzle } from "../games/games.js";
import { dayReplayPath } from "../league-entry/league-api.js";
import { keyed } from "../league-entry/patch.js";
import { el } from "../lib/dom.js";
import { isolated } from "../lib/format.js";
import { badges } from "../lib/run-badges.js";
import { isPlaced } from "../lib/run-outcome.js";
import { qualityOf } from "../lib/run-wording.js";
import { button, figure, icon, stars } from "../lib/widgets.js";
import { briefMoment, dayName } from "./dates.js";
import { report } from "./dialogs.js";
import { entryOf, isOwner, nameOf, todayOf, yetToPlay } from "./lookups.js";
import { badge, column, memberName, memberRow, rankCell, shortened } from "./parts.js";
import { change, league, state, toggleOpened } from "./state.js";
import { fewestFoundNote, nameList, outcomeOf } from "./wording.js";

const MOST_NAMES = 12;

/** @param {LeagueView} view */
export function todayCard(view) {
  const day = todayOf(view);
  const title = el("h2", { id: "today-title" }, "Today");
  const date = el("p", { class: "muted" }, dayName(day.date));
  return [el("div", { class: "row spread heading" }, title, date), ...dayTable(view, day, "today")];
}

/** @param {LeagueView} view @param {LeagueDay} day @param {string} card Where it is shown. */
export function dayTable(view, day, card) {
  const { date, entries } = day;
  if (entries.length === 0) {
    const text = day.open ? "Nobody has played this board yet." : "Nobody played this board.";
    return [el("p", { class: "muted" }, text), waitingLine(view, day, card)];
  }
  const anyEnded = entries.some(({ status }) => status !== "racing");
  const mayAmend = anyEnded && isOwner(view) && date >= view.amendable_from;
  const tool = `amend ${card} ${date}`;
  const amending = mayAmend && state.opened.has(tool);
  const { rows, more } = shortened(view, `entries ${card}`, entries);
  const head = [column("#", "rank"), column("Member"), column("Result"), column("Points", "end")];
  const amend = button(amending ? "Done" : "Strike out or restore", () => toggleOpened(tool), {
    kind: "quiet small",
  });
  const replay = el(
    "a",
    { class: "button small", href: dayReplayPath(league, date) },
    icon("play"),
    "Watch the replay",
  );
  return [
    el(
      "table",
      { class: "table ranking day", "aria-label": `Results of ${dayName(date)}` },
      el("thead", {}, el("tr", {}, head)),
      el(
        "tbody",
        {},
        rows.map((entry) => entryRow(view, date, entry, amending)),
      ),
    ),
    more,
    waitingLine(view, day, card),
    dayFigures(view, day),
    el(
      "div",
      { class: "row spread parts" },
      anyEnded && (day.revealed ? replay : el("p", { class: "muted small" }, whyHidden(view, day))),
      mayAmend && keyed(tool, amend),
    ),
  ];
}

/** @param {LeagueView} view @param {string} date @param {Entry} entry @param {boolean} amending */
function entryRow(view, date, entry, amending) {
  const { member, board, status, hinted = false, self_reported = false } = entry;
  const name = nameOf(view, member);
  const words = board ? gameOf(board).spelledWords(board) : [];
  const haste = qualityOf({ perfect: false, too_fast: !!entry.too_fast });
  return memberRow(
    view,
    member,
    rankCell(isPlaced(entry) ? entry.rank : null),
    el(
      "th",
      { scope: "row" },
      memberName(view, member),
      el("span", { class: "aside" }, `Started ${briefMoment(entry.started_at)}`),
      amending && status !== "racing" && amendButton(date, entry, name),
    ),
    el(
      "td",
      {},
      el(
        "div",
        { class: "outcome" },
        isPlaced(entry) && stars(entry.stars),
        el("span", { class: "num" }, outcomeOf(entry)),
        badges({ name, hinted, self_reported, bot: false, ghost: false }),
        !!haste && badge(haste, "bad"),
        wordTiles(words.filter((word) => word !== null)),
      ),
    ),
    el("td", { class: "end points" }, entry.points),
  );
}

/** It asks nothing first, since the other button undoes it.
 * @param {string} date @param {Entry} entry @param {string} name */
function amendButton(date, { member, disqualified }, name) {
  const label = disqualified ? "Restore" : "Strike out";
  /** @param {MouseEvent} event */
  function amend({ currentTarget }) {
    const restore = /** @type {HTMLButtonElement} */ (currentTarget).value === "Restore";
    const work = change("PATCH", `/days/${date}/entries/${member}`, { disqualified: !restore });
    report(work, restore ? "The entry is restored." : "The entry is struck out.");
  }
  const element = button(label, amend, { kind: disqualified ? "small" : "small danger" });
  element.ariaLabel = `${label}: ${isolated(name)}`;
  element.value = label;
  return keyed(date, element);
}

/** @param {LeagueView} view @param {LeagueDay} day @param {string} card */
function waitingLine(view, day, card) {
  if (!day.open || view.members.length < 2) return null;
  const names = yetToPlay(view, day).map(({ name }) => name);
  if (names.length === 0) return el("p", { class: "small" }, "Everybody has had a go.");
  const list = `waiting ${card}`;
  const opened = state.opened.has(list);
  const more = button(opened ? "Show fewer" : "Show all", () => toggleOpened(list), {
    kind: "quiet small link",
  });
  return el(
    "p",
    { class: "small" },
    el("b", {}, "Yet to play: "),
    nameList(names, opened ? names.length : MOST_NAMES),
    names.length > MOST_NAMES + 1 && [" ", keyed(list, more)],
  );
}

/** @param {LeagueView} view @param {LeagueDay} day */
function dayFigures({ puzzle }, day) {
  const { par, shortest, fewest_found } = day;
  if (par === null) return null;
  const note = fewestFoundNote(day);
  return el(
    "dl",
    { class: "figures" },
    figure(note ? `Fewest found, ${note}` : "Fewest found", fewest_found ?? "–"),
    figure("Par", par),
    !parsePuzzle(puzzle).game.parIsShortest && figure("Best possible", shortest ?? "–"),
  );
}

/** @param {LeagueView} view @param {LeagueDay} day */
function whyHidden(view, day) {
  const { hasSecretPieces } = parsePuzzle(view.puzzle).game;
  const prize = hasSecretPieces ? "Everybody’s words and the replay appear" : "The replay appears";
  const canPlay = day.open || entryOf(day, view.you);
  return `${prize} once ${canPlay ? "you have played" : "the last attempt has ended"}.`;
}
