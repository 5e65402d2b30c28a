import { el } from "../lib/dom.js";

/** It names no date, so it is right however old its tab is. */
export function todayLink(label = "Play today's board") {
  return el("a", { href: "words?date=today" }, label);
}
