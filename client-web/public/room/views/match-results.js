/** What the results screen shows in a match: the scoreboard in a break, and the champion at the end. */

/** @import { MatchView, RacesPage, Results } from "../../types/wire.js" */
/** @import { Room } from "../../room-client/state.js" */
/** @import { DrawName } from "./managed-names.js" */

import { puzzleName } from "../../games/games.js";
import { getJson } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { plural, roundName } from "../../lib/format.js";
import { isPlaced } from "../../lib/run-outcome.js";
import { decidedBy, qualityOf, timeOrReason, waited } from "../../lib/run-wording.js";
import { celebrate } from "../../lib/widgets.js";
import {
  championHeadline,
  groupByMatch,
  leadersOf,
  leadHeadline,
  lengthOf,
  ownPlace,
  roundOutcome,
  scorersOf,
  tieBreakOf,
} from "../match-wording.js";
import { notesOn } from "../results-wording.js";
import { headlineOf } from "../wording.js";
import { matchTable } from "./match-table.js";
import { podium } from "./podium.js";
import { NEW_TAB } from "./room-widgets.js";

/** @typedef {{ me: number | null, animate: boolean, drawName: DrawName }} Showing */

/** @param {Room} room @param {MatchView} match @param {number | null} me @param {DrawName} drawName */
export function matchView(room, match, me, drawName) {
  const animate = isFirstShowing(`${room.history[0].race} ${match.over}`);
  return (match.over ? championView : scoreboardView)(room, match, { me, animate, drawName });
}

/** The tab's history outlives a reload, which then replays no animation. @param {string} shown */
function isFirstShowing(shown) {
  if (history.state?.shown === shown) return false;
  history.replaceState({ ...history.state, shown }, "");
  return true;
}

/** @param {Room} room @param {MatchView} match @param {Showing} showing */
function scoreboardView({ history: [results], next_puzzle }, match, { me, animate, drawName }) {
  const table = matchTable(match, {
    me,
    animate,
    drawName,
    noteOf({ player }) {
      const run = results.standings.find((standing) => standing.player === player);
      if (!run)
        return [results.away?.some((seat) => seat.player === player) ? "away" : "did not race"];
      const byMoves = results.ranking === "fewest" && isPlaced(run);
      const moves = byMoves && plural(run.moves, "move");
      return [
        moves,
        timeOrReason(run),
        run.too_fast && qualityOf(run),
        run.hinted && "hint",
        waited(run),
      ];
    },
  });
  const notes = `${decidedBy(results.ranking)}. ${notesOn(results)}`;
  return {
    name: "scoreboard",
    eyebrow: `${roundName(match)} · ${puzzleName(results.key, results.daily)}`,
    title: leadHeadline(match, me),
    outcome: roundOutcome(results, match, me),
    parts: [el("div", {}, table, el("p", { class: "race-notes center" }, notes))],
    after: upNext(match, next_puzzle),
  };
}

/** @param {MatchView} match @param {string} puzzle */
function upNext({ round, rounds }, puzzle) {
  const pips = Array.from({ length: rounds }, (_, i) =>
    el("i", { class: i < round ? "done" : null }),
  );
  return [
    el("span", { class: "pips", "aria-hidden": true }, pips),
    el("span", {}, round + 1 === rounds ? "Final: " : "Next: ", el("b", {}, puzzleName(puzzle))),
  ];
}

/** @param {Room} room @param {MatchView} match @param {Showing} showing */
function championView(room, match, { me, animate, drawName }) {
  const scorers = scorersOf(match);
  const steps = podium(scorers, ({ points }) => el("small", {}, plural(points, "point")));
  const table = matchTable(match, {
    me,
    byRound: true,
    drawName,
    noteOf: ({ wins }) => [wins > 0 && scorers.length > 0 && plural(wins, "win")],
  });
  if (steps && animate) {
    steps.classList.add("unveiling");
    const top = steps.firstElementChild;
    top?.addEventListener("animationend", () => celebrate(top), { once: true });
  }
  const [champion, ...others] = leadersOf(match);
  const won =
    champion && `${plural(champion.points, "point")} and ${plural(champion.wins, "round")} won.`;
  const isAbout = me === null || (champion?.player === me && others.length === 0);
  const outcome = steps ? `${isAbout ? won : ownPlace(match, me)} ${tieBreakOf(match)}` : "";
  return {
    name: "champion",
    eyebrow: `Match over · ${lengthOf(match)}`,
    title: championHeadline(match, me),
    outcome: champion ? outcome : "Nobody scored a point.",
    parts: [steps, el("div", {}, table, roundList(room))],
    after: null,
  };
}

/** Each round, with its winner and its replay. @param {Room} room */
function roundList({ watch, history }) {
  const list = el("ol", { class: "rounds", "aria-label": "Rounds" });
  /** @param {Results[]} races */
  const show = (races) => fill(list, groupByMatch(races)[0].toReversed().map(roundItem));
  show(history);
  const [{ number, match }] = history;
  if (match && match.round > history.length) {
    getJson(`api/rooms/${watch}/races?before=${number + 1}&limit=${match.round}`).then(
      (/** @type {RacesPage} */ { races }) => show(races),
      // The latest rounds are listed all the same.
      () => {},
    );
  }
  return list;
}

/** @param {Results} results */
function roundItem(results) {
  const { race, key, daily, match } = results;
  return el(
    "li",
    {},
    el(
      "a",
      { href: `replay/${race}`, title: "Watch the replay", ...NEW_TAB },
      el("span", { class: "eyebrow" }, `Round ${match?.round}`),
      el("b", {}, headlineOf(results, null)),
      el("small", { class: "muted" }, puzzleName(key, daily)),
    ),
  );
}
