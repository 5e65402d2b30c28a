/** Links to this site's pages, for somebody on another device. */

/** @import { SiteInfo } from "../types/wire.js" */

import { getJson } from "./api.js";

const THIS_MACHINE = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const LOCAL_ONLY =
  "This link opens only on this computer. For friends on your network, start the server with " +
  "--listen 0.0.0.0:8080; behind a tunnel or a proxy, give it --public-url.";

/** @type {Promise<SiteInfo> | null} */
let asked = null;

/**
 * A link that somebody on another device can open.
 * @param {string} path Relative to the site's root.
 * @returns {Promise<{url: string, warning: string}>}
 */
export async function siteLink(path) {
  asked ??= getJson("api/site");
  const site = await asked.catch(() => {
    asked = null;
    return null;
  });
  return chooseLink(path, document.baseURI, site);
}

/**
 * @param {string} path
 * @param {string} opened The site's root, as this browser reached it.
 * @param {Pick<SiteInfo, "public_url" | "network_url"> | null} site
 */
export function chooseLink(path, opened, site) {
  /** @param {string} root */
  const isLocal = (root) => THIS_MACHINE.test(new URL(root).hostname);
  const root = site?.public_url ?? (isLocal(opened) ? site?.network_url : null) ?? opened;
  return { url: new URL(path, root).href, warning: isLocal(root) ? LOCAL_ONLY : "" };
}
