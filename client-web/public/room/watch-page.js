/** The page of a room's spectators. Its options are in the address, for streaming software. */

/** @import { ScreenChoice } from "./screen-switcher.js" */
/** @import { ViewOptions } from "./views/spectator-race.js" */
import { openSession } from "../hanoi-client.js";
import { soundsFor } from "./room-sounds.js";
import { roomId } from "./room-url.js";
import { runScreens } from "./screen-switcher.js";
import { expiredScreen, turnedAwayScreen, waitScreen } from "./views/notices.js";
import { spectatorFooter } from "./views/spectator-footer.js";
import { LANES_ONLY, loadCards, needsCards } from "./views/spectator-race.js";
import { spectatorChoice } from "./views/spectator-screens.js";

const query = new URLSearchParams(location.search);
const overlay = query.has("overlay");
const withSound = overlay && query.has("sound");
const focus = query.get("focus") ?? "";
/** @type {ViewOptions} */
const viewOptions = {
  covered: query.has("covered"),
  focus: focus === "leader" ? focus : /^\d+$/.test(focus) ? Number(focus) : null,
  boards: query.has("boards"),
  overlay,
  words: overlay && query.has("words"),
  onChange: writeAddress,
};
const session = openSession(document.baseURI, roomId);

/** Always by the watch id, even if the page was opened by the play id. */
function writeAddress() {
  const options = [
    overlay && "overlay",
    withSound && "sound",
    viewOptions.words && "words",
    viewOptions.boards && "boards",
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
  return spectatorChoice(session, viewOptions, () => (overlay ? null : spectatorFooter(session)));
}

document.documentElement.classList.toggle("overlay", overlay);
if (needsCards(viewOptions)) {
  await loadCards().catch(() => Object.assign(viewOptions, LANES_ONLY));
}
session.subscribe((message) => message?.type === "welcome" && writeAddress());
if (!overlay || withSound) soundsFor(session);
runScreens(session, choose);
session.watch();
