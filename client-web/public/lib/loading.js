/** Fetching the scripts and styles that come after a page's first screen. */

import { byId, el } from "./dom.js";

/** The connection may be down, or the server may have been upgraded. */
export const NOT_ARRIVED = "That did not arrive. Reload the page and try again.";

/** A file of the same release as this script. @param {string} path Relative to the site's root. */
export function fileUrl(path) {
  return new URL(`../${path}`, import.meta.url).href;
}

/** @type {Map<string, Promise<boolean>>} */
const sheets = new Map();

/**
 * Adds a style sheet to the page, unless it is there. Gives false if the sheet does not come,
 * rather than failing, since an unstyled screen is mostly better than none.
 * @param {string} path Relative to the site's root.
 */
export function loadStyles(path) {
  const href = fileUrl(path);
  const links = [...document.querySelectorAll("link")];
  if (!sheets.has(href) && !links.some((link) => link.rel === "stylesheet" && link.href === href)) {
    const loaded = new Promise((resolve) => {
      const [onload, onerror] = [() => resolve(true), () => resolve(false)];
      document.head.append(el("link", { rel: "stylesheet", href, onload, onerror }));
    });
    sheets.set(href, loaded);
  }
  return sheets.get(href) ?? Promise.resolve(true);
}

/**
 * Gives a module once the sheets that it asked for are there. The module cannot wait for them itself:
 * Safari hands out a module before its top-level `await` is over if it is imported twice at once.
 * @template Module @param {Promise<Module>} importing
 */
export async function withStyles(importing) {
  const module = await importing;
  await Promise.all(sheets.values());
  return module;
}

/** Starts the scripts that the page keeps for after its first screen. If one fails, the start script offers a reload. */
export function fetchTheRest() {
  document.head.append(byId("the-rest", HTMLTemplateElement).content);
}
