/** The verdict on a claim, over the board that plays it. */

/** @import { Reading } from "../types/wire.js" */
/** @import { Line } from "../analysis/line-of-play.js" */
/** @import { Advice } from "../analysis/shortest-route.js" */

import { createAnalysisBoard } from "../analysis/analysis-board.js";
import { againstShortest, finalWords, notation } from "../analysis/line-of-play.js";
import { reviewByEngine } from "../analysis/move-quality.js";
import { MOST_QUESTIONS, reviewBySolving } from "../analysis/review-by-solving.js";
import { findAdvice } from "../analysis/shortest-route.js";
import { wordTiles } from "../analysis/word-tiles.js";
import { gameOf, puzzleName } from "../games/games.js";
import { puzzle, stars as starsFor } from "../hanoi-engine.js";
import { ApiError, messageOf } from "../lib/api.js";
import { el, fill, setText, wantsLessMotion } from "../lib/dom.js";
import { plural, verbatim, vsPar } from "../lib/format.js";
import { button, stars } from "../lib/widgets.js";
import { acceptSpoiler, chargeFinishedBoard, wouldSpoil } from "../records/spoilers.js";
import { outcomeOf, playClaim } from "./claimed-route.js";

/** @param {Reading["board"]} firstBoard */
export function createVerdictPanel(firstBoard) {
  const verdict = el("div", { class: "card stack verdict" });
  const heading = el("h2", { tabindex: -1 });
  const status = el("div", { class: "row small muted", role: "status" });
  const analysis = createAnalysisBoard({ board: firstBoard, notes: [heading, status] });
  const element = el(
    "section",
    { class: "stack", "aria-label": "Verdict" },
    verdict,
    analysis.element,
  );
  /** @type {Line | null} The claim on show. Answers about an earlier one are dropped. */
  let current = null;

  /**
   * Runs a step that needs the solver, and offers it again if it fails.
   * @param {Line} line
   * @param {string} doing
   * @param {() => Promise<void>} step
   */
  async function attempt(line, doing, step) {
    fill(status, doing);
    try {
      await step();
    } catch (error) {
      if (line !== current) return;
      const retry = button("Try again", () => attempt(line, doing, step), { kind: "small" });
      fill(status, messageOf(error), retry);
    }
  }

  /**
   * @param {Line} line
   * @param {Advice} best For the start, which need not be asked for again.
   */
  function review(line, best) {
    /** @param {Reading["board"]} board */
    const solve = async (board) => {
      if (line !== current) throw new Error("Another claim has taken this one's place.");
      return board === line.positions[0] ? best : findAdvice(board);
    };
    attempt(line, "Judging each move…", async () => {
      const { needsSearch } = gameOf(line.positions[0]);
      const judged = needsSearch
        ? await reviewBySolving(line, solve)
        : reviewByEngine(line.positions);
      if (line !== current) return;
      analysis.setReview(judged);
      const cut = `That’s a long route, so only its first ${MOST_QUESTIONS} new positions were judged.`;
      fill(status, judged.left.includes(null) && cut);
    });
  }

  /**
   * @param {string} key
   * @param {() => void} proceed
   */
  function offerReview(key, proceed) {
    const accept = () => {
      acceptSpoiler(key);
      proceed();
      heading.focus();
    };
    const warning =
      "You haven’t finished this board yet, so a look at better moves counts as a hint.";
    fill(status, el("p", {}, warning), button("Review each move", accept, { kind: "small" }));
  }

  /** @param {Reading} reading */
  function show({ key, board, route }) {
    const line = playClaim(board, route);
    current = line;
    const title = el("h2", { tabindex: -1 }, headline(line));
    const comparison = el("p");
    const marks = el("div", { class: "row" }, title);
    verdict.dataset.outcome = outcomeOf(line);
    fill(verdict, marks, comparison, wordTiles(finalWords(line)));
    setText(comparison, line.illegal?.reason ?? "");
    setText(heading, key ? puzzleName(key) : gameOf(board).boardName);
    analysis.load(line);
    title.focus({ preventScroll: true });
    element.scrollIntoView({ block: "start" });
    if (!wantsLessMotion()) analysis.play();

    attempt(line, "Working out the best possible…", async () => {
      const best = await findAdvice(board).catch(nullIfUnsolvable);
      if (line !== current) return;
      if (!best) {
        verdict.append(el("p", {}, "No route can win this board."));
        comparison.hidden = !line.illegal;
        return fill(status);
      }
      const par = key ? puzzle(key).par : null;
      if (!line.illegal) setText(comparison, compare(line, best.shortest, par));
      if (par !== null && outcomeOf(line) === "solved") {
        const run = { game: board.game, moves: route.length, hinted: false };
        marks.append(stars(starsFor({ ...run, par, shortest: best.shortest })));
      }
      if (line.route.length === 0) fill(status);
      else if (key && wouldSpoil(key)) offerReview(key, () => review(line, best));
      else {
        const cost = key && chargeFinishedBoard(key);
        if (cost) verdict.append(el("p", { class: "muted small" }, cost));
        review(line, best);
      }
    });
  }

  return {
    element,
    show,
    hide() {
      current = null;
      analysis.pause();
      element.remove();
    },
  };
}

/** @param {unknown} error */
function nullIfUnsolvable(error) {
  if (error instanceof ApiError && error.code === "unsolvable") return null;
  throw error;
}

/** @param {Line} line */
function headline(line) {
  const { route, positions, illegal } = line;
  const refused = illegal && verbatim(notation(positions[0], illegal.move));
  if (refused) return `Move ${route.length + 1}, ${refused}, is illegal`;
  const moves = plural(route.length, "move");
  if (outcomeOf(line) === "solved") return `Solved in ${moves}`;
  return route.length === 0 ? "No moves to play" : `Not solved after ${moves}`;
}

/**
 * @param {Line} line A legal one.
 * @param {number} shortest
 * @param {number | null} par
 */
function compare(line, shortest, par) {
  const moves = line.route.length;
  if (outcomeOf(line) !== "solved") {
    const legal = moves > 0 ? "Every move is allowed, but they don’t finish the board. " : "";
    return `${legal}Best possible from the start is ${plural(shortest, "move")}.`;
  }
  const againstPar = par === null || par === shortest ? "" : `, and ${vsPar(moves - par)}`;
  return `That is ${againstShortest(moves, shortest)}${againstPar}.`;
}
