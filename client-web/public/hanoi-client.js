// A client for a room of Hanoi Race, which reconnects and resends by itself.
// Its types describe what is public, and docs/protocol.md has a whole page that uses it.
// @ts-self-types="./types/hanoi-client.d.ts"

/** @import * as Public from "./types/hanoi-client.js" */
/** @import { ClientMessage, ServerMessage } from "./types/wire.js" */
/** @import { Seat, SeatStore } from "./room-client/seat.js" */
/** @import { Room } from "./room-client/state.js" */
import { answers, lineTo } from "./room-client/connection.js";
import { breakOf, newSeat } from "./room-client/seat.js";
import { Session } from "./room-client/session.js";
import { toSnapshot } from "./room-client/state.js";

const ENTRY_MS = 10_000;
/** Sent late, these would land in a race that they were not meant for. */
const FOR_ONE_RACE = ["ready", "start", "end", "end_match", "hint", "resign", "disqualify"];
const LEFT = /** @type {const} */ ({ code: "left", message: "The seat was given up." });

/**
 * Takes a seat in the room that a link leads to, or takes back the seat of a token.
 * @type {typeof Public.joinRoom}
 */
export async function joinRoom(link, { name, token, bot } = {}) {
  const place = readLink(link);
  const held = token || place.token;
  return enter(place, held ? { token: held } : newSeat(String(name ?? ""), bot));
}

/**
 * Follows the room that a link leads to, as a spectator.
 * @type {typeof Public.watchRoom}
 */
export async function watchRoom(link) {
  return enter(readLink(link), null);
}

/**
 * The whole client, for this site's own pages. It is not public, and may change in any release.
 * @internal
 * @param {string} site its root @param {() => string} roomId @param {SeatStore} [seats]
 */
export function openSession(site, roomId, seats) {
  return new Session(lineTo(site, roomId), seats);
}

/** @param {Public.RoomError["code"]} code @param {string} message @returns {Public.RoomError} */
function roomError(code, message) {
  return Object.assign(new Error(message), { code });
}

