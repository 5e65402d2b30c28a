/** @import { PlayerView, Results, Settings, Snapshot } from "../../types/wire.js" */
/** @import { Room } from "./state.js" */

import { parsePuzzle, puzzleName } from "../games/games.js";
import { matchName, roundName } from "../lib/format.js";
import { startedRace } from "./state.js";

const MOST_NAMES = 3;

/** @param {string} puzzle a key or a choice */
export function goalOf(puzzle) {
  return parsePuzzle(puzzle).game.goal;
}

/** The puzzle being raced, or else the one to come. @param {Room} room */
export function titleOf(room) {
  const race = room.phase === "racing" ? startedRace(room) : null;
  return race ? puzzleName(race.puzzle, race.daily) : puzzleName(room.next_puzzle);
}

/** What a room is set to play. @param {Snapshot} room */
export function planOf({ settings, next_puzzle }) {
  const { match } = settings;
  return match ? matchName(match.rounds.length) : puzzleName(next_puzzle);
}

/** The match, from its first countdown until it is over. @param {Snapshot} room */
export function matchUnderWay({ match }) {
  return match?.over === false ? match : null;
}

/** The round being counted down or raced, or "" outside a match. @param {Room} room */
export function roundOf({ match }) {
  return match ? roundName(match) : "";
}

/** Rounded up, so that a wait is never said to be over early. @param {number} ms */
export function secondsOf(ms) {
  return Math.max(0, Math.ceil(ms / 1000));
}

/** @param {Settings} settings */
export function winnerRuleOf({ ranking }) {
  return ranking === "fastest" ? "First to finish wins." : "Fewest moves wins.";
}

/** The people who would race if the countdown began now. @param {Room} room */
export function startersOf({ players }) {
  return players.filter(({ connected, out, ghost }) => connected && !out && !ghost);
}

/** What the next race is waiting for. @param {Room} room @param {PlayerView | null} viewer */
export function waitingFor(room, viewer) {
  const starters = startersOf(room);
  const host = room.players.find(({ player }) => player === room.host);
  const isHost = !!viewer && host === viewer;
  const tally = `${starters.filter(({ ready }) => ready).length} of ${starters.length} ready.`;
  if (starters.length === 0) return "Waiting for players.";
  if (room.match && room.nextRoundAt !== null) {
    const seconds = secondsOf(room.nextRoundAt - performance.now());
    const soon = `Round ${room.match.round + 1} starts in ${seconds} s.`;
    return starters.length > 1 ? `${soon} ${tally}` : soon;
  }
  if (!room.settings.auto_start) {
    if (isHost) return `${tally} Start when you like.`;
    return `${tally} ${host?.connected ? "The host starts the race." : "The host is away."}`;
  }
  if (starters.length > 1) return `${tally} It starts when all are.`;
  if (room.settings.challenge) return "The ghosts are ready.";
  if (room.settings.rivals.length > 0) return "The computer is ready when you are.";
  if (matchUnderWay(room)) return "Waiting for the others to come back.";
  return isHost && !viewer.out ? "Invite a friend, or race alone." : "Waiting for a second player.";
}

/** @param {string[]} names */
export function listOf(names) {
  const others = names.length - MOST_NAMES;
  const shown = others > 1 ? [...names.slice(0, MOST_NAMES), `${others} others`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

/** A name that says so if it is a computer's or a ghost's.
 * @param {{ name: string, ghost?: boolean, level?: number | null }} racer */
export function nameOf({ name, ghost, level }) {
  // The isolates keep a right-to-left name from reordering the sentence around it.
  const isolated = /[\u0590-\u08ff\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;
  if (level) return `${isolated} (computer)`;
  return ghost ? `${isolated} (ghost)` : isolated;
}

/** @param {Results} results @param {number | null} me */
export function headlineOf({ standings }, me) {
  const winners = standings.filter(({ rank, status }) => rank === 1 && status === "finished");
  const [winner] = winners;
  if (!winner) return "Nobody finished";
  if (winners.length > 1) return `${listOf(winners.map(nameOf))} share the win`;
  if (winner.player !== me) return `${nameOf(winner)} wins`;
  return standings.length > 1 ? "You win!" : "Solved!";
}
