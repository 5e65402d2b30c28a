/** @import { PlayerView, Results, Settings, Standing } from "../../types/wire.js" */
/** @import { Room } from "./state.js" */

import { parsePuzzle, puzzleName } from "../games/games.js";
import { formatTime, ordinal, plural } from "../lib/format.js";
import { startedRace } from "./state.js";

const MOST_NAMES = 3;

/** @param {string} puzzle a key or a choice */
export function goalOf(puzzle) {
  return parsePuzzle(puzzle).game.goal;
}

/** The puzzle being raced, or else the one to come. @param {Room} room */
export function titleOf(room) {
  const race = room.phase === "racing" ? startedRace(room) : null;
  const { puzzle } = room.settings;
  const choice = parsePuzzle(puzzle);
  const date = choice.daily?.date ?? new Date().toISOString().slice(0, 10);
  const isRematch = race ? !race.daily : room.history.some(({ daily }) => daily === date);
  if (isRematch && choice.daily) return puzzleName(choice.level);
  return puzzleName(puzzle, race?.daily ?? undefined);
}

/** @param {number} ms */
export function durationOf(ms) {
  if (ms % 3_600_000 === 0) return plural(ms / 3_600_000, "hour");
  return ms % 60_000 === 0 ? plural(ms / 60_000, "minute") : plural(ms / 1000, "second");
}

/** The settings in plain words. @param {Settings} settings */
export function rulesOf({ puzzle, ranking, hints, time_limit_ms, auto_start, locked, challenge }) {
  return [
    ranking === "fastest" ? "The fastest finish wins." : "The fewest moves win; time breaks a tie.",
    hints ? "A hint ranks you behind all who took none." : "Hints are off.",
    `A race lasts ${durationOf(time_limit_ms)} at most.`,
    auto_start ? "It starts when everybody is ready." : "Only the host starts it.",
    parsePuzzle(puzzle).daily && "A room plays a daily once, then fresh medium boards.",
    challenge && "Ghosts replay their recorded runs beside you.",
    locked && "The room is locked: no new seats.",
  ].filter((sentence) => typeof sentence === "string");
}

/** Those who would race if the countdown began now. @param {Room} room */
export function startersOf({ players }) {
  return players.filter(({ connected, out }) => connected && !out);
}

/** What the next race is waiting for. @param {Room} room @param {PlayerView | null} viewer */
export function waitingFor(room, viewer) {
  const starters = startersOf(room);
  const host = room.players.find(({ player }) => player === room.host);
  const isHost = !!viewer && host === viewer;
  const tally = `${starters.filter(({ ready }) => ready).length} of ${starters.length} ready.`;
  if (starters.length === 0) return "Waiting for players.";
  if (!room.settings.auto_start) {
    if (isHost) return `${tally} Start when you like.`;
    return `${tally} ${host?.connected ? "The host starts the race." : "The host is away."}`;
  }
  if (starters.length > 1) return `${tally} It starts when all are.`;
  if (room.settings.challenge) return "The ghosts are ready.";
  return isHost && !viewer.out ? "Invite a rival, or start alone." : "Waiting for a second player.";
}

/** @param {string[]} names */
export function listOf(names) {
  const others = names.length - MOST_NAMES;
  const shown = others > 1 ? [...names.slice(0, MOST_NAMES), `${others} others`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

/** A name that says so if it is a ghost's. @param {{ name: string, ghost?: boolean }} racer */
export function nameOf({ name, ghost }) {
  // The isolates keep a right-to-left name from reordering the sentence around it.
  const isolated = /[\u0590-\u08ff\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;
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

/** @param {Standing} own @param {number} racers */
export function outcomeOf({ status, rank, moves, ms, perfect }, racers) {
  const made = plural(moves, "move");
  if (status === "resigned") return `You resigned after ${made}.`;
  if (ms === null) return `The race ended after you had made ${made}.`;
  const place = racers > 1 ? `came ${ordinal(rank)} of ${racers}` : "finished";
  return `You ${place} in ${formatTime(ms)}, with ${made}${perfect ? ": a perfect game" : ""}.`;
}

/** Who set this race's `fewest_found`. @param {Results} results */
export function findersOf({ standings, fewest_found }) {
  return standings.filter(
    ({ status, moves, hinted, bot, ghost }) =>
      status === "finished" && moves === fewest_found && !hinted && !bot && !ghost,
  );
}
