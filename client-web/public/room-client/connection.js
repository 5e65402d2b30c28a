/** @import { ClientMessage, ServerMessage } from "../../types/wire.js" */

// Together these stay under the 15 s after which the server gives a socket up.
const QUIET_MS = 5000;
const ANSWER_MS = 8000;
const ANSWER_AFTER_WAKING_MS = 2000;

/**
 * Jittered, so that the clients of a restarted server do not all return at once.
 * @param {number} failures in a row
 * @param {number} chance from 0 to 1
 */
export function backoffMs(failures, chance) {
  const ceiling = failures < 15 ? Math.min(3000, 400 * 2 ** failures) : 10_000;
  return ceiling * (0.25 + 0.75 * chance);
}

/**
 * @typedef {object} ConnectionHooks
 * @property {() => WebSocket} openSocket
 * @property {() => void} onOpen
 * @property {(message: ServerMessage) => void} onMessage
 * @property {() => void} onDrop
 */

/** A socket that notices its own death and comes back until it is stopped. */
export class Connection {
  #hooks;
  /** @type {WebSocket | null} */
  #socket = null;
  /** The next ping, the wait for an answer or the next attempt: never two at once. */
  #timer = /** @type {ReturnType<typeof setTimeout> | undefined} */ (undefined);
  #wanted = false;
  #failures = 0;

  /** @param {ConnectionHooks} hooks */
  constructor(hooks) {
    this.#hooks = hooks;
  }

  start() {
    this.stop();
    this.#wanted = true;
    const socket = this.#hooks.openSocket();
    this.#socket = socket;
    socket.onopen = () => this.#hooks.onOpen();
    socket.onclose = () => this.drop();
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
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }

  /** Gives this socket up, and opens another after `leastMs` and a backoff. */
  drop(leastMs = 0) {
    this.stop();
    this.#wanted = true;
    this.#after(leastMs + backoffMs(this.#failures++, Math.random()), () => this.start());
    this.#hooks.onDrop();
  }

  /** The device woke or changed network: test an open socket, and replace any other now. */
  wake() {
    if (!this.#wanted) return;
    if (this.#isOpen()) this.#probe(ANSWER_AFTER_WAKING_MS);
    else this.start();
  }

  /** @param {ClientMessage} message */
  send(message) {
    if (this.#isOpen()) this.#socket?.send(JSON.stringify(message));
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
    this.send({ type: "ping", t: 0 });
    this.#after(timeoutMs, () => this.drop());
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
