/** The page of a room's players. */

/** @import { ServerMessage, Snapshot } from "../types/wire.js" */
/** @import { ScreenChoice } from "./screen-switcher.js" */
import { openSession } from "../hanoi-client.js";
import { ApiError, getJson } from "../lib/api.js";
import { loadStyles, withStyles } from "../lib/loading.js";
import { playerName } from "../lib/profile.js";
import { startedRace } from "../room-client/state.js";
import { reloadAfterUpgrade } from "./after-upgrade.js";
import { beganWithForm } from "./join-form.js";
import { comesAgain } from "./live-standings.js";
import { hasSeatLink, roomId, takeFragment } from "./room-url.js";
import { runScreens } from "./screen-switcher.js";
import { openSeatStorage } from "./seat-storage.js";
import { joinScreen } from "./views/join.js";
import { expiredScreen, unloadedScreen, waitScreen } from "./views/notices.js";

const fragment = takeFragment();
const seats = openSeatStorage(roomId());
const session = openSession(document.baseURI, roomId, seats);
const checkForUpgrade = reloadAfterUpgrade(session);
/** The room as seen from outside. @type {Snapshot | null} */
let preview = null;
let askingName = beganWithForm;
/** Race now asks no name and a challenge's page has taken one, so both go straight to the start. */
let hurried = fragment === "#now" || (fragment === "#go" && playerName() !== "");
/** Whether a part of the page did not arrive. Only a reload makes a browser ask for it again. */
let failed = false;
/** The server is back since then. */
let mayReload = false;

const lobby = part(() => import("./views/lobby.js"));
const countdown = part(() => import("./views/countdown.js"));
const race = part(async () => {
  // Fails without waiting for the script, so that a countdown finds the failure and reloads.
  const styled = ["room/racer-cards.css", "room/race.css"].map((sheet) =>
    loadStyles(sheet).then((ok) => ok || Promise.reject()),
  );
  return (await Promise.all([import("./views/race.js"), ...styled]))[0];
});
const gallery = part(() => import("./views/spectator-race.js"));
const projector = part(() => import("./views/spectator-host.js"));
const aftermath = part(async () => {
  const [results, { recordFinishes }] = await Promise.all([
    import("./views/results.js"),
    import("./record-finishes.js"),
  ]);
  recordFinishes(session);
  return results;
});
const seatChanges = part(async () =>
  (await import("./seat-changes.js")).followSeat({ session, seats, enter, showJoinScreen, redraw }),
);
const pace = part(async () => (await import("./race-now.js")).followPace(session));
const sounds = part(async () => (await import("./room-sounds.js")).soundsFor(session));

/**
 * A part of the page that is fetched when it is first asked for.
 * @template Module @param {() => Promise<Module>} load
 * @returns {<T>(use?: (module: Module) => T) => T | ScreenChoice | null} null until it is here
 */
function part(load) {
  /** @type {{ module: Module } | "asked" | "failed" | null} */
  let state = null;
  return (use) => {
    if (state === null) {
      state = "asked";
      withStyles(load())
        .then((module) => {
          state = { module };
        })
        .catch(() => {
          state = "failed";
          failed = true;
          checkForUpgrade();
        })
        .then(redraw);
    }
    if (!use || state === "asked") return null;
    if (state !== "failed") return use(state.module);
    if (mayReload) location.reload();
    mayReload = false;
    return { name: "notice", of: state, create: unloadedScreen };
  };
}

/** @returns {ScreenChoice | null} */
function choose() {
  const { room, run, ending, player } = session;
  if (ending?.code === "room_not_found") return notice(expiredScreen);
  if (ending || hasSeatLink() || (askingName && seats.barredUntil())) {
    const choice = seatChanges((noticeFor) => noticeFor(room?.watch ?? preview?.watch));
    if (choice !== undefined) return choice;
  }
  if (askingName) return screen("door", null, () => joinScreen(session, () => preview, join));
  if (!room || hurried) return notice(waitScreen);
  const of = room.race?.race;
  if (room.phase === "lobby") {
    return lobby(({ lobbyScreen }) => screen("lobby", null, () => lobbyScreen(session)));
  }
  if (room.phase === "racing" && run) {
    return race(({ raceScreen }) => screen("race", of, () => raceScreen(session)));
  }
  // A host who sits out is likely to be on a projector, in the racers' view.
  if (player?.out && session.isHost && (room.phase === "results" || !player.status)) {
    return projector(({ projectorChoice }) => projectorChoice(session));
  }
  if (room.phase === "countdown") {
    return countdown(({ countdownScreen }) =>
      screen("countdown", of, () => countdownScreen(session)),
    );
  }
  if (room.phase === "results") {
    return aftermath(({ resultsScreen }) => screen("results", of, () => resultsScreen(session)));
  }
  const covered = !player?.out && comesAgain(room, startedRace(room)?.daily);
  return gallery(({ spectatorRaceScreen }) =>
    screen("gallery", of, () => spectatorRaceScreen(session, { covered, focus: null })),
  );
}

/** @param {ScreenChoice["name"]} name @param {unknown} of @param {ScreenChoice["create"]} create */
function screen(name, of, create) {
  return { name, of, create };
}

/** @param {ScreenChoice["create"]} create @returns {ScreenChoice} */
function notice(create) {
  return { name: "notice", of: session.ending?.code, create };
}

function enter() {
  if (session.resume()) return;
  if (hurried && !seats.barredUntil()) session.join(playerName() || "Player");
  else showJoinScreen();
}

/** @param {string} name */
function join(name) {
  if (seats.barredUntil()) redraw();
  else session.join(name);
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
  if (preview?.phase === "lobby") lobby();
  askingName = session.room === null || session.status === "idle";
  redraw();
}

/** Asks again with each welcome, since a start can be lost with its socket.
 * @param {ServerMessage | null} message */
function hurry(message) {
  const { room, isHost, ending } = session;
  if (ending || message?.type === "error") hurried = false;
  else if (room && (room.phase !== "lobby" || !isHost)) hurried = false;
  else if (message?.type === "welcome") session.command({ type: "start" });
}

session.subscribe((message) => {
  const { room, me, player, ending } = session;
  if (hurried) hurry(message);
  if (message?.type === "welcome") {
    askingName = false;
    sounds();
  }
  // A fetch can fail while the socket holds, so a countdown also shows that the server is back.
  if (message?.type === "welcome" || message?.type === "countdown") mayReload = failed;
  const takesPart = room?.phase === "lobby" || session.isHost || player?.status;
  if (takesPart && ["welcome", "countdown", "results", "renamed"].includes(message?.type ?? "")) {
    import("../room-entry/recent-rooms.js").then(
      ({ rememberRoom }) => rememberRoom(room, me),
      () => {},
    );
  }
  // Ahead of the start, so that no racer waits for them, or reloads for them in the race.
  // An onlooker does not need them yet.
  if (hurried || room?.phase === "lobby" || player?.ready || player?.status) {
    countdown(() => null);
    race(() => null);
  }
  // Not left to the next frame, which a tab in the background does not get.
  if (player?.status === "finished" || room?.history.length) aftermath();
  if (room?.history.length && room.settings.rivals.length > 0) pace();
  if (ending) seatChanges();
});

const redraw = runScreens(session, choose);
// A personal link that is pasted over this very room loads no page by itself.
addEventListener("hashchange", () => takeFragment().startsWith("#seat=") && location.reload());
if (hasSeatLink()) seatChanges();
else enter();
