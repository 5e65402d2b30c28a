/** Calls to this site's HTTP routes, by paths relative to its root. */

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
