/** The page of a room's players. */

/** @import { Snapshot } from "../../types/wire.js" */
/** @import { ScreenChoice } from "./screen-switcher.js" */
import { ApiError, getJson } from "../lib/api.js";
import { playerName } from "../lib/profile.js";
import { comesAgain } from "./live-standings.js";
import { openRoomSocket, roomId } from "./room-url.js";
import { runScreens } from "./screen-switcher.js";
import { openSeatStorage } from "./seat-storage.js";
import { Session } from "./session.js";
import { startedRace } from "./state.js";
import { countdownScreen } from "./views/countdown.js";
import { joinScreen } from "./views/join.js";
import { lobbyScreen } from "./views/lobby.js";
import {
  expiredScreen,
  kickedScreen,
  replacedScreen,
  unloadedScreen,
  waitScreen,
} from "./views/notices.js";
import { raceScreen } from "./views/race.js";

const seats = openSeatStorage(roomId());
const session = new Session(openRoomSocket, seats);
/** The room as seen from outside. @type {Snapshot | null} */
let preview = null;
let askingName = false;
/** A challenge's page has taken the name already, and sends its player straight to the start. */
let hurried = location.hash === "#go" && playerName() !== "";

/** @type {typeof import("./lazy-modules.js") | "failed" | null} */
let lazy = null;
let lazyAskedFor = false;
/** The server is back since they failed. Only a reload makes a browser ask for a module again. */
let mayReload = false;

/** @returns {ScreenChoice | null} */
function choose() {
  const { room, run, ending, player } = session;
  if (ending?.code === "room_not_found") return notice(expiredScreen);
  if (ending?.code === "kicked") return notice(() => kickedScreen(room?.watch));
  if (ending?.code === "replaced") return notice(() => replacedScreen(enter, joinSeparately));
  if (askingName) return { name: "door", create: () => joinScreen(session, () => preview) };
  if (!room) return notice(waitScreen);
  const of = room.race?.race;
  if (room.phase === "countdown") {
    return { name: "countdown", of, create: () => countdownScreen(session) };
  }
  if (room.phase === "lobby") return { name: "lobby", create: () => lobbyScreen(session) };
  if (room.phase === "racing" && run) {
    return { name: "race", of, create: () => raceScreen(session, run.board) };
  }
  fetchLazyModules();
  if (lazy === null) return null;
  if (lazy === "failed" && mayReload) {
    mayReload = false;
    location.reload();
  }
  if (lazy === "failed") return { name: "notice", of: lazy, create: unloadedScreen };
  const { spectatorRaceScreen, resultsPanel, historyPanel } = lazy;
  const [results] = room.history;
  if (room.phase === "results" && results) {
    const past = () => [resultsPanel(room, results, session.me), historyPanel(room)];
    return { name: "results", of, create: () => lobbyScreen(session, past()) };
  }
  // A host who sits out is likely to be on a projector, in the racers' view.
  const covered = player?.out ? session.isHost : comesAgain(room, startedRace(room)?.daily);
  return {
    name: "gallery",
    of,
    create: () => spectatorRaceScreen(session, { covered, focus: null }),
  };
}

/** @param {ScreenChoice["create"]} create @returns {ScreenChoice} */
function notice(create) {
  return { name: "notice", of: session.ending?.code, create };
}

function fetchLazyModules() {
  if (lazyAskedFor) return;
  lazyAskedFor = true;
  import("./lazy-modules.js")
    .then((module) => {
      lazy = module;
      module.recordFinishes(session);
    })
    .catch(() => {
      lazy = "failed";
    })
    .then(redraw);
}

async function enter() {
  if (session.resume()) return;
  if (hurried) session.join(playerName());
  else await showJoinScreen();
}

function joinSeparately() {
  seats.separate();
  session.end({ code: "left", message: "" });
}

async function showJoinScreen() {
  try {
    preview = await getJson(`api/rooms/${roomId()}`);
  } catch (error) {
    // Any other failure costs only the preview: joining retries by itself.
    if (error instanceof ApiError && error.code === "room_not_found") {
      return session.end({ code: error.code, message: error.message });
    }
  }
  if (preview && preview.room === preview.watch) return location.replace(`w/${preview.watch}`);
  askingName = session.room === null || session.status === "idle";
  redraw();
}

session.subscribe((message) => {
  const code = session.ending?.code;
  if (message?.type === "welcome") {
    askingName = false;
    mayReload = lazy === "failed";
    if (hurried && session.isHost && session.room?.phase === "lobby") {
      session.command({ type: "start" });
    }
    hurried = false;
  }
  // Not left to the next frame, which a tab in the background does not get.
  if (session.player?.status === "finished" || session.room?.history.length) fetchLazyModules();
  if (!code || code === "replaced" || code === "room_not_found") return;
  if (code === "kicked" || code === "bad_token" || code === "left") seats.clear();
  if (code !== "kicked") showJoinScreen();
});

if (location.hash) history.replaceState(history.state, "", location.pathname);
const redraw = runScreens(session, choose);
enter();
