import { el } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { copyText } from "./share.js";

/** A board's key, to paste into the verify page. @param {string} key */
export function keyToCopy(key) {
  const code = el("code", {}, key);
  // A key has no space to break at, and the pages that show one share no style sheet for it.
  code.style.overflowWrap = "anywhere";
  return el(
    "div",
    { class: "row spread" },
    el("p", { class: "muted small" }, "Key ", code),
    button("Copy key", () => copyText(key), { kind: "small", icon: "copy" }),
  );
}
