/** One line of play on a large board, with a comment on each move. Reviews, routes and claims share it. */

/** @import { Board } from "../types/wire.js" */
/** @import { Review } from "./move-quality.js" */
/** @import { Line } from "./line-of-play.js" */

import { createBoard } from "../board/board.js";
import { announce } from "../lib/announce.js";
import { messageOf } from "../lib/api.js";
import { el, fill, setText } from "../lib/dom.js";
import { button, figure, toast } from "../lib/widgets.js";
import { createPlaybackControls } from "../playback/playback-controls.js";
import { branch, commentOn, KINDS } from "./line-of-play.js";
import { createMoveList } from "./move-list.js";
import { accuracy, lostGround, nextSlip, qualityOf, tally } from "./move-quality.js";
import { finishFrom } from "./shortest-route.js";

/**
 * @param {object} options
 * @param {Board} options.board What to draw until a line is loaded.
 * @param {(HTMLElement | false)[]} [options.notes] Shown beside the board, over the moves.
 * @param {(step: number) => void} [options.onStep]
 */
export function createAnalysisBoard({ board, notes = [], onStep }) {
  /** @type {Line} */
  let line = { route: [], positions: [board] };
  /** @type {{line: Line, step: number} | null} Where a better line branched off. */
  let trunk = null;
  let shownStep = 0;

  const view = createBoard({ board, label: "The board" });
  const sign = el("span", { class: "comment-sign", "aria-hidden": true });
  const title = el("strong");
  const detail = el("span");
  const comment = el("p", { class: "comment" }, sign, title, " ", detail);
  const controls = createPlaybackControls((step, { playing }) => {
    if (step === shownStep) return;
    shownStep = step;
    showStep();
    moves.select(step);
    const said = commentOn(line, step);
    if (!playing) announce(`${said.title}. ${said.detail}`);
  });
  const moves = createMoveList((step, byPointer) => {
    controls.goTo(step);
    // On a phone the list lies a screen below the board.
    if (byPointer) view.element.scrollIntoView({ block: "nearest" });
  });
  const slipButton = button("Next mistake", goToNextSlip);
  const branchButton = button("", () => (trunk ? returnToTrunk(trunk) : playBetterLine()));
  const actions = el("div", { class: "study-actions" }, slipButton, branchButton);
  const figures = el("dl", { class: "figures study-figures" });
  const element = el(
    "div",
    { class: "study" },
    el("div", { class: "card study-board" }, view.element, comment, controls.element, actions),
    el("div", { class: "card stack study-notes" }, notes, figures, moves.element),
  );

  const atSlip = () => lostGround(qualityOf(line.review?.left ?? [], shownStep + 1));
  const betterMove = () => line.review?.better[shownStep];

  function showStep() {
    const said = commentOn(line, shownStep);
    view.set(line.positions[shownStep]);
    view.mark(said.arrows);
    comment.dataset.kind = said.kind;
    setText(sign, KINDS[said.kind].sign);
    setText(title, said.title);
    setText(detail, said.detail);
    slipButton.ariaDisabled = String(trunk !== null);
    branchButton.ariaDisabled = String(!trunk && !betterMove());
    setText(branchButton, trunk ? "Back to the game" : "Play better line");
    onStep?.(trunk?.step ?? shownStep);
  }

  function showLine() {
    const { review } = trunk?.line ?? line;
    actions.hidden = !review || nextSlip(review, 0) === null;
    figures.hidden = !review || accuracy(review) === null;
    fill(figures, review && figuresOf(review));
    element.classList.toggle("branched", trunk !== null);
    moves.show(line, shownStep);
    showStep();
  }

  /**
   * @param {Line} next
   * @param {number} step
   */
  function open(next, step) {
    line = next;
    shownStep = 0;
    controls.loadRoute(line.route.length);
    showLine();
    controls.goTo(step);
  }

  function goToNextSlip() {
    if (trunk || !line.review) return;
    const slip = nextSlip(line.review, atSlip() ? shownStep + 1 : shownStep);
    if (slip !== null) controls.goTo(slip - 1);
  }

  async function playBetterLine() {
    const better = betterMove();
    if (!better) return;
    controls.pause();
    const [asked, step] = [line, shownStep];
    try {
      const finish = await finishFrom(asked.positions[step], better);
      if (line !== asked || shownStep !== step) return;
      trunk = { line, step };
      open(branch(line, step, finish), step);
      controls.play();
    } catch (error) {
      toast(messageOf(error));
    }
  }

  /** @param {{line: Line, step: number}} left */
  function returnToTrunk(left) {
    trunk = null;
    open(left.line, left.step);
  }

  return {
    element,
    play: controls.play,
    pause: controls.pause,
    /** @param {Line} next */
    load(next) {
      trunk = null;
      open(next, 0);
    },
    /** @param {Review} review Of the line that was loaded. The board stays where it is. */
    setReview(review) {
      if (trunk) trunk.line = { ...trunk.line, review };
      else line = { ...line, review };
      showLine();
    },
    /** @param {number} step Of the line that was loaded. */
    goTo(step) {
      if (trunk) returnToTrunk({ line: trunk.line, step });
      else controls.goTo(step);
    },
  };
}

/** @param {Review} review */
function figuresOf(review) {
  const counts = tally(review);
  const qualities = /** @type {const} */ (["best", "wasted", "backward"]);
  return [
    figure("Accuracy", `${accuracy(review)}%`),
    qualities.map((quality) =>
      el(
        "div",
        { class: quality },
        el("dt", {}, KINDS[quality].name),
        el("dd", {}, counts[quality]),
      ),
    ),
  ];
}
