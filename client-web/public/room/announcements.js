/** @import { Results, ServerMessage } from "../types/wire.js" */
/** @import { Room } from "../room-client/state.js" */
import { formatTime, ordinal, plural } from "../lib/format.js";
import { isPlaced } from "../lib/run-outcome.js";
import { clockMs, lastCallOf, playerOf } from "../room-client/state.js";
import { goalOf, headlineOf, nameOf, planOf, roundOf, secondsOf, titleOf } from "./wording.js";

// Past these, news of others would drown a player's own moves.
const MOST_SEATS_ANNOUNCED = 8;
const MOST_FINISHES_ANNOUNCED = 3;

/**
 * What a screen reader should say of an event, or "". Rivals' moves are never spoken.
 * @param {ServerMessage} event
 * @param {Room} before @param {Room} after
 * @param {number | null} me
 */
export function announcementFor(event, before, after, me) {
  const few = after.players.length <= MOST_SEATS_ANNOUNCED;
  const chatty = few && playerOf(after, me)?.status !== "racing";
  switch (event.type) {
    case "presence": {
      const was = playerOf(before, event.player);
      if (!chatty || event.player === me) return "";
      if (!was) return `${nameOf(event)} joined.`;
      return event.ready && !was.ready ? `${nameOf(event)} is ready.` : "";
    }
    case "left": {
      const was = playerOf(before, event.player);
      return chatty && was ? `${nameOf(was)} left.` : "";
    }
    case "room":
      if (me !== null && after.host === me && before.host !== me) return "You are now the host.";
      return planOf(before) === planOf(after) ? "" : `Next: ${planOf(after)}.`;
    case "countdown": {
      const seconds = Math.round(event.starts_in_ms / 1000);
      const wait = secondsOf(playerOf(after, me)?.wait_ms ?? 0);
      const late = wait > 0 ? ` You start ${plural(wait, "second")} late.` : "";
      if (seconds === 0) return late.trim();
      const what = roundOf(after) || "The race";
      return `${what} starts in ${plural(seconds, "second")}. ${goalOf(after.next_puzzle)}${late}`;
    }
    case "started":
      if (playerOf(after, me)?.wait_ms) return "The race is on. Wait for your turn to start.";
      return `Go! ${titleOf(after)}, par ${event.par}.`;
    case "last_call": {
      const seconds = Math.round((event.ms - clockMs(after, performance.now())) / 1000);
      if (!lastCallOf(after)) return lastCallOf(before) ? "The last call is off." : "";
      const call = lastCallOf(before) ? "The last call is put off." : "Last call!";
      return `${call} ${plural(seconds, "second")} left.`;
    }
    case "renamed":
      return event.player === me ? `You are now ${nameOf(event)}.` : "";
    case "hinted":
      return event.player === me ? "You took a hint." : "";
    case "disqualified": {
      const racer = playerOf(after, event.player);
      return racer ? `The host disqualified ${racer.player === me ? "you" : nameOf(racer)}.` : "";
    }
    case "amended":
      return `The host changed the results. ${outcomeOf(event.results, me)}`;
    case "match":
      // It also brings the table up to date after `amended`.
      return event.over && !before.match?.over ? "The host ended the match." : "";
    case "finished": {
      const score = `finished in ${formatTime(event.ms)} with ${plural(event.moves, "move")}`;
      if (event.player === me) return `You ${score}: ${event.stars} of 3 stars.`;
      const racer = playerOf(after, event.player);
      const home = after.players.filter(isPlaced).length;
      return racer && home <= MOST_FINISHES_ANNOUNCED ? `${nameOf(racer)} ${score}.` : "";
    }
    case "resigned": {
      // The host may have stopped the run, and then `disqualified` follows.
      if (event.player === me) return "You are out of this race.";
      const racer = playerOf(after, event.player);
      return few && racer ? `${nameOf(racer)} is out of this race.` : "";
    }
    case "results":
      return `Race over. ${outcomeOf(event, me)}`;
    default:
      return "";
  }
}

/** @param {Results} results @param {number | null} me */
function outcomeOf(results, me) {
  const own = results.standings.find(({ player }) => player === me);
  const headline = headlineOf(results, me).replace(/[^!]$/, "$&.");
  const racers = results.standings.length;
  if (own?.disqualified) return `${headline} You are disqualified.`;
  const placed = own && isPlaced(own) && racers > 1;
  return placed ? `${headline} You came ${ordinal(own.rank)} of ${racers}.` : headline;
}
