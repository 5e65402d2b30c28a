import { el } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { canShare, copyText, shareOrCopy } from "./share.js";

export { shareText } from "./share-text.js";

/**
 * @param {string} text
 * @param {string} [url] Goes with the text, on a line of its own.
 */
export function shareCard(text, url) {
  const whole = url ? `${text}\n${url}` : text;
  const share = () => shareOrCopy({ text: whole });
  const actions = el(
    "div",
    { class: "row strip-actions" },
    canShare() && button("Share result", share, { icon: "share" }),
    button("Copy result", () => copyText(whole), { icon: "copy" }),
  );
  return el("div", { class: "stack strip-card" }, el("pre", { class: "strip" }, text), actions);
}
