/** @import { Best, MatchView, Results } from "../../../types/wire.js" */
/** @import { Room } from "../state.js" */

import { puzzleName } from "../../games/games.js";
import { getJson, messageOf } from "../../lib/api.js";
import { el, fill, setText } from "../../lib/dom.js";
import { againstPar, plural, roundName } from "../../lib/format.js";
import { loadStyles } from "../../lib/styles.js";
import { button, icon } from "../../lib/widgets.js";
import { championHeadline, groupByMatch, lengthOf } from "../match-wording.js";
import { headlineOf, listOf, nameOf } from "../wording.js";
import { linkButton, NEW_TAB } from "./room-widgets.js";

const MOST_SCORES = 4;

export const styled = loadStyles("room/history.css");

/** Past races and matches, each puzzle's fewest moves, and the exports. @param {Room} room */
export function historyPanel({ watch, history, match }) {
  // By the watch id, so that not even a hovered link shows the play id.
  const api = `api/rooms/${watch}`;
  const oldest = history.at(-1)?.number ?? 1;
  /** @param {Results[]} all */
  const drawRaces = (all) =>
    groupByMatch(all).map((group, i) => {
      const last = group[0].match;
      if (!last) return raceRow(group[0]);
      // A match that was ended in a break has no race that says so.
      return matchRows(i === 0 && match ? match : { ...last, over: true }, group);
    });
  const races = pagedList(`${api}/races`, "races", drawRaces, "Earlier races");
  races.show(history, oldest > 1 ? oldest : null);
  const bests = pagedList(`${api}/bests`, "bests", bestRows, "More puzzles");
  const records = el(
    "details",
    {},
    el("summary", {}, "Fewest moves on each puzzle"),
    bests.element,
  );
  records.addEventListener("toggle", bests.fetchMore, { once: true });
  /** @param {string} format */
  const download = (format) =>
    linkButton(`${api}/export.${format.toLowerCase()}`, `Download ${format}`, "download", {
      download: `hanoi-race-results.${format.toLowerCase()}`,
    });
  return el(
    "section",
    { class: "stack", "aria-label": "History" },
    races.element,
    records,
    el("div", { class: "row" }, download("CSV"), download("JSON")),
  );
}

/** @param {MatchView} match @param {Results[]} rounds */
function matchRows(match, rounds) {
  const title = match.over ? championHeadline(match, null) : "Match under way";
  const length = match.over ? lengthOf(match) : roundName(match);
  const scores = match.table.slice(0, MOST_SCORES).map((row) => `${nameOf(row)} ${row.points}`);
  return el(
    "li",
    { class: "past-match" },
    el("h3", {}, match.over && icon("crown"), " ", title),
    el("p", { class: "muted small" }, [length, ...scores].join(" · ")),
    el("ol", { class: "past" }, rounds.map(raceRow)),
  );
}

/** @param {Results} results */
function raceRow(results) {
  const { race, number, key, daily, fewest_found, par, match } = results;
  const facts = [
    match && `Round ${match.round}`,
    puzzleName(key, daily),
    fewest_found !== null && `${plural(fewest_found, "move")}, ${againstPar(fewest_found - par)}`,
  ];
  return row(race, number, headlineOf(results, null), facts.filter(Boolean).join(" · "));
}

/** @param {Best[]} bests */
function bestRows(bests) {
  return bests.map(({ race, number, key, names, moves, vs_par }) => {
    const finders = listOf(names.map((name) => nameOf({ name })));
    const title = `${finders}: ${plural(moves, "move")}, ${againstPar(vs_par)}`;
    return row(race, number, title, puzzleName(key));
  });
}

/** @param {string} race @param {number} number @param {string} title @param {string} detail */
function row(race, number, title, detail) {
  return el(
    "li",
    { class: "past-race" },
    el("span", { class: "number num muted" }, number),
    el("div", {}, el("b", {}, title), el("div", { class: "muted small" }, detail)),
    el(
      "a",
      { href: `replay/${race}`, "aria-label": `Replay race ${number}`, ...NEW_TAB },
      "Replay",
    ),
  );
}

/**
 * @template Item
 * @param {string} path @param {string} field where a page holds its items
 * @param {(all: Item[]) => HTMLElement[]} draw @param {string} moreLabel
 */
function pagedList(path, field, draw, moreLabel) {
  const list = el("ol", { class: "past" });
  const note = el("p", { class: "notice", role: "status" });
  const more = button(moreLabel, fetchMore, { kind: "small quiet" });
  more.hidden = true;
  /** @type {number | null} */
  let before = null;
  let fetching = false;
  /** @type {Item[]} */
  const all = [];

  /** @param {Item[]} items @param {number | null} next */
  function show(items, next) {
    all.push(...items);
    // Drawn afresh, since a page can end in the middle of a match.
    fill(list, draw(all));
    before = next;
    more.hidden = next === null;
    setText(note, list.children.length > 0 ? "" : "Nobody has finished without a hint yet.");
  }

  async function fetchMore() {
    if (fetching) return;
    fetching = true;
    try {
      const page = await getJson(before === null ? path : `${path}?before=${before}`);
      show(page[field], page.next);
    } catch (error) {
      setText(note, messageOf(error));
      more.hidden = false;
    }
    fetching = false;
  }

  return { element: el("div", {}, list, note, more), show, fetchMore };
}
