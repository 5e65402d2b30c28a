/** @import { PlayerView } from "../../types/wire.js" */
/** @import { Run } from "../../room-client/own-run.js" */
/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */
import { PlayableBoard } from "../../board/playable-board.js";
import { gameOf } from "../../games/games.js";
import { starGoal } from "../../games/star-goal.js";
import { isWon } from "../../hanoi-engine.js";
import { announce } from "../../lib/announce.js";
import { el, fill, setText } from "../../lib/dom.js";
import { ordinal, plural, verbatim } from "../../lib/format.js";
import { isPlaced } from "../../lib/run-outcome.js";
import { soundSwitch } from "../../lib/sound.js";
import { button, figure, stars } from "../../lib/widgets.js";
import { clockMs, lastCallOf, startedRace } from "../../room-client/state.js";
import { liveStandings, sightOf } from "../live-standings.js";
import { listOf, nameOf, roundOf, secondsOf, titleOf } from "../wording.js";
import { raceHostButton } from "./host-tools.js";
import { createRacerGrid } from "./racer-cards.js";
import { clockFigure, confirmThen, dial, heading, send, whenChanged } from "./room-widgets.js";

const ROOM_RESIGNING = ["Resign this race?", "You keep your seat, and can race in the next one."];

/**
 * A racer's screen: their own board large, and their rivals' small.
 * @param {Session} session
 * @param {{ inLeague?: boolean, resigning?: string[] }} [options] A league's attempt has no host,
 *   and rivals beyond its room, so its place is not known here. `resigning` is what Resign asks.
 */
export function raceScreen(session, { inLeague = false, resigning = ROOM_RESIGNING } = {}) {
  const first = /** @type {Room} */ (session.room);
  const race = /** @type {NonNullable<ReturnType<typeof startedRace>>} */ (startedRace(first));
  const round = roundOf(first);
  const title = heading(titleOf(first));
  const clock = clockFigure();
  const moves = el("span", { class: "own-moves" });
  const callout = el("p", { class: "callout num" });
  const verdict = el("p", { class: "verdict" });
  const own = el("div", { class: "own" });
  const wait = dial();
  const rivals = createRacerGrid("Rivals");
  const host = raceHostButton(session);
  /** Null during a late start, so that nothing in the page gives the board away.
   * @type {PlayableBoard | null} */
  let view = null;
  let waitTimer = 0;
  const hint = button("Hint", askForHint, { icon: "hint" });
  const hintNote = el("p", { id: "hint-note", class: "hint-note" });
  hint.setAttribute("aria-describedby", hintNote.id);
  const undoButton = button("Undo", undo, { icon: "undo" });
  const giveUp = button("Resign", resign, { kind: "quiet", icon: "flag" });
  const controls = el("div", { class: "row" }, undoButton, hint, giveUp);
  const endRace = button("End it now", () => send(session, { type: "end" }), { kind: "small" });
  const home = el("a", { class: "button small quiet", href: "./" }, "Front page");
  const outcome = el("div", { class: "own-ending" }, verdict, !inLeague && [endRace, home]);
  const element = el(
    "div",
    { class: "race" },
    el(
      "div",
      { class: "hud" },
      el("div", { class: "title" }, round && el("p", { class: "eyebrow" }, round), title),
      el(
        "dl",
        { class: "figures" },
        clock.element,
        figure("Moves", moves),
        figure("Par", race.par),
        typeof race.shortest === "number" && figure("Best possible", race.shortest),
      ),
      el("div", { class: "tools" }, !inLeague && host.element, soundSwitch()),
    ),
    callout,
    own,
    el("div", { class: "controls" }, controls, outcome, hintNote),
    rivals.element,
  );

  function undo() {
    if (!session.undo() && session.mayMove) view?.say("There is nothing to take back.");
    drawOwn();
  }

  function askForHint() {
    if (!session.mayMove) return;
    if (!session.room?.settings.hints) view?.say("Hints are off here.");
    else if (!session.command({ type: "hint" })) view?.say("A hint needs the connection.");
  }

  function resign() {
    const [question, detail] = resigning;
    confirmThen(question, detail, "Resign", () => send(session, { type: "resign" }));
  }

  /** Runs in the input's own handler, so that neither the network nor rivals delay a move. */
  function drawOwn() {
    const { run } = session;
    if (!run) return;
    view?.set(run.board);
    setText(moves, String(run.log.length));
  }

  const cover = whenChanged(
    /** @param {boolean} covered */
    (covered) => {
      const wasCovered = own.hasChildNodes();
      view?.destroy();
      view = null;
      undoButton.disabled = hint.disabled = covered;
      if (covered) {
        const why = el("p", {}, "Even it up: the others get a head start.");
        return fill(
          own,
          el("div", { class: "cover" }, el("b", {}, "You start in"), wait.element, why),
        );
      }
      view = new PlayableBoard({
        board: session.run?.board ?? race.board,
        label: "Your board",
        onMove([from, to]) {
          session.move(from, to);
          drawOwn();
        },
        onUndo: undo,
        onHint: askForHint,
      });
      fill(own, view.element);
      if (wasCovered && session.mayMove) announce(`Go! Par ${race.par}.`, { urgent: true });
    },
  );
  const showHint = whenChanged(
    /** @param {Run["hint"]} advice */
    (advice) => view?.hint(advice?.move ?? null, advice?.word),
  );
  const showCallout = whenChanged(
    /** @param {string} kind @param {string} text */
    (kind, text) => {
      callout.dataset.kind = kind;
      fill(callout, el("span", {}, kind === "stars" ? starGoal(race) : text));
    },
  );
  const showVerdict = whenChanged(
    /** @param {string} text @param {number} won @param {string} place */
    (text, won, place) => {
      fill(
        verdict,
        place && el("b", { class: "own-place" }, place),
        el("span", {}, won > 0 && stars(won), el("span", {}, text)),
      );
      outcome.hidden = !text;
      if (text && controls.contains(document.activeElement)) title.focus();
      controls.hidden = !!text;
    },
  );
  const sayPlace = whenChanged(
    /** @param {string} place */ (place) => place && announce(`You are ${place}.`),
  );

  function update() {
    const { room, run, player, waitLeftMs } = session;
    if (!room || !run || !player || startedRace(room)?.race !== race.race) return;
    const sight = sightOf(room, player);
    const all = liveStandings(room, sight);
    const rows = all.filter(({ racer }) => racer !== player);
    const done = player.status === "finished";
    const mine = isPlaced(player) && rows.length > 0 && all.find(({ racer }) => racer === player);
    const place = mine && !inLeague ? ordinal(mine.place) : "";
    const text = verdictOf(session, room, player);
    cover(waitLeftMs > 0);
    wait.show(secondsOf(waitLeftMs));
    // The clock's tick could add a tenth of a second to the wait.
    clearTimeout(waitTimer);
    if (waitLeftMs > 0) waitTimer = setTimeout(update, waitLeftMs);
    drawOwn();
    view?.setLocked(!!text);
    showHint(run.hint);
    const alone = !inLeague && room.players.every((racer) => racer === player || !racer.status);
    showCallout(...calloutOf(room, player, alone));
    const note = text || !room.settings.hints ? "" : hintNoteOf(run, player, alone);
    // H takes a hint without a visit to the button, so a screen reader is told the cost once.
    if (note && !hintNote.textContent && !player.hinted) announce(note);
    setText(hintNote, note);
    showVerdict(text, player.stars, place);
    sayPlace(place);
    // The page has no header now, and a race can wait a long while for one who has gone.
    endRace.hidden = !session.isHost || session.isRacing || awaitedAway(room).length === 0;
    home.hidden = !endRace.hidden || room.phase !== "racing" || session.isRacing;
    clock.update(room, done ? player.ms : undefined);
    hint.hidden = !room.settings.hints;
    host.update();
    rivals.element.hidden = rows.length === 0;
    element.classList.toggle("alone", rows.length === 0);
    // A rival's place among those still racing would give away one's own distance.
    rivals.update(rows, {
      room,
      sight,
      par: race.par,
      placed: ({ racer }) => isPlaced(racer),
    });
  }

  return {
    element,
    focus: () => title.focus(),
    update,
    destroy() {
      clearTimeout(waitTimer);
      view?.destroy();
      rivals.destroy();
    },
  };
}

