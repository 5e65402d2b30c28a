import { el } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const asked = new Map();

/**
 * Adds a style sheet to the page, unless it is there. Settles even if the sheet does not come,
 * since an unstyled screen is better than none.
 * @param {string} href Relative to the site's root.
 */
export function loadStyles(href) {
  if (!asked.has(href) && !document.querySelector(`link[href="${href}"]`)) {
    const loaded = new Promise((onload) => {
      document.head.append(el("link", { rel: "stylesheet", href, onload, onerror: onload }));
    });
    asked.set(href, loaded);
  }
  return asked.get(href) ?? Promise.resolve();
}
