/** @import { ServerMessage } from "../types/wire.js" */
/** @import { Session } from "../room-client/session.js" */
/** @import { Room } from "../room-client/state.js" */
import { isWon } from "../hanoi-engine.js";
import { announce } from "../lib/announce.js";
import { byId, setText } from "../lib/dom.js";
import { toast } from "../lib/widgets.js";
import { announcementFor } from "./announcements.js";
import { matchUnderWay, titleOf } from "./wording.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} [update] brings it up to date; called at most once a frame
 * @property {() => void} [focus] by default the heading takes the focus
 * @property {() => void} [destroy]
 *
 * @typedef {object} ScreenChoice
 * @property {"door" | "notice" | "lobby" | "countdown" | "race" | "gallery" | "results"} name
 *   the body's `data-screen`: "door" is the join screen, and "gallery" a race that one only watches
 * @property {unknown} [of] a screen is made anew when this or the name changes
 * @property {() => Screen} create
 *
 * @typedef {object} Voice
 * @property {typeof announcementFor} news what a screen reader is told of an event
 * @property {(room: Room) => string} title the tab's
 */

const TICK_MS = 100;
const MOST_DRAWN_AT_ONCE = 8;
/** Lets the last move of a race land, and a flurry of taps die down, before the results. */
const LINGER_MS = 1200;
const SLEEP_MS = 1000;
const PHASES = { lobby: "Lobby", countdown: "Get ready!", racing: "Racing", results: "Results" };

/** @type {Voice} */
const ROOM_VOICE = {
  news: announcementFor,
  title: (room) => `${PHASES[room.phase]} · ${titleOf(room)}`,
};

/**
 * Shows whichever screen `choose` names, and redraws it as the session changes.
 * @param {Session} session
 * @param {() => ScreenChoice | null} choose null keeps the present screen for now
 * @returns {() => void} asks for a redraw
 */
export function runScreens(session, choose, voice = ROOM_VOICE) {
  /** @type {{ choice: ScreenChoice, screen: Screen } | null} */
  let shown = null;
  let frame = 0;
  let tick = 0;
  let racingAt = Number.NEGATIVE_INFINITY;

  function redraw() {
    if (frame === 0) frame = requestAnimationFrame(draw);
  }

  function draw() {
    frame = 0;
    const choice = choose();
    const phase = session.room?.phase;
    if (phase === "racing") racingAt = performance.now();
    const lingers =
      choice?.name === "results" &&
      (shown?.choice.name === "race" || shown?.choice.name === "gallery") &&
      performance.now() < racingAt + LINGER_MS;
    const isNew = choice && (choice.name !== shown?.choice.name || choice.of !== shown.choice.of);
    if (isNew && !lingers) show(choice);
    else shown?.screen.update?.();
    setText(byId("banner"), troubleOf(session));
    clearTimeout(tick);
    const timed = phase === "countdown" || phase === "racing" || session.room?.nextRoundAt;
    if (lingers || timed) tick = setTimeout(redraw, TICK_MS);
  }

  /** @param {ScreenChoice} choice */
  function show(choice) {
    shown?.screen.destroy?.();
    // An open dialog would take the first keys of a race, or hide its results.
    const closesAll = session.status === "idle" || session.player?.status === "racing";
    for (const dialog of document.querySelectorAll("dialog")) {
      if (closesAll || (choice.name !== "lobby" && !isInUse(dialog))) dialog.close("unread");
    }
    const screen = choice.create();
    shown = { choice, screen };
    document.body.dataset.screen = choice.name;
    // Putting the join form back in its place would take the focus from it.
    if (!screen.element.isConnected) byId("main").replaceChildren(screen.element);
    screen.update?.();
    scrollTo(0, 0);
    if (screen.focus) screen.focus();
    else screen.element.querySelector("h1")?.focus({ preventScroll: true });
  }

  session.subscribe((message) => {
    // A crowd's moves come faster than frames do; the clock's tick shows them.
    const crowded = (session.room?.players.length ?? 0) > MOST_DRAWN_AT_ONCE;
    if (!isMove(message) || !crowded) redraw();
  });
  speakFor(session, voice);
  wakeWithDevice(session);
  holdScreenFor(session);
  redraw();
  return redraw;
}

/** Whether closing it would lose a name that is being typed, or news that must be read.
 * @param {HTMLDialogElement} dialog */
function isInUse(dialog) {
  return dialog.matches(".seat-dialog, .must-read");
}

/** @param {ServerMessage | null} message */
function isMove(message) {
  return message?.type === "moved" || message?.type === "progress";
}

/** @param {Session} session */
function troubleOf({ status, obstacle, run, room, mayMove }) {
  const playOn = mayMove && !(run && isWon(run.board)) ? "Play on." : "";
  if (status === "reconnecting") return `Reconnecting… ${obstacle || playOn}`;
  if (status !== "live" || !room?.saving_delayed) return "";
  if (room.phase === "racing" && run) return `Saving is delayed. ${playOn}`;
  return "Saving is delayed. Moves go on; starts, finishes and results will follow.";
}

/** Not part of drawing, since a tab in the background gets no frames.
 * @param {Session} session @param {Voice} voice */
function speakFor(session, voice) {
  let before = session.room;
  session.subscribe((message) => {
    const { room, me } = session;
    // The screen shows by itself that a race is over.
    const isRefusal = message?.type === "error" && message.code !== "not_racing";
    if (isRefusal && !document.querySelector("dialog[open] form[data-shows-refusals]")) {
      toast(message.message);
    }
    const news = message && before && room && voice.news(message, before, room, me);
    if (news) announce(news);
    before = room;
    if (room && !isMove(message)) document.title = `${voice.title(room)} · Hanoi Race`;
  });
}

/** Whether this device is being looked at, and not touched, for what the room will do next.
 * @param {Session} session */
function needsScreen({ status, room, player }) {
  if (status === "idle" || !room) return false;
  const onlyWatches = !player || player.out;
  const isRaceOn = room.phase === "countdown" || room.phase === "racing";
  return onlyWatches || isRaceOn || player.ready || !!matchUnderWay(room);
}

/** @param {Session} session */
function holdScreenFor(session) {
  /** @type {Promise<typeof import("../lib/wake-lock.js") | null> | undefined} */
  let fetched;
  session.subscribe(async (message) => {
    if (message?.type === "welcome") fetched ??= import("../lib/wake-lock.js").catch(() => null);
    const wakeLock = await fetched;
    wakeLock?.keepScreenOn(needsScreen(session));
    if (isMove(message) || message?.type === "countdown") wakeLock?.noteActivity();
  });
}

/** @param {Session} session */
function wakeWithDevice(session) {
  const skew = () => Date.now() - performance.now();
  let lastSkew = skew();
  const wake = () => {
    // Some devices stop the monotonic clock while they sleep, and with it our race clock.
    const jump = skew() - lastSkew;
    if (Math.abs(jump) > SLEEP_MS) session.resync(Math.max(0, jump));
    lastSkew = skew();
    session.wake();
  };
  for (const event of ["online", "offline"]) addEventListener(event, wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  document.addEventListener("visibilitychange", () => document.hidden || wake());
}
