/** @import { Best, Results } from "../../../types/wire.js" */
/** @import { Room } from "../state.js" */

import { puzzleName } from "../../games/games.js";
import { getJson, messageOf } from "../../lib/api.js";
import { el, setText } from "../../lib/dom.js";
import { againstPar, plural } from "../../lib/format.js";
import { button } from "../../lib/widgets.js";
import { headlineOf, listOf, nameOf } from "../wording.js";
import { linkButton, NEW_TAB, panel } from "./room-widgets.js";

/** Past races, each puzzle's fewest moves, and the exports. @param {Room} room */
export function historyPanel({ watch, history }) {
  // By the watch id, so that not even a hovered link shows the play id.
  const api = `api/rooms/${watch}`;
  const oldest = history.at(-1)?.number ?? 1;
  const races = pagedList(`${api}/races`, "races", raceRow, "Earlier races");
  races.show(history, oldest > 1 ? oldest : null);
  const bests = pagedList(`${api}/bests`, "bests", bestRow, "More puzzles");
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
  return panel(
    "History",
    races.element,
    records,
    el("div", { class: "row" }, download("CSV"), download("JSON")),
  );
}

/** @param {Results} results */
function raceRow(results) {
  const { race, number, key, daily, fewest_found, par } = results;
  const fewest = fewest_found === null ? "" : ` · fewest ${fewest_found}, par ${par}`;
  return row(race, number, headlineOf(results, null), puzzleName(key, daily ?? undefined) + fewest);
}

/** @param {Best} best */
function bestRow({ race, number, key, names, moves, vs_par }) {
  const finders = listOf(names.map((name) => nameOf({ name })));
  const title = `${finders}: ${plural(moves, "move")}, ${againstPar(vs_par)}`;
  return row(race, number, title, puzzleName(key));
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
 * @param {(item: Item) => HTMLElement} draw @param {string} moreLabel
 */
function pagedList(path, field, draw, moreLabel) {
  const list = el("ol", { class: "past" });
  const note = el("p", { class: "notice", role: "status" });
  const more = button(moreLabel, fetchMore, { kind: "small quiet" });
  more.hidden = true;
  /** @type {number | null} */
  let before = null;
  let fetching = false;

  /** @param {Item[]} items @param {number | null} next */
  function show(items, next) {
    list.append(...items.map(draw));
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
