/** Sharing a won word board. Its colours take the server's solver, so the player asks for them. */

/** @import { Round, Setup } from "./round.js" */

import { reviewBySolving } from "../analysis/review-by-solving.js";
import { findAdvice } from "../analysis/shortest-route.js";
import { messageOf } from "../lib/api.js";
import { el, fill, setText } from "../lib/dom.js";
import { button, toast } from "../lib/widgets.js";
import { dailyRecord } from "../records/records.js";
import { shareCard, shareText } from "../sharing/share-card.js";

const OFFER = "Colour my moves";

/** @type {WeakMap<Round, {left: (number | null)[]}>} */
const reviews = new WeakMap();

/** A daily's text is that of its first finish. @param {Round} round */
export function wordsShareText(round) {
  const { finish, setup } = round;
  const first = setup.daily && dailyRecord(setup.daily);
  if (first && !isSameFinish(finish, setup.daily)) return shareText(first);
  return shareText(finish, reviews.get(round));
}

/** @param {Round} round */
export function wordsShareCard(round) {
  const card = () => shareCard(wordsShareText(round), linkTo(round.setup));
  if (round.moves === round.setup.shortest) return card();
  const offer = button(OFFER, colour);
  const note = "Best, wasted or backward? The server can tell you.";
  const element = el("div", { class: "stack", tabindex: -1 });
  fill(element, card(), offer, el("p", { class: "muted small" }, note));

  async function colour() {
    if (offer.ariaDisabled === "true") return;
    offer.ariaDisabled = "true";
    setText(offer, "Judging each move…");
    try {
      const { left } = await reviewBySolving(round.line, findAdvice);
      // The moves before a Reset count, but they were not kept.
      reviews.set(round, { left: [...Array(round.spent).fill(null), ...left] });
      fill(element, card());
      element.focus({ preventScroll: true });
    } catch (error) {
      toast(messageOf(error));
      offer.ariaDisabled = "false";
      setText(offer, OFFER);
    }
  }

  return element;
}

/**
 * @param {{moves: number, ms: number}} finish
 * @param {string | null} daily
 */
export function isSameFinish({ moves, ms }, daily) {
  const first = daily && dailyRecord(daily);
  return !first || (first.moves === moves && first.ms === ms);
}

/** @param {Setup} setup */
export function linkTo({ key, daily }) {
  return new URL(daily ? `words?date=${daily}` : `words?key=${key}`, document.baseURI).href;
}
