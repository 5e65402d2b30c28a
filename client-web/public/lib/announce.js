/** Speaks to screen readers. */

import { el } from "./dom.js";

/** Lines are added rather than replaced, so that a result does not cut off the winning move. */
const LINES_KEPT = 3;

const polite = liveRegion("polite", "announcer");
const assertive = liveRegion("assertive", "alerter");
document.body.append(polite, assertive);

/**
 * @param {"polite" | "assertive"} manner
 * @param {string} [id]
 */
export function liveRegion(manner, id) {
  return el("div", { id, class: "visually-hidden announcer", "aria-live": manner });
}

/**
 * @param {string} text
 * @param {{urgent?: boolean}} [options]
 */
export function announce(text, { urgent = false } = {}) {
  // A modal dialog silences all that lies outside it, so it has a region of its own.
  const region = document.querySelector("dialog[open] .announcer") ?? (urgent ? assertive : polite);
  region.append(el("p", {}, text));
  if (region.childElementCount > LINES_KEPT) region.firstElementChild?.remove();
}
