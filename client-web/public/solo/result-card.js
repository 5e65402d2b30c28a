/** The card that a solo win ends on. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Round } from "./round.js" */

import { againstShortest } from "../analysis/line-of-play.js";
import { stackName } from "../board/describe.js";
import { gameOf } from "../games/games.js";
import { announce } from "../lib/announce.js";
import { byId, el, fill, wantsLessMotion } from "../lib/dom.js";
import { againstPar, formatTime, plural } from "../lib/format.js";
import { erasureWarning } from "../lib/storage.js";
import { icon, stars } from "../lib/widgets.js";
import { challengeButton } from "../sharing/challenge-button.js";

/** @typedef {{next: Child, details: Child, news?: string[]}} ResultParts */

/** Longer runs would not fit in an address. */
const LONGEST_REVIEW = 1000;
const HEADLINES = ["Solved", "Well brewed", "Pure gold"];
/** The id of the line that says what a look at a route or a review costs. */
export const LOOKING_COST = "looking-cost";

export class ResultCard {
  #element = byId("result");
  /** @type {Round | null} */
  #shown = null;
  #justWon = false;

  /** Makes the next result one to announce and turn to, unlike one found on load. */
  expectWin() {
    this.#justWon = true;
  }

  /**
   * @param {Round} round
   * @param {() => ResultParts} describe Asked once for each won round.
   */
  show(round, describe) {
    this.#element.hidden = !round.won;
    if (!round.won || round === this.#shown) return;
    this.#shown = round;
    const { next, details, news = [] } = describe();
    const { key, moves, ms, hinted, par, shortest } = round.finish;
    const headline = moves === shortest && !hinted ? "Perfect" : HEADLINES[round.stars - 1];
    const standing = gameOf(round.board).parIsShortest
      ? againstShortest(moves, par)
      : againstPar(moves - par);
    const summary = `${plural(moves, "move")} in ${formatTime(ms)}, ${standing}.`;
    const heading = el("h2", { tabindex: -1 }, `${headline}!`);
    const badges = news.map((text) => el("span", { class: "badge gold" }, text));
    const top = el(
      "div",
      { class: "result-top" },
      stars(round.stars, { large: true }),
      heading,
      el("p", { class: "muted" }, summary, hinted && " With a hint, two stars is the most."),
      badges.length > 0 && el("p", { class: "row center" }, badges),
      el("div", { class: "row result-next" }, next),
    );
    const challenge = challengeButton({ key, log: round.log, hinted });
    const lastAttempt = `A challenge or a review uses only the ${round.log.length} moves since your Reset.`;
    const caveat = round.spent > 0 && el("p", { class: "muted small" }, lastAttempt);
    const review = [lookingCost(round), reviewLink(round), caveat];
    fill(this.#element, top, challenge, review, details, exportOffer());
    if (!this.#justWon) return;
    this.#justWon = false;
    announce([`${headline}! ${round.stars} of 3 stars.`, summary, ...news].join(" "));
    heading.focus({ preventScroll: true });
    top.scrollIntoView({ block: "nearest", behavior: wantsLessMotion() ? "auto" : "smooth" });
  }
}

function exportOffer() {
  const warning = erasureWarning("your scores");
  const link = el("a", { href: "scores" }, "Export a copy");
  return warning && el("p", { class: "muted small" }, `${warning} `, link, ".");
}

/** The result stands, but the next round on this board is a hinted one. @param {Round} round */
function lookingCost({ board }) {
  if (!gameOf(board).hintsLast) return null;
  const text =
    "If you watch a route or review your moves, playing this board again earns two stars at " +
    "most. This result stays as it is.";
  return el("p", { id: LOOKING_COST, class: "muted small" }, text);
}

/** @param {Round} round */
function reviewLink({ setup, log }) {
  if (log.length === setup.shortest || log.length > LONGEST_REVIEW) return null;
  const name = (/** @type {number} */ stack) => stackName(setup.board, stack);
  const route = log.map(({ from, to }) => `${name(from)}-${name(to)}`).join(" ");
  const href = `verify?${new URLSearchParams({ key: setup.key, route })}`;
  const title = "Sends your moves to the server, to see where you could have saved some";
  const cost = gameOf(setup.board).hintsLast ? LOOKING_COST : null;
  const props = { class: "button", href, title, "aria-describedby": cost };
  return el("a", props, icon("eye"), "Review my moves");
}
