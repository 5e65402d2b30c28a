/** The frame of a watcher's screens outside a race: news on one side, and everybody on the other. */

/** @import { Child } from "../../lib/dom.js" */
import { el, loadStyles } from "../../lib/dom.js";

await Promise.all(["room/watch.css", "room/stage.css"].map(loadStyles));

/**
 * What lies under a stage: what is awaited, and the viewer's buttons.
 * @typedef {{ element: HTMLElement, update: () => void }} Footer
 */

/** @param {string} kind @param {Child} news @param {Child} everybody @param {Footer | null} footer */
export function stage(kind, news, everybody, footer) {
  return el(
    "div",
    { class: "stage", "data-stage": kind },
    el("div", { class: "news" }, news),
    el("div", { class: "everybody" }, everybody),
    footer?.element,
  );
}
