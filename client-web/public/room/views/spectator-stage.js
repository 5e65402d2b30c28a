/** The frame of a watcher's screens outside a race: news on one side, and everybody on the other. */

/** @import { Child } from "../../lib/dom.js" */
import { el } from "../../lib/dom.js";
import { loadStyles } from "../../lib/loading.js";

loadStyles("room/watch.css");
loadStyles("room/stage.css");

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
