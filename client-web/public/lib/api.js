/** Calls to this site's HTTP routes, by paths relative to its root, and links to its pages. */

/** @import { SiteInfo } from "../../types/wire.js" */

export const TIMEOUT_MS = 30_000;

export class ApiError extends Error {
  /**
   * @param {string} code The server's code, or `offline` if no answer of its own came.
   * @param {number} status
   * @param {string} message
   * @param {number} [retryAfterMs]
   */
  constructor(code, status, message, retryAfterMs) {
    super(message);
    this.code = code;
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

/**
 * @param {string} path
 * @param {number} [timeoutMs]
 */
export function getJson(path, timeoutMs = TIMEOUT_MS) {
  return request(path, { signal: AbortSignal.timeout(timeoutMs) });
}

/**
 * @param {string} path
 * @param {unknown} body
 */
export function postJson(path, body) {
  return request(path, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => null);
  if (!response) {
    throw new ApiError("offline", 0, "The server cannot be reached. Check your connection.");
  }
  const { ok, status } = response;
  const body = await response.json().catch(() => null);
  if (ok && body) return body;
  if (body?.type === "error")
    throw new ApiError(body.code, status, body.message, body.retry_after_ms);
  throw new ApiError("offline", status, `The server's answer (${status}) could not be read.`);
}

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
