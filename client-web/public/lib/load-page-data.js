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
    const { title, text } = gone ? missing : { title: "That did not load", text: messageOf(error) };
    const retry = () => loadPageData(main, collection, missing, show);
    const way = gone
      ? el("a", { class: "button primary", href: "./" }, "Start a new race")
      : button("Try again", retry, { kind: "primary" });
    fill(
      main,
      el("div", { class: "card stack load-error" }, el("h1", {}, title), el("p", {}, text), way),
    );
    return;
  }
  show(data);
}
