/** Asking a solver that may be busy. */

const MOST_ATTEMPTS = 8;

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Makes a request, and makes it again if the refusal says when to. One that does not, such as
 * for a board past the solver's budget, would only be refused again.
 * @template T
 * @param {() => Promise<T>} request
 * @param {(ms: number) => Promise<unknown>} [wait]
 * @returns {Promise<T>}
 */
export async function withRetries(request, wait = sleep) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await request();
    } catch (error) {
      const { retryAfterMs } = /** @type {{retryAfterMs?: number}} */ (error);
      if (retryAfterMs === undefined || attempt === MOST_ATTEMPTS) throw error;
      await wait(retryAfterMs);
    }
  }
}
