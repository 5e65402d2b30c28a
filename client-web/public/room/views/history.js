/** @import { Absentee, Best, MatchView, Results, ServerMessage, Standing } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */

import { puzzleName } from "../../games/games.js";
import { el, fill } from "../../lib/dom.js";
import { againstPar, plural, roundName } from "../../lib/format.js";
import { loadStyles } from "../../lib/loading.js";
import { isPlaced, placeOf } from "../../lib/run-outcome.js";
import { qualityOf, timeOrReason } from "../../lib/run-wording.js";
import { icon, openDialog } from "../../lib/widgets.js";
import { advance } from "../../room-client/state.js";
import { championHeadline, groupByMatch, lengthOf } from "../match-wording.js";
import { headlineOf, listOf, nameOf } from "../wording.js";
import { pagedList } from "./paged-list.js";
import { badges, fetchPart, linkButton, NEW_TAB } from "./room-widgets.js";

const MOST_SCORES = 4;

loadStyles("room/history.css");

/** Past races and matches, each puzzle's fewest moves, and the exports. @param {Session} session */
export function openHistory(session) {
  if (!session.room) return;
  // By the watch id, so that not even a hovered link shows the play id.
  const api = `api/rooms/${session.room.watch}`;
  const races = pastRaces(session, `${api}/races`);
  const bests = pagedList(`${api}/bests`, "bests", bestRows, "More puzzles");
  const refreshBests = () => records.open && bests.fetchAfresh();
  const records = el(
    "details",
    { ontoggle: refreshBests },
    el("summary", {}, "Fewest moves on each puzzle"),
    bests.element,
  );
  /** @param {string} format */
  const download = (format) =>
    linkButton(`${api}/export.${format.toLowerCase()}`, `Download ${format}`, "download", {
      download: `hanoi-race-results.${format.toLowerCase()}`,
    });
  const panel = el(
    "section",
    { class: "stack", "aria-label": "History" },
    races.element,
    records,
    el("div", { class: "row" }, download("CSV"), download("JSON")),
  );
  const dialog = openDialog("History", panel);
  dialog.classList.add("roomy");
  const stop = session.subscribe((message) => {
    if (races.follow(message)) refreshBests();
  });
  dialog.addEventListener("close", stop);
}

/** The room's own latest races, and the earlier ones that were fetched.
 * @param {Session} session @param {string} path */
function pastRaces(session, path) {
  /** The races whose standings are unfolded. @type {Set<string>} */
  const unfolded = new Set();
  /** @param {Results} results */
  const rowOf = (results) => raceRow(session, results, unfolded);
  /** @param {Results[]} all */
  const draw = (all) =>
    groupByMatch(all).map((group, i) => {
      const last = group[0].match;
      if (!last) return rowOf(group[0]);
      // A match that was ended in a break has no race that says so.
      const now = i === 0 && session.room?.match;
      return matchRows(now || { ...last, over: true }, group.map(rowOf));
    });
  const list = pagedList(path, "races", draw, "Earlier races");
  let wasHost = session.isHost;

  /** @param {Room} room @param {Results[]} known */
  function show({ history }, known) {
    const oldest = history.at(-1)?.number ?? 1;
    const all = [...history, ...known.filter(({ number }) => number < oldest)];
    const first = all.at(-1)?.number ?? 1;
    list.show(all, first > 1 ? first : null);
  }

  if (session.room) show(session.room, []);
  return {
    element: list.element,
    /** Says whether anything changed. @param {ServerMessage | null} message */
    follow(message) {
      const { room, isHost } = session;
      if (!room || !message) return false;
      const known = list.items();
      if (message.type === "renamed") {
        show(room, advance({ ...room, history: known }, message, 0).history);
      } else if (message.type === "welcome") {
        // The earlier races may hold a name that was changed while we were away.
        show(room, []);
      } else if (["results", "amended", "match"].includes(message.type) || isHost !== wasHost) {
        show(room, known);
      } else return false;
      wasHost = isHost;
      return true;
    },
  };
}

