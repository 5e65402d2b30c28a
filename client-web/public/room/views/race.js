/** @import { Board, PlayerView } from "../../../types/wire.js" */
/** @import { Session } from "../session.js" */
/** @import { Room } from "../state.js" */
import { createBoard } from "../../board/board.js";
import { isWon } from "../../hanoi-engine.js";
import { el, fill, setText } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { button, figure, stars } from "../../lib/widgets.js";
import { liveStandings, sightOf } from "../live-standings.js";
import { startedRace } from "../state.js";
import { titleOf } from "../wording.js";
import { raceHostButton, send } from "./host-tools.js";
import { createRacerGrid } from "./racer-cards.js";
import { clockFigure, confirmThen, heading, whenChanged } from "./room-widgets.js";

/** A racer's screen: their own board large, and their rivals' small.
 * @param {Session} session @param {Board} board */
export function raceScreen(session, board) {
  const title = heading();
  const clock = clockFigure();
  const moves = el("span", { class: "own-moves" });
  const par = el("span");
  const verdict = el("p", { class: "verdict" });
  const rivals = createRacerGrid("Rivals");
  const host = raceHostButton(session);
  const view = createBoard({
    board,
    label: "Your board",
    onMove([from, to]) {
      session.move(from, to);
      drawOwn();
    },
    onUndo: undo,
    onHint: askForHint,
  });
  const hint = button("Hint", askForHint, { icon: "hint" });
  const controls = el(
    "div",
    { class: "row" },
    button("Undo", undo, { icon: "undo" }),
    hint,
    button("Resign", resign, { kind: "quiet", icon: "flag" }),
  );
  const element = el(
    "div",
    { class: "race" },
    el(
      "div",
      { class: "hud" },
      title,
      el("dl", { class: "figures" }, clock.element, figure("Moves", moves), figure("Par", par)),
      host.element,
    ),
    el("div", { class: "own" }, view.element),
    el("div", { class: "controls" }, controls, verdict),
    rivals.element,
  );

  function undo() {
    if (!session.undo() && session.isRacing) view.say("There is nothing to take back.");
    drawOwn();
  }

  function askForHint() {
    if (!session.isRacing) return;
    if (!session.room?.settings.hints) view.say("Hints are off in this room.");
    else if (!session.command({ type: "hint" })) view.say("A hint needs the connection.");
  }

  function resign() {
    const detail = "You keep your seat, and can race in the next one.";
    confirmThen("Resign this race?", detail, "Resign", () => send(session, { type: "resign" }));
  }

  /** Runs in the input's own handler, so that neither the network nor rivals delay a move. */
  function drawOwn() {
    const { run } = session;
    if (!run) return;
    view.set(run.board);
    setText(moves, String(run.log.length));
  }

  const showHint = whenChanged(
    /** @param {{ from: number, to: number } | null} step */
    (step) => view.hint(step && [step.from, step.to]),
  );
  const showVerdict = whenChanged(
    /** @param {string} text @param {number} won */
    (text, won) => {
      fill(verdict, won > 0 && stars(won, { large: true }), text && el("span", {}, text));
      verdict.hidden = !text;
      if (text && controls.contains(document.activeElement)) title.focus();
      controls.hidden = !!text;
      view.setLocked(!!text);
    },
  );

  return {
    element,
    focus: () => title.focus(),
    update() {
      const { room, run, player } = session;
      const race = room && startedRace(room);
      if (!room || !race || !run || !player) return;
      const sight = sightOf(room, player);
      const rows = liveStandings(room, sight).filter(({ racer }) => racer !== player);
      const done = player.status === "finished";
      drawOwn();
      showHint(run.hint);
      showVerdict(verdictOf(room, player, isWon(run.board)), player.stars);
      if (room.phase === "racing") setText(title, titleOf(room));
      setText(par, String(race.par));
      clock.update(room, done ? player.ms : undefined);
      hint.hidden = !room.settings.hints;
      host.update();
      rivals.element.hidden = rows.length === 0;
      element.classList.toggle("alone", rows.length === 0);
      // A rival's place among those still racing would give away one's own distance.
      rivals.update(rows, {
        sight,
        par: race.par,
        placed: ({ racer }) => racer.status === "finished",
      });
    },
    destroy() {
      view.destroy();
      rivals.destroy();
    },
  };
}

/** "" while the player is still at it.
 * @param {Room} room @param {PlayerView} player @param {boolean} solved */
function verdictOf(room, { status }, solved) {
  if (status === "racing") return solved ? "Solved! Waiting for the server…" : "";
  const word = status === "finished" ? "Finished!" : status === "resigned" ? "You resigned." : "";
  const racing = room.players.filter((racer) => racer.status === "racing").length;
  return racing > 0 ? `${word} ${plural(racing, "rival")} still racing.` : word || "Race over.";
}
