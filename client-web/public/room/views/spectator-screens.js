/** Which screen a watcher sees in each phase, on the watch page or on a host's projector. */

/** @import { ScreenChoice } from "../screen-switcher.js" */
/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */
/** @import { ViewOptions } from "./spectator-race.js" */
/** @import { Footer } from "./spectator-stage.js" */
import { spectatorCountdownScreen, spectatorLobbyScreen } from "./spectator-lobby.js";
import { spectatorRaceScreen } from "./spectator-race.js";
import { spectatorResultsScreen } from "./spectator-results.js";

/** @param {Session} session @param {ViewOptions} options @param {() => Footer | null} footer
 * @returns {ScreenChoice} */
export function spectatorChoice(session, options, footer) {
  const room = /** @type {Room} */ (session.room);
  // Told apart from a player's screens of the same race, since a host can sit out and race again.
  const of = `watching ${room.race?.race}`;
  if (room.phase === "countdown") {
    return { name: "countdown", of, create: () => spectatorCountdownScreen(session) };
  }
  if (room.phase === "racing") {
    return { name: "gallery", of, create: () => spectatorRaceScreen(session, options) };
  }
  if (room.phase === "results" && room.history.length > 0) {
    const create = () => spectatorResultsScreen(session, footer(), options);
    // The host can end a match in its break.
    return { name: "results", of: `${of} ${room.match?.over}`, create };
  }
  return { name: "lobby", create: () => spectatorLobbyScreen(session, footer()) };
}