/** @param {MatchView} match @param {HTMLElement[]} rounds */
function matchRows(match, rounds) {
  const title = match.over ? championHeadline(match, null) : "Match under way";
  const length = match.over ? lengthOf(match) : roundName(match);
  const scores = match.table.slice(0, MOST_SCORES).map((row) => `${nameOf(row)} ${row.points}`);
  return el(
    "li",
    { class: "past-match" },
    el("h3", {}, match.over && icon("crown"), " ", title),
    el("p", { class: "muted small" }, [length, ...scores].join(" · ")),
    el("ol", { class: "past" }, rounds),
  );
}

/** @param {Session} session @param {Results} results @param {Set<string>} unfolded */
function raceRow(session, results, unfolded) {
  const { race, number, key, daily, fewest_found, par, match, standings, away = [] } = results;
  const struck = standings.filter(({ disqualified }) => disqualified).length;
  const facts = [
    match && `Round ${match.round}`,
    puzzleName(key, daily),
    fewest_found !== null && `${plural(fewest_found, "move")}, ${againstPar(fewest_found - par)}`,
    standings[0]?.too_fast && isPlaced(standings[0]) && qualityOf(standings[0]),
    struck > 0 && `${struck}\u00a0disqualified`,
    away.length > 0 && `${away.length}\u00a0away`,
  ];
  const runs = el("ul", { class: "past-runs" });
  // Only when asked for: a term's races hold thousands of runs.
  const drawRuns = () =>
    fill(
      runs,
      standings.map((run) => {
        const place = standings.length > 1 ? placeOf(run) : null;
        return runRow(session, race, run, place, outcomeOf(run));
      }),
      away.map((absentee) => runRow(session, race, absentee, null, "Away")),
    );
  function ontoggle() {
    if (!details.open) return void unfolded.delete(race);
    unfolded.add(race);
    if (runs.children.length === 0) drawRuns();
  }
  const title = caption(headlineOf(results, null), facts.filter(Boolean).join(" · "));
  const props = { open: unfolded.has(race), ontoggle };
  const details = el("details", props, el("summary", {}, title), runs);
  if (details.open) drawRuns();
  return row(race, number, details);
}

/** @param {Standing} run */
function outcomeOf(run) {
  const finish = isPlaced(run) ? [plural(run.moves, "move"), qualityOf(run)] : [];
  return [timeOrReason(run), ...finish].filter(Boolean).join(" · ");
}

/** @param {Session} session @param {string} race @param {Standing | Absentee} person
 * @param {number | null} place @param {string} outcome */
function runRow(session, race, person, place, outcome) {
  const onclick = async () =>
    (await fetchPart(session, () => import("./seat-dialog.js")))?.openSeatDialog(
      session,
      person,
      race,
    );
  const name = el("bdi", {}, person.name);
  const props = { type: "button", "aria-label": `Manage ${person.name}`, onclick };
  return el(
    "li",
    {},
    el("span", { class: "place num" }, place),
    el(
      "span",
      { class: "who" },
      session.isHost ? el("button", props, name) : name,
      "rank" in person && badges(person, false),
    ),
    el("span", { class: "muted small" }, outcome),
  );
}

/** @param {Best[]} bests */
function bestRows(bests) {
  return bests.map(({ race, number, key, names, moves, vs_par }) => {
    const finders = listOf(names.map((name) => nameOf({ name })));
    const title = `${finders}: ${plural(moves, "move")}, ${againstPar(vs_par)}`;
    return row(race, number, caption(title, puzzleName(key)));
  });
}

/** @param {string} title @param {string} detail */
function caption(title, detail) {
  return el(
    "span",
    { class: "caption" },
    el("b", {}, title),
    el("span", { class: "muted small" }, detail),
  );
}

/** @param {string} race @param {number} number @param {HTMLElement} content */
function row(race, number, content) {
  return el(
    "li",
    { class: "past-race" },
    el("span", { class: "number num muted" }, number),
    content,
    el(
      "a",
      { href: `replay/${race}`, "aria-label": `Replay race ${number}`, ...NEW_TAB },
      "Replay",
    ),
  );
}
