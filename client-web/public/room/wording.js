/** @import { PlayerView, Results, Score, Settings, Snapshot } from "../types/wire.js" */
/** @import { Room } from "../room-client/state.js" */

import { parsePuzzle, puzzleName } from "../games/games.js";
import { matchName, plural, roundName, verbatim } from "../lib/format.js";
import { placeOf } from "../lib/run-outcome.js";
import { playerOf, startedRace } from "../room-client/state.js";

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

/** The people who would miss it. @param {Room} room */
export function absenteesOf({ players }) {
  return players.filter(({ connected, out, ghost }) => !connected && !out && !ghost);
}

/** What the next race is waiting for. @param {Room} room @param {PlayerView | null} viewer */
export function waitingFor(room, viewer) {
  const starters = startersOf(room);
  const host = playerOf(room, room.host);
  const isHost = !!viewer && host === viewer;
  const ready = starters.filter((seat) => seat.ready).length;
  const tally = `${ready} of ${starters.length} ready.`;
  const absent = absenteesOf(room).map(nameOf);
  const names = listOf(absent);
  // For whoever decides when to start, and for a screen that all can see.
  const named = absent.length > 0 && (isHost || !viewer);
  const away = named ? ` ${names} ${absent.length > 1 ? "are" : "is"} away.` : "";
  if (!room.settings.auto_start && room.players.length > 0) {
    if (!host) return "This room has no host, so nobody can start a race.";
    if (!host.connected) return "The host is away. Waiting for them to come back.";
    if (!isHost) return `Waiting for the host to start.${away}`;
    if (starters.length > 0) {
      return `${plural(starters.length, "player")} here.${away} Start when you like.`;
    }
  }
  if (starters.length === 0) return `Waiting for players.${away}`;
  if (room.match && room.nextRoundAt !== null) {
    const seconds = secondsOf(room.nextRoundAt - performance.now());
    const soon = `Round ${room.match.round + 1} starts in ${seconds} s.`;
    return `${starters.length > 1 ? `${soon} ${tally}` : soon}${away}`;
  }
  if (absent.length > 0 && (starters.length === 1 || ready === starters.length)) {
    // Ghosts are company enough for the server, so Ready would not wait.
    const mayGo = ready === 0 && room.players.some(({ ghost }) => ghost);
    return `Waiting for ${names} to come back.${mayGo ? " Or go ahead without them." : ""}`;
  }
  if (starters.length > 1) return `${tally} It starts when all are.${away}`;
  if (room.settings.challenge) return "The ghosts are ready.";
  if (room.settings.rivals.length > 0) return "The computer is ready when you are.";
  return isHost && !viewer.out ? "Invite a friend, or race alone." : "Waiting for a second player.";
}

/** A race alone is no win. @param {Score} score */
export function winsOf({ wins, alone = 0 }) {
  return wins - alone;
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
  if (level) return `${verbatim(name)} (computer)`;
  return ghost ? `${verbatim(name)} (ghost)` : verbatim(name);
}

/** @param {Results} results @param {number | null} me */
export function headlineOf({ standings }, me) {
  const winners = standings.filter((run) => placeOf(run) === 1);
  const [winner] = winners;
  if (!winner) return standings.some((run) => run.disqualified) ? "No winner" : "Nobody finished";
  if (winners.length > 1) return `${listOf(winners.map(nameOf))} share the win`;
  const isOwn = winner.player === me;
  if (standings.length === 1) return isOwn ? "Solved!" : `${nameOf(winner)} solved it`;
  return isOwn ? "You win!" : `${nameOf(winner)} wins`;
}
