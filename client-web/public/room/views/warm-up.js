/** A small board that plays itself until it is touched. Nothing of it reaches the server. */

/** @import { Game as GameId, Move } from "../../types/wire.js" */
/** @import { Game } from "../../games/descriptor.js" */
import { PlayableBoard } from "../../board/playable-board.js";
import { applyMove, isWon } from "../../hanoi-engine.js";
import { el, fill, svg, wantsLessMotion } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { whenChanged } from "./room-widgets.js";

/** @typedef {{ stacks: string[], route: string }} Lesson `route` is pairs of stacks, from 0. */

/** @type {Record<GameId, Lesson>} */
const LESSONS = {
  hanoi: { stacks: ["123", "", ""], route: "02 01 21 02 10 12 02" },
  words: { stacks: ["LAY", "ORD", "ACE", "PW", "R"], route: "30 31 42" },
};
/** How far into the hand its fingertip is, in hundredths of the board's width. */
const FINGERTIP = 5.5;
const BEAT_MS = 800;
const HAND = "M7 3a2 2 0 0 1 4 0v6l7 1.5q2 .5 2 3L19 22H9l-6-7q1-3 4 0z";

export function warmUp() {
  const element = el("section", { class: "warm-up", "aria-label": "Warm up" });
  let stop = () => {};
  return {
    element,
    show: whenChanged(
      /** @param {Game | null} game */
      (game) => {
        stop();
        element.hidden = !game;
        if (game) stop = teach(element, game);
        else element.replaceChildren();
      },
    ),
  };
}

/** @param {HTMLElement} element @param {Game} game @returns {() => void} stops it */
function teach(element, game) {
  const { stacks, route } = LESSONS[game.id];
  const moves = route.split(" ").map((pair) => /** @type {Move} */ ([...pair].map(Number)));
  const start = game.boardOf(stacks);
  let board = start;
  let beat = 0;
  let timer = 0;
  const view = new PlayableBoard({ board, label: "Warm-up board", onMove });
  const finger = svg(
    "svg",
    { class: "finger", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: HAND }),
  );
  const again = button("Start the warm-up again", restart, {
    kind: "quiet icon-only",
    icon: "restart",
  });

  /** @param {typeof start} position */
  function show(position) {
    board = position;
    view.set(board);
  }

  /** @param {Move} move */
  function onMove(move) {
    handOver();
    show(applyMove(board, move));
    if (isWon(board)) view.say("That’s it. You’re ready to race!");
  }

  function restart() {
    handOver();
    // Locking puts a lifted piece back, which setting an unchanged position would not.
    for (const locked of [true, false]) view.setLocked(locked);
    show(start);
  }

  /** A move takes two beats: the finger taps where a piece is, and then where it goes. */
  function demonstrate() {
    // A key can lift a piece without a touch or the focus.
    if (element.querySelector(".held")) return handOver();
    if (beat === 0) show(start);
    const move = moves[beat >> 1];
    const half = beat % 2;
    finger.style.opacity = move ? "1" : "0";
    if (move) {
      finger.style.left = `${((move[half] + 0.5) * 100) / stacks.length - FINGERTIP}%`;
      if (half) show(applyMove(board, move));
      view.mark([{ move, tone: "hint" }]);
    } else view.mark([]);
    beat = (beat + 1) % (moves.length * 2 + 3);
    if (wantsLessMotion()) return;
    finger.animate({ scale: [1, 1, 0.7, 1] }, BEAT_MS / 2);
    timer = setTimeout(demonstrate, BEAT_MS);
  }

  function handOver() {
    if (!finger.isConnected) return;
    clearTimeout(timer);
    finger.remove();
    again.hidden = false;
    view.mark([]);
    if (isWon(board)) show(start);
  }

  for (const type of ["pointerdown", "focusin"]) {
    view.element.addEventListener(type, handOver, { capture: true });
  }
  view.element.firstElementChild?.append(finger);
  again.hidden = true;
  fill(element, el("h2", { class: "eyebrow" }, "Warm up"), view.element, again);
  demonstrate();
  return () => {
    clearTimeout(timer);
    view.destroy();
  };
}
