/** Fetching the one item that a page is about, and saying so when that fails. */

import { ApiError, getJson, messageOf } from "./api.js";
import { el, fill } from "./dom.js";
import { button } from "./widgets.js";

/**
 * Fetches `collection/ID`, the id being the end of the page's own address, and shows it.
 * @template T
 * @param {HTMLElement} main
 * @param {string} collection
 * @param {{title: string, text: string}} missing What to say if the server has no such item.
 * @param {(data: T) => void} show
 */
export async function loadPageData(main, collection, missing, show) {
  const id = location.pathname.split("/").findLast(Boolean);
  /** @type {T} */
  let data;
  try {
    data = await getJson(`${collection}/${id}`);
  } catch (error) {
    const gone = error instanceof ApiError && error.status === 404;
    if (!gone) return showFailure(main, error, () => loadPageData(main, collection, missing, show));
    const home = el("a", { class: "button primary", href: "./" }, "Start a new race");
    return showInstead(main, missing, home);
  }
  show(data);
}

/** @param {HTMLElement} main @param {unknown} error @param {() => void} retry */
export function showFailure(main, error, retry) {
  const failure = { title: "That did not load", text: messageOf(error) };
  showInstead(main, failure, button("Try again", retry, { kind: "primary" }));
}

/**
 * Says why the page's item is not shown, and where to go from here.
 * @param {HTMLElement} main
 * @param {{title: string, text: string}} reason
 * @param {...(HTMLElement | false)} ways
 */
export function showInstead(main, { title, text }, ...ways) {
  fill(
    main,
    el("div", { class: "card stack load-error" }, el("h1", {}, title), el("p", {}, text), ways),
  );
}