/**
 * What matters most just now: the last call, those yet to start, or what three stars need.
 * @param {Room} room @param {PlayerView} viewer @param {boolean} alone
 * @returns {[kind: string, text: string]}
 */
function calloutOf(room, viewer, alone) {
  if (room.phase !== "racing") return ["", ""];
  const ms = clockMs(room, performance.now());
  const lastCall = lastCallOf(room);
  if (lastCall) return ["last-call", `Last call! ${secondsOf(lastCall - ms)} s left`];
  const late = room.players.filter((p) => p !== viewer && p.status === "racing" && p.wait_ms > ms);
  // Until the first move, the countdown and the rivals' cards are left to tell of the waits.
  if (late.length > 0 && viewer.moves > 0) {
    const seconds = secondsOf(Math.max(...late.map(({ wait_ms }) => wait_ms)) - ms);
    const verb = late.length > 1 ? "start within" : "starts in";
    return ["waits", `${listOf(late.map(nameOf))} ${verb} ${seconds} s`];
  }
  if (viewer.status !== "racing") return ["", ""];
  if (!viewer.hinted) return ["stars", ""];
  return ["hinted", `You took a hint: ${alone ? "two stars at most" : "you drop to the back"}.`];
}

/** Under the Hint button: its cost, and once that is paid, the word to aim for.
 * @param {Run} run @param {PlayerView} player @param {boolean} alone */
function hintNoteOf({ aim, board }, { hinted }, alone) {
  if (!hinted)
    return `${alone ? "With a hint, you get" : "A hint drops you to the back:"} two stars at most.`;
  const isAhead = aim && !gameOf(board).spelledWords(board).includes(aim);
  return `${isAhead ? `Aim for ${verbatim(aim)}. ` : ""}More hints cost nothing.`;
}

/** The people whom the race still waits for, if all of them are away. @param {Room} room */
function awaitedAway({ players }) {
  const awaited = players.filter(({ status, ghost }) => status === "racing" && !ghost);
  return awaited.some(({ connected }) => connected) ? [] : awaited;
}

/** "" while the player is still at it.
 * @param {Session} session @param {Room} room @param {PlayerView} player */
function verdictOf({ run, isOutOfTime }, room, { status, hinted, disqualified }) {
  if (disqualified) return "The host disqualified you.";
  if (status === "racing") {
    if (run && isWon(run.board)) return "Solved! Waiting for the server…";
    return isOutOfTime ? "Time’s up!" : "";
  }
  const word = status === "finished" ? "Finished!" : status === "resigned" ? "You resigned." : "";
  const racing = room.players.filter((racer) => racer.status === "racing").length;
  if (racing === 0) return word || (isOutOfTime ? "Time’s up!" : "Race over.");
  const away = awaitedAway(room);
  if (away.length > 0) return `${word} Waiting for ${listOf(away.map(nameOf))} to come back.`;
  const beatable = status === "finished" && (hinted || room.settings.ranking === "fewest");
  return `${word} ${plural(racing, "rival")} ${beatable ? "could still pass you" : "still racing"}.`;
}
