/** What a watcher sees before a race: the lobby and the countdown. */

/** @import { PlayerView } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */
/** @import { Footer } from "./spectator-stage.js" */
import { puzzleName } from "../../games/games.js";
import { el, fill, setText } from "../../lib/dom.js";
import { formatWait, plural } from "../../lib/format.js";
import { goalOf, planOf, winnerRuleOf } from "../wording.js";
import { countdownScreen } from "./countdown.js";
import { heading, whenChanged } from "./room-widgets.js";
import { lineList } from "./spectator-rows.js";
import { stage } from "./spectator-stage.js";

/** A longer match's rounds would not fit beside a class. */
const MOST_ROUNDS_LISTED = 7;

/** @param {Session} session @param {Footer | null} footer */
export function spectatorLobbyScreen(session, footer) {
  const kind = el("p", { class: "eyebrow" }, "Coming up");
  const title = heading();
  const goal = el("p", { class: "muted" });
  const rounds = el("ol", { class: "coming muted", "aria-label": "Rounds" });
  const count = el("h2", { class: "eyebrow" });
  const players = lineList(session, "Players", "people-here");
  const listRounds = whenChanged((/** @type {string[]} */ puzzles) => {
    const names = puzzles.map((puzzle) => puzzleName(puzzle));
    if (names.length > MOST_ROUNDS_LISTED) names.splice(MOST_ROUNDS_LISTED - 1, Infinity, "…");
    fill(
      rounds,
      names.map((name) => el("li", {}, name)),
    );
  });
  return {
    element: stage("lobby", [kind, title, goal, rounds], [count, players.element], footer),
    update() {
      const { room } = session;
      if (!room) return;
      const { match } = room.settings;
      const aim = match ? "Most points wins the match." : winnerRuleOf(room.settings);
      setText(title, planOf(room));
      setText(goal, match ? aim : `${goalOf(room.next_puzzle)} ${aim}`);
      rounds.hidden = !match;
      if (match) listRounds(match.rounds);
      setText(count, `${plural(room.players.length, "player")} · ${room.spectators} watching`);
      const { auto_start } = room.settings;
      players.show(
        room.players.map((person) => ({
          person,
          key: auto_start,
          cells: () => readiness(person, auto_start),
        })),
      );
      footer?.update();
    },
    destroy: players.destroy,
  };
}

/** @param {PlayerView} seat @param {boolean} readyCounts */
function readiness({ ghost, connected, out, ready }, readyCounts) {
  if (ghost) return null;
  if (!connected || out) return el("span", { class: "note" }, connected ? "Sitting out" : "Away");
  return ready && readyCounts && el("span", { class: "badge good" }, "Ready");
}

/** The starting grid, with each racer's wait. @param {Session} session */
export function spectatorCountdownScreen(session) {
  const countdown = countdownScreen(session);
  const racers = lineList(session, "Racers", "starters");
  /** @param {PlayerView} person */
  const line = (person) => ({
    person,
    cells: () =>
      person.wait_ms > 0 && el("b", { class: "wait" }, `waits ${formatWait(person.wait_ms)}`),
  });
  return {
    element: stage("countdown", countdown.element, racers.element, null),
    update() {
      countdown.update();
      const starters = session.room?.players.filter(({ status }) => status) ?? [];
      racers.show(starters.sort((a, b) => b.wait_ms - a.wait_ms).map(line));
    },
    destroy: racers.destroy,
  };
}
