/** The page of a room's spectators. Its options are in the address, for streaming software. */

/** @import { ScreenChoice } from "./screen-switcher.js" */
/** @import { ViewOptions } from "./views/spectator-race.js" */
import { openRoomSocket } from "./room-url.js";
import { runScreens } from "./screen-switcher.js";
import { Session } from "./session.js";
import { countdownScreen } from "./views/countdown.js";
import { expiredScreen, turnedAwayScreen, waitScreen } from "./views/notices.js";
import { spectatorLobbyScreen } from "./views/spectator-lobby.js";
import { spectatorRaceScreen } from "./views/spectator-race.js";

const query = new URLSearchParams(location.search);
const overlay = query.has("overlay");
const focus = query.get("focus") ?? "";
/** @type {ViewOptions} */
const viewOptions = {
  covered: query.has("covered"),
  focus: focus === "leader" ? focus : /^\d+$/.test(focus) ? Number(focus) : null,
  overlay,
  onChange: writeAddress,
};
const session = new Session(openRoomSocket);

/** Always by the watch id, even if the page was opened by the play id. */
function writeAddress() {
  const options = [
    overlay && "overlay",
    viewOptions.covered && "covered",
    viewOptions.focus !== null && `focus=${viewOptions.focus}`,
  ].filter(Boolean);
  const search = options.length > 0 ? `?${options.join("&")}` : "";
  history.replaceState(null, "", `w/${session.room?.watch}${search}`);
}

/** @returns {ScreenChoice} */
function choose() {
  const { room, ending } = session;
  if (ending) {
    const create = () =>
      ending.code === "room_not_found"
        ? expiredScreen()
        : turnedAwayScreen(ending.message, () => session.watch());
    return { name: "notice", of: ending.code, create };
  }
  if (!room) return { name: "notice", create: waitScreen };
  const of = room.race?.race;
  if (room.phase === "countdown") {
    return { name: "countdown", of, create: () => countdownScreen(session) };
  }
  if (room.phase === "racing") {
    return { name: "gallery", of, create: () => spectatorRaceScreen(session, viewOptions) };
  }
  return { name: room.phase, of, create: () => spectatorLobbyScreen(session, overlay) };
}

document.documentElement.classList.toggle("overlay", overlay);
session.subscribe((message) => message?.type === "welcome" && writeAddress());
runScreens(session, choose);
session.watch();
