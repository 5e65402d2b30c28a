/** @import { ServerMessage } from "../../types/wire.js" */
/** @import { Room } from "./state.js" */
import { formatTime, plural } from "../lib/format.js";
import { playerOf } from "./state.js";
import { goalOf, headlineOf, nameOf, outcomeOf, titleOf } from "./wording.js";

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
      return before.settings.puzzle === after.settings.puzzle ? "" : `Next: ${titleOf(after)}.`;
    case "countdown": {
      const seconds = Math.round(event.starts_in_ms / 1000);
      if (seconds === 0) return "";
      return `The race starts in ${plural(seconds, "second")}. ${goalOf(after.settings.puzzle)}`;
    }
    case "started":
      return `Go! ${titleOf(after)}, par ${event.par}.`;
    case "finished": {
      const score = `finished in ${formatTime(event.ms)} with ${plural(event.moves, "move")}`;
      if (event.player === me) return `You ${score}: ${event.stars} of 3 stars.`;
      const racer = playerOf(after, event.player);
      const home = after.players.filter(({ status }) => status === "finished").length;
      return racer && home <= MOST_FINISHES_ANNOUNCED ? `${nameOf(racer)} ${score}.` : "";
    }
    case "resigned": {
      if (event.player === me) return "You resigned.";
      const racer = playerOf(after, event.player);
      return few && racer ? `${nameOf(racer)} resigned.` : "";
    }
    case "results": {
      const own = event.standings.find(({ player }) => player === me);
      const headline = headlineOf(event, me).replace(/(?<!!)$/, ".");
      return `Race over. ${headline}${own ? ` ${outcomeOf(own, event.standings.length)}` : ""}`;
    }
    default:
      return "";
  }
}
