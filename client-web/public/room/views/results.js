/** @import { BestsPage, Results, Standing } from "../../../types/wire.js" */
/** @import { Room } from "../state.js" */

import { gameOf, parsePuzzle, puzzleName } from "../../games/games.js";
import { getJson } from "../../lib/api.js";
import { el, setText } from "../../lib/dom.js";
import { againstPar, formatTime, ordinal, plural } from "../../lib/format.js";
import { figure, stars } from "../../lib/widgets.js";
import { dailyRecord, hasFinished } from "../../records/records.js";
import { challengeButton } from "../../sharing/challenge-button.js";
import { shareCard, shareText } from "../../sharing/share-card.js";
import { comesAgain } from "../live-standings.js";
import { playerOf } from "../state.js";
import { findersOf, headlineOf, listOf, nameOf, outcomeOf } from "../wording.js";
import { avatar, badges, heading, linkButton, NEW_TAB, nameTag } from "./room-widgets.js";

const PODIUM_STEPS = 3;

/** The room's latest race. @param {Room} room @param {Results} results @param {number | null} me */
export function resultsPanel(room, results, me) {
  const { race, number, key, daily, standings } = results;
  const own = standings.find(({ player }) => player === me);
  const finishers = standings.filter(({ status }) => status === "finished");
  // Others' words would spoil the board for one who may yet want to solve it.
  const showWords = own ? own.status === "finished" : hasFinished(key) || !comesAgain(room, daily);
  const sendBack = room.settings.challenge ? "Send the challenge back" : undefined;
  return el(
    "section",
    { class: "card stack results", "aria-label": "Results" },
    el(
      "div",
      { class: "center" },
      el("p", { class: "eyebrow" }, `Race ${number} · ${puzzleName(key, daily ?? undefined)}`),
      heading(headlineOf(results, me)),
      own && el("p", { class: "muted outcome" }, outcomeOf(own, standings.length)),
    ),
    finishers.length > 0 &&
      el("ol", { class: "podium" }, finishers.slice(0, PODIUM_STEPS).map(step)),
    table(standings, me, (player) => (showWords ? wordsOf(room, player) : "")),
    results.interrupted &&
      el("p", { class: "notice" }, "The server restarted during this race, and the clock ran on."),
    fewest(room, results),
    el(
      "div",
      { class: "row after" },
      own?.moves
        ? linkButton(`replay/${race}#review-${me}`, "Review my moves", "stats", NEW_TAB)
        : null,
      linkButton(`replay/${race}`, "Watch the replay", "play", NEW_TAB),
      finishers.length > 0 && challengeButton({ race }, sendBack),
    ),
    own && shareCardOf(results, own),
  );
}

/** @param {Standing} standing */
function step(standing) {
  return el(
    "li",
    { "data-rank": standing.rank },
    avatar(standing),
    el("b", { class: "name" }, nameOf(standing)),
    stars(standing.stars),
    el("span", { class: "step" }, ordinal(standing.rank)),
  );
}

/** @param {Room} room @param {number} player */
function wordsOf(room, player) {
  const { board, status } = playerOf(room, player) ?? {};
  if (!board || status !== "finished") return "";
  return gameOf(board).spelledWords(board).filter(Boolean).join(" ");
}

/** @param {Standing[]} standings @param {number | null} me
 * @param {(player: number) => string} words */
function table(standings, me, words) {
  /** @param {Standing} standing */
  function row(standing) {
    const { player, rank, status, moves, ms, vs_par, perfect } = standing;
    const unfinished = status === "resigned" ? "resigned" : "unfinished";
    return el(
      "tr",
      { class: player === me ? "mine" : null },
      el("td", {}, rank),
      el(
        "th",
        { scope: "row" },
        el(
          "div",
          { class: "named" },
          nameTag(standing),
          badges(standing, player === me),
          perfect && el("span", { class: "badge gold" }, "perfect"),
        ),
        words(player) && el("div", { class: "words muted small" }, words(player)),
      ),
      el("td", {}, ms === null ? unfinished : formatTime(ms, 2)),
      el("td", {}, moves),
      el("td", {}, vs_par === null ? "–" : signed(vs_par)),
      el("td", {}, stars(standing.stars)),
    );
  }
  const titles = ["#", "Player", "Time", "Moves", "± Par", "Stars"];
  return el(
    "div",
    { class: "table-wrap", tabindex: 0, role: "group", "aria-label": "Standings" },
    el(
      "table",
      { class: "table standings num" },
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          titles.map((title) => el("th", { scope: "col" }, title)),
        ),
      ),
      el("tbody", {}, standings.map(row)),
    ),
  );
}

/** @param {number} difference */
function signed(difference) {
  return difference > 0 ? `+${difference}` : String(difference).replace("-", "−");
}

/** @param {Room} room @param {Results} results */
function fewest(room, results) {
  const { key, race, par, shortest, fewest_found } = results;
  const { parName, parIsShortest } = parsePuzzle(key).game;
  const record = el("span");
  getJson(`api/rooms/${room.watch}/bests?key=${encodeURIComponent(key)}`).then(
    (/** @type {BestsPage} */ { bests: [best] }) => {
      if (!best || best.race === race) return;
      const names = listOf(best.names.map((name) => nameOf({ name })));
      setText(record, ` The room's best is ${best.moves}, by ${names} in race ${best.number}.`);
    },
    // The results stand without it, and the history says when it cannot be fetched.
    () => {},
  );
  const found =
    fewest_found !== null &&
    `${listOf(findersOf(results).map(nameOf))} found ${plural(fewest_found, "move")}: ` +
      `${againstPar(fewest_found - par)}.`;
  return el(
    "div",
    { class: "fewest center" },
    el(
      "dl",
      { class: "figures" },
      figure("Fewest found", String(fewest_found ?? "–")),
      figure(parName, String(par)),
      !parIsShortest && figure("Shortest", String(shortest)),
    ),
    el("p", { class: "muted" }, found, record),
  );
}

/** A daily's share text is that of its first finish. @param {Results} results @param {Standing} own */
function shareCardOf({ key, daily, par, shortest, standings }, { moves, ms, stars, hinted, rank }) {
  if (ms === null) return null;
  const first = daily ? dailyRecord(daily) : null;
  const place = standings.length > 1 ? { rank, racers: standings.length } : {};
  const raced = { key, daily, par, shortest, moves, ms, stars, hinted, ...place };
  return shareCard(shareText(first && first.ms !== ms ? first : raced));
}