/** A link that was copied from a sentence brings its punctuation. @param {string | URL} link */
function readLink(link) {
  const text = String(link).trim();
  try {
    const url = new URL(text, /^[./]/.test(text) ? globalThis.location?.href : undefined);
    const [, site, room] =
      (url.origin + url.pathname).match(/^(https?:.*\/)[rw]\/([\w-]*\w)(%\w\w|\W)*$/) ?? [];
    if (room) return { site, room, token: url.hash.match(/^#seat=(\w+)/)?.[1].toLowerCase() };
  } catch {
    // It is refused below, like any other text that leads to no room.
  }
  throw roomError("bad_link", "A room's link looks like https://example.org/r/K7M-2QX-9PD.");
}

/** @param {{ site: string, room: string }} place @param {Seat | null} seat
 * @returns {Promise<Public.RoomClient>} */
function enter({ site, room }, seat) {
  const session = openSession(site, () => room);
  if (seat) session.resume(seat);
  else session.watch();
  return new Promise((resolve, reject) => {
    /** @param {Public.RoomError} error */
    function giveUp(error) {
      if (session.room) return;
      finish();
      session.end(error);
      reject(error);
    }
    function finish() {
      unsubscribe();
      clearTimeout(deadline);
    }
    const deadline = setTimeout(() => {
      giveUp(session.obstacle ? roomError("busy", session.obstacle) : unreachable(site));
    }, ENTRY_MS);
    const unsubscribe = session.subscribe(() => {
      const { status, ending, obstacle } = session;
      if (ending) giveUp(roomError(ending.code, ending.message));
      else if (status === "live") {
        finish();
        resolve(new RoomClient(session));
      } else if (!obstacle) findFault(site).then((error) => error && giveUp(error));
    });
  });
}

/** A browser does not say why a socket failed. Any page may read `healthz`, but not the API.
 * @param {string} site */
async function findFault(site) {
  const mayAsk = await answers(new URL("api/site", site));
  // Second, so that a server that has just stopped is not taken for one that refuses.
  if (!(await answers(new URL("healthz", site)))) return unreachable(site);
  if (mayAsk || !globalThis.location) return null;
  const flag = `--allow-origin ${location.origin}`;
  return roomError("bad_origin", `The server at ${site} lets this page in only with ${flag}.`);
}

/** @param {string} site */
function unreachable(site) {
  return roomError("unreachable", `No Hanoi Race server answers at ${site}.`);
}

/** The public face of a session. @implements {Public.RoomClient} */
class RoomClient extends EventTarget {
  #session;
  #state;
  /** @type {Public.RoomError | null} */
  #ending = null;
  /** What `send` was given while reconnecting. @type {{ message: ClientMessage, when: string }[]} */
  #kept = [];
  #isLeaving = false;
  #isActing = false;

  /** @param {Session} session one that has been welcomed */
  constructor(session) {
    super();
    this.#session = session;
    this.#state = this.#snapshot();
    session.subscribe((message) => this.#follow(message));
  }

  get state() {
    return this.#state;
  }

  get player() {
    return this.#session.me;
  }

  get token() {
    return this.#session.seat?.token ?? null;
  }

  get board() {
    return this.#session.run?.board ?? null;
  }

  get status() {
    if (this.#ending) return "closed";
    return this.#session.status === "live" ? "live" : "reconnecting";
  }

  get ending() {
    return this.#ending;
  }

  /** @param {number} from @param {number} to */
  move(from, to) {
    return this.#act(() => this.#session.move(from, to));
  }

  undo() {
    return this.#act(() => this.#session.undo());
  }

  /** @param {ClientMessage} message @returns {boolean} */
  send(message) {
    // The session numbers the moves, and one that went past it would put it out of step.
    if (message.type === "move") return this.move(message.from, message.to);
    if (message.type === "undo") return this.undo();
    if (this.#ending) return false;
    if (message.type === "leave" && this.player === null) this.close();
    else if (message.type === "leave") {
      this.#isLeaving = true;
      this.#session.command(message);
    } else if (!this.#session.command(message)) {
      // Or the session would repeat an earlier Ready first, which could start the race.
      if (message.type === "ready") this.#session.remember({ readyAt: undefined });
      this.#kept.push({ message, when: breakOf(this.#state) });
    }
    return true;
  }

  close() {
    if (this.#ending) return;
    this.#act(() => this.#session.end({ code: "closed", message: "The client was closed." }));
  }

  /** @template T @param {() => T} action */
  #act(action) {
    this.#isActing = true;
    try {
      return action();
    } finally {
      this.#isActing = false;
    }
  }

  #snapshot() {
    return toSnapshot(/** @type {Room} */ (this.#session.room), performance.now());
  }

  /** @param {ServerMessage | null} message */
  #follow(message) {
    const { ending } = this.#session;
    this.#state = this.#snapshot();
    if (ending) {
      const { code, message } = this.#isLeaving && ending.code === "bad_token" ? LEFT : ending;
      this.#ending = roomError(code, message);
    }
    if (message?.type === "welcome") this.#sendKept();
    if (message) this.dispatchEvent(new CustomEvent("message", { detail: message }));
    const hasLeft = this.#isLeaving && message?.type === "left" && message.player === this.player;
    if (hasLeft) return this.#session.end(LEFT);
    const tell = () => this.dispatchEvent(new Event("change"));
    // No listener runs in the middle of its page's own call.
    if (this.#isActing) queueMicrotask(tell);
    else tell();
  }

  #sendKept() {
    const now = breakOf(this.#state);
    for (const { message, when } of this.#kept.splice(0)) {
      if (when === now || !FOR_ONE_RACE.includes(message.type)) this.send(message);
    }
    if (this.#isLeaving) this.send({ type: "leave" });
  }
}
