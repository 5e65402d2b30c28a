/** @import { ClientMessage, ServerMessage } from "../types/wire.js" */

// Together these stay under the 15 s after which the server gives a socket up.
const QUIET_MS = 5000;
const ANSWER_MS = 8000;
const ANSWER_AFTER_WAKING_MS = 2000;
/** Leaves a second to connect in, for a return within 3 s of the server's. */
const RETRY_MS = 2000;
/** For a server that is there, and still does not let us in. */
const SLOW_RETRY_MS = 10_000;
const FETCH_MS = 5000;
/** The `t` of the pings that only test the socket. */
export const PROBE = "probe";

/**
 * So that the clients of a restarted server do not all return at once.
 * @param {number} mostMs @param {number} chance from 0 to 1
 */
function jittered(mostMs, chance) {
  return mostMs * (0.25 + 0.75 * chance);
}

/** @param {number} failures of sockets, in a row @param {number} chance from 0 to 1 */
export function backoffMs(failures, chance) {
  const ceiling = failures < 15 ? Math.min(RETRY_MS, 400 * 2 ** failures) : SLOW_RETRY_MS;
  return jittered(ceiling, chance);
}

/** Whether this page gets an answer that is not a proxy's word for a server that is down.
 * @param {URL} url */
export function answers(url) {
  return fetch(url, { cache: "no-store", signal: AbortSignal.timeout(FETCH_MS) })
    .then(
      // A browser holds on to a response until its body has been read.
      (response) => response.text().then(() => response.status < 500),
    )
    .catch(() => false);
}

/** @typedef {{ openSocket(): WebSocket, isServerUp(): Promise<boolean> }} Line */

/** @param {string} site its root @param {() => string} roomId @returns {Line} */
export function lineTo(site, roomId) {
  return {
    openSocket: () => new WebSocket(new URL(`ws/${roomId()}`, site).href.replace(/^http/, "ws")),
    isServerUp: () => answers(new URL("healthz", site)),
  };
}

/**
 * @typedef {object} ConnectionHooks
 * @property {() => void} onOpen
 * @property {(message: ServerMessage) => void} onMessage
 * @property {() => void} onDrop
 */

/** A socket that notices its own death and comes back until it is stopped. */
export class Connection {
  #line;
  #hooks;
  /** @type {WebSocket | null} */
  #socket = null;
  /** The next ping, the wait for an answer or the next attempt: never two at once. */
  #timer = /** @type {ReturnType<typeof setTimeout> | undefined} */ (undefined);
  #wanted = false;
  #failures = 0;
  /** Whether the latest socket never opened, or fell silent. */
  #mayBeOutage = false;

  /** @param {Line} line @param {ConnectionHooks} hooks */
  constructor(line, hooks) {
    this.#line = line;
    this.#hooks = hooks;
  }

  start() {
    this.stop();
    this.#wanted = true;
    this.#mayBeOutage = true;
    const socket = this.#line.openSocket();
    this.#socket = socket;
    socket.onopen = () => {
      this.#mayBeOutage = false;
      this.#hooks.onOpen();
    };
    // Node tells of a socket that could not open by an error alone.
    socket.onclose = socket.onerror = () => this.drop();
    socket.onmessage = ({ data }) => {
      /** @type {ServerMessage} */
      const message = JSON.parse(data);
      if (message.type === "welcome") this.#failures = 0;
      this.#awaitQuiet();
      this.#hooks.onMessage(message);
    };
    this.#awaitQuiet();
  }

  stop() {
    this.#wanted = false;
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onerror = socket.onmessage = null;
    socket.close();
  }

  /** Gives this socket up, and opens another after `leastMs` and a backoff. */
  drop(leastMs = 0) {
    this.stop();
    this.#wanted = true;
    this.#after(leastMs + backoffMs(this.#failures++, Math.random()), () => this.#comeBack());
    this.#hooks.onDrop();
  }

  /** The device woke or changed network: test an open socket, and replace any other now. */
  wake() {
    if (!this.#wanted) return;
    if (this.#isOpen()) this.#probe(ANSWER_AFTER_WAKING_MS);
    else this.#comeBack();
  }

  /** @param {ClientMessage} message */
  send(message) {
    if (this.#isOpen()) this.#socket?.send(JSON.stringify(message));
  }

  // Firefox delays each socket after a failed one, by up to a minute, so an outage is waited out
  // over HTTP. No request waits for the one before it, which may hang.
  async #comeBack() {
    if (this.#socket || !this.#mayBeOutage) return this.start();
    this.#after(jittered(RETRY_MS, Math.random()), () => this.#comeBack());
    const isUp = await this.#line.isServerUp();
    if (isUp && this.#wanted && this.#mayBeOutage && !this.#socket) this.start();
  }

  #isOpen() {
    return this.#socket?.readyState === 1;
  }

  // Only an unanswered ping counts as death: a background tab's timers may run a minute late.
  #awaitQuiet() {
    this.#after(QUIET_MS, () => this.#probe(ANSWER_MS));
  }

  /** @param {number} timeoutMs */
  #probe(timeoutMs) {
    this.send({ type: "ping", t: PROBE });
    this.#after(timeoutMs, () => {
      this.#mayBeOutage = true;
      this.drop();
    });
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
