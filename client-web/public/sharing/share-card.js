/** @import { Review } from "../analysis/move-quality.js" */
/** @import { SharedFinish } from "./share-text.js" */
/** @typedef {Pick<Review, "left"> | null} Distances */

import { el, setText } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { canShare, copyText, shareOrCopy } from "./share.js";
import { shareText } from "./share-text.js";

export { shareText };

/**
 * @param {string} text
 * @param {string} [url] Goes with the text, on a line of its own.
 */
export function shareCard(text, url) {
  return cardAround(el("pre", { class: "strip" }, text), url);
}

/**
 * A finish's share card. It can be shared at once, and gains its colours when the review comes.
 * @param {SharedFinish} finish
 * @param {{url?: string, review?: Distances | Promise<Distances>}} [options]
 */
export function finishCard(finish, { url, review } = {}) {
  const strip = el("pre", { class: "strip" }, shareText(finish));
  Promise.resolve(review).then(
    (found) => setText(strip, shareText(finish, found)),
    () => {},
  );
  return cardAround(strip, url);
}

/**
 * @param {HTMLElement} strip
 * @param {string} [url]
 */
function cardAround(strip, url) {
  const whole = () => [strip.textContent, url].filter(Boolean).join("\n");
  const actions = el(
    "div",
    { class: "row strip-actions" },
    canShare() && button("Share result", () => shareOrCopy({ text: whole() }), { icon: "share" }),
    button("Copy result", () => copyText(whole()), { icon: "copy" }),
  );
  return el("div", { class: "stack strip-card" }, strip, actions);
}
