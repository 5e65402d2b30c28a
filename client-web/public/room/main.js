/** The page of a room's players. */

/** @import { Snapshot } from "../../types/wire.js" */
/** @import { Scene } from "./stage.js" */
import { ApiError, getJson } from "../lib/api.js";
import { playerName } from "../lib/player.js";
import { openRoomSocket, roomId } from "./address.js";
import { comesAgain } from "./field.js";
import { openSeats } from "./seats.js";
import { Session } from "./session.js";
import { runStage } from "./stage.js";
import { startedRace } from "./state.js";
import { countdownScreen } from "./views/countdown.js";
import { doorScreen } from "./views/door.js";
import { lobbyScreen } from "./views/lobby.js";
import {
  expiredScreen,
  kickedScreen,
  replacedScreen,
  unloadedScreen,
  waitScreen,
} from "./views/notices.js";
import { raceScreen } from "./views/race.js";

const seats = openSeats(roomId());
const session = new Session(openRoomSocket, seats);
/** The room as seen from outside. @type {Snapshot | null} */
let glimpse = null;
let atDoor = false;
/** A challenge's page has taken the name already, and sends its player straight to the start. */
let hurried = location.hash === "#go" && playerName() !== "";

/** @type {typeof import("./extras.js") | "failed" | null} */
let extras = null;
let extrasAskedFor = false;
/** The server is back since they failed. Only a reload makes a browser ask for a module again. */
let mayReload = false;

/** @returns {Scene | null} */
function choose() {
  const { room, run, ending, player } = session;
  if (ending?.code === "room_not_found") return notice(expiredScreen);
  if (ending?.code === "kicked") return notice(() => kickedScreen(room?.watch));
  if (ending?.code === "replaced") return notice(() => replacedScreen(enter, joinSeparately));
  if (atDoor) return { name: "door", create: () => doorScreen(session, () => glimpse) };
  if (!room) return notice(waitScreen);
  const of = room.race?.race;
  if (room.phase === "countdown") {
    return { name: "countdown", of, create: () => countdownScreen(session) };
  }
  if (room.phase === "lobby") return { name: "lobby", create: () => lobbyScreen(session) };
  if (room.phase === "racing" && run) {
    return { name: "race", of, create: () => raceScreen(session, run.board) };
  }
  fetchExtras();
  if (extras === null) return null;
  if (extras === "failed" && mayReload) {
    mayReload = false;
    location.reload();
  }
  if (extras === "failed") return { name: "notice", of: extras, create: unloadedScreen };
  const { galleryScreen, resultsPanel, historyPanel } = extras;
  const [results] = room.history;
  if (room.phase === "results" && results) {
    const past = () => [resultsPanel(room, results, session.me), historyPanel(room)];
    return { name: "results", of, create: () => lobbyScreen(session, past()) };
  }
  // A host who sits out is likely to be on a projector, in the racers' view.
  const covered = player?.out ? session.isHost : comesAgain(room, startedRace(room)?.daily);
  return { name: "gallery", of, create: () => galleryScreen(session, { covered, focus: null }) };
}

/** @param {Scene["create"]} create @returns {Scene} */
function notice(create) {
  return { name: "notice", of: session.ending?.code, create };
}

function fetchExtras() {
  if (extrasAskedFor) return;
  extrasAskedFor = true;
  import("./extras.js")
    .then((module) => {
      extras = module;
      module.keepFinishes(session);
    })
    .catch(() => {
      extras = "failed";
    })
    .then(redraw);
}

async function enter() {
  if (session.resume()) return;
  if (hurried) session.join(playerName());
  else await showDoor();
}

function joinSeparately() {
  seats.separate();
  session.end({ code: "left", message: "" });
}

async function showDoor() {
  try {
    glimpse = await getJson(`api/rooms/${roomId()}`);
  } catch (error) {
    // Any other failure costs only the glimpse: joining retries by itself.
    if (error instanceof ApiError && error.code === "room_not_found") {
      return session.end({ code: error.code, message: error.message });
    }
  }
  if (glimpse && glimpse.room === glimpse.watch) return location.replace(`w/${glimpse.watch}`);
  atDoor = session.room === null || session.status === "idle";
  redraw();
}

session.subscribe((message) => {
  const code = session.ending?.code;
  if (message?.type === "welcome") {
    atDoor = false;
    mayReload = extras === "failed";
    if (hurried && session.isHost && session.room?.phase === "lobby") {
      session.command({ type: "start" });
    }
    hurried = false;
  }
  // Not left to the next frame, which a tab in the background does not get.
  if (session.player?.status === "finished" || session.room?.history.length) fetchExtras();
  if (!code || code === "replaced" || code === "room_not_found") return;
  if (code === "kicked" || code === "bad_token" || code === "left") seats.clear();
  if (code !== "kicked") showDoor();
});

if (location.hash) history.replaceState(history.state, "", location.pathname);
const redraw = runStage(session, choose);
enter();
