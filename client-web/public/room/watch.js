/** The page of a room's spectators. Its options are in the address, for streaming software. */

/** @import { Scene } from "./stage.js" */
/** @import { Angle } from "./views/gallery.js" */
import { openRoomSocket } from "./address.js";
import { Session } from "./session.js";
import { runStage } from "./stage.js";
import { countdownScreen } from "./views/countdown.js";
import { galleryScreen } from "./views/gallery.js";
import { expiredScreen, turnedAwayScreen, waitScreen } from "./views/notices.js";
import { standsScreen } from "./views/stands.js";

const query = new URLSearchParams(location.search);
const overlay = query.has("overlay");
const focus = query.get("focus") ?? "";
/** @type {Angle} */
const angle = {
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
    angle.covered && "covered",
    angle.focus !== null && `focus=${angle.focus}`,
  ].filter(Boolean);
  const search = options.length > 0 ? `?${options.join("&")}` : "";
  history.replaceState(null, "", `w/${session.room?.watch}${search}`);
}

/** @returns {Scene} */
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
    return { name: "gallery", of, create: () => galleryScreen(session, angle) };
  }
  return { name: room.phase, of, create: () => standsScreen(session, overlay) };
}

document.documentElement.classList.toggle("overlay", overlay);
session.subscribe((message) => message?.type === "welcome" && writeAddress());
runStage(session, choose);
session.watch();
