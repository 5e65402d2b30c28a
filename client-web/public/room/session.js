/** @import { ClientMessage, Refusal, ServerMessage } from "../../types/wire.js" */
/** @import { Room } from "./state.js" */
/** @import { Step } from "./own-run.js" */
import { Connection } from "./connection.js";
import { Run } from "./own-run.js";
import { advance, endMs, fromSnapshot, playerOf, startedRace } from "./state.js";

/**
 * @typedef {{ token: string, askedAs?: string, tab?: string, race?: string | null, log?: Step[] }} Seat
 *   `askedAs` is the name, until the first welcome: the server may not know the token yet.
 * @typedef {{ load(): Seat | null, save(seat: Seat): void, clear(): void }} SeatStore
 * @typedef {{ code: Refusal["code"] | "left", message: string }} Ending
 */

// A backlog goes at once while it fits the server's burst, and in short bursts once refused.
const WINDOW = 250;
const THROTTLED_WINDOW = 20;
const THROTTLED_PAUSE_MS = 500;
const EARLY_PAUSE_MS = 100;
const PASSING_REFUSALS = ["busy", "rate_limited", "timed_out"];

/** @param {Seat} seat @returns {ClientMessage} */
function claim({ token, askedAs }) {
  if (typeof askedAs === "string") return { type: "join", name: askedAs, new_token: token };
  return { type: "join", name: "", token };
}

/** One visit to a room, as a player or a spectator, across any number of sockets. */
export class Session {
  /** @type {"idle" | "connecting" | "live" | "reconnecting"} */
  status = "idle";
  /** Why the session went idle. @type {Ending | null} */
  ending = null;
  /** The server's reason for keeping us waiting, if it gave one. */
  obstacle = "";
  /** @type {Room | null} */
  room = null;
  /** @type {number | null} */
  me = null;
  /** @type {Run | null} */
  run = null;

  #connection;
  #seats;
  #tab = Math.random().toString(36).slice(2);
  /** @type {ClientMessage} */
  #greeting = { type: "watch" };
  /** @type {Seat | null} */
  #seat = null;
  /** @type {((message: ServerMessage | null) => void)[]} */
  #listeners = [];
  #window = WINDOW;
  /** @type {ReturnType<typeof setTimeout> | null} */
  #pause = null;

  /** @param {() => WebSocket} openSocket @param {SeatStore} [seats] */
  constructor(openSocket, seats) {
    this.#seats = seats;
    this.#connection = new Connection({
      openSocket,
      onOpen: () => this.#greet(),
      onMessage: (message) => this.#receive(message),
      onDrop: () => {
        this.status = "reconnecting";
        this.#notify(null);
      },
    });
  }

  /** One's own seat as the server has it. */
  get player() {
    return this.room && playerOf(this.room, this.me);
  }

  get isHost() {
    return this.me !== null && this.room?.host === this.me;
  }

  get isRacing() {
    return this.room?.phase === "racing" && this.player?.status === "racing";
  }

  /** How much of one's late start is left. A move that was made shows that it is over. */
  get waitLeftMs() {
    const { room, player } = this;
    if (!room || !player?.wait_ms || !this.isRacing || this.run?.log.length) return 0;
    return Math.max(0, room.zeroAt + player.wait_ms - performance.now());
  }

  /** The results may come a little after the clock has run out. */
  get isOutOfTime() {
    return !!this.room && performance.now() - this.room.zeroAt >= endMs(this.room);
  }

  get mayMove() {
    return this.status !== "idle" && this.isRacing && this.waitLeftMs === 0 && !this.isOutOfTime;
  }

  /**
   * @param {(message: ServerMessage | null) => void} listener told of each change, and its cause
   * @returns {() => void} unsubscribes
   */
  subscribe(listener) {
    this.#listeners = [...this.#listeners, listener];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== listener);
    };
  }

  /** Redraws the views, for a change that the server has no part in. */
  refresh() {
    this.#notify(null);
  }

  watch() {
    this.#begin({ type: "watch" }, null);
  }

  /** Takes a new seat, and only one however often a welcome is lost. @param {string} name */
  join(name) {
    const digits = crypto.getRandomValues(new Uint8Array(32));
    const token = Array.from(digits, (byte) => (byte % 16).toString(16)).join("");
    const seat = { token, askedAs: name };
    // A join may be refused, so it does not yet displace a seat that another tab has stored.
    this.#begin(claim(seat), this.#seats?.load() ? null : seat);
  }

  /** Takes back this device's seat, from another tab if need be. False if it has none. */
  resume() {
    const seat = this.#seats?.load() ?? this.#seat;
    if (seat) this.#begin(claim(seat), seat);
    return seat !== null;
  }

  /** @param {Ending} ending */
  end(ending) {
    this.#connection.stop();
    this.status = "idle";
    this.ending = ending;
    this.#notify(null);
  }

  wake() {
    this.#connection.wake();
  }

  /** Fetches the state, and the race's clock, afresh. */
  resync() {
    if (this.status === "live") this.#connection.drop();
  }

  /** Unlike a move, a command is not kept for later: false if it was not sent.
   * @param {ClientMessage} message */
  command(message) {
    if (this.status === "live") this.#connection.send(message);
    return this.status === "live";
  }

  /** @param {number} from @param {number} to */
  move(from, to) {
    return this.#play((run) => run.play({ from, to }));
  }

  undo() {
    return this.#play((run) => run.undo());
  }

  /** @param {(run: Run) => boolean} action */
  #play(action) {
    if (!this.mayMove || !this.run || !action(this.run)) return false;
    this.#flush();
    this.#save();
    this.#notify(null);
    return true;
  }

  /** @param {ClientMessage} greeting @param {Seat | null} seat */
  #begin(greeting, seat) {
    this.#greeting = greeting;
    this.#seat = seat;
    this.room = this.me = this.run = this.ending = null;
    this.status = "connecting";
    if (seat) this.#seats?.save({ ...seat, tab: this.#tab });
    this.#connection.start();
    this.#notify(null);
  }

  #greet() {
    // A tab that slept through being replaced must not snatch the seat back by itself.
    if (this.#heldElsewhere()) this.end({ code: "replaced", message: "" });
    else this.#connection.send(this.#greeting);
  }

  #heldElsewhere() {
    const stored = this.#seat && this.#seats?.load();
    return !!stored && stored.token === this.#seat?.token && stored.tab !== this.#tab;
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "pong") return;
    if (message.type === "error") return this.#refused(message);
    if (message.type === "welcome") this.#welcomed(message);
    else if (this.room) {
      try {
        this.room = advance(this.room, message, performance.now(), this.me);
      } catch {
        return this.resync();
      }
      this.#follow(message);
    }
    this.#notify(message);
  }

  /** @param {Extract<ServerMessage, { type: "welcome" }>} welcome */
  #welcomed({ player, token, log, room }) {
    this.room = fromSnapshot(room, performance.now());
    this.me = player;
    this.status = "live";
    this.obstacle = "";
    this.#window = WINDOW;
    const race = startedRace(this.room);
    const kept = this.run ?? this.#seat;
    const remembered = this.isRacing && kept?.race === race?.race ? kept?.log : [];
    this.run = race && this.player?.status ? new Run(race.race, race.board, log, remembered) : null;
    if (token) {
      this.#seat = { token };
      this.#greeting = claim(this.#seat);
      this.#seats?.save({ token, tab: this.#tab });
    }
    this.#save();
    this.#flush();
  }

  /** Keeps one's own run in step with an event. @param {ServerMessage} event */
  #follow(event) {
    const { run } = this;
    if (event.type === "countdown") this.run = null;
    else if (event.type === "started") {
      this.run = this.isRacing ? new Run(event.race, event.board) : null;
    } else if (event.type === "moved" && event.player === this.me) {
      run?.acknowledge(event.n);
      this.#flush();
    } else if (event.type === "hint" && run && event.n === run.log.length) {
      run.hint = { from: event.from, to: event.to };
    } else if (run?.pending && !this.isRacing) run.dropFrom(1);
    if (event.type === "results") this.#save();
  }

  /** @param {Extract<ServerMessage, { type: "error" }>} refusal */
  #refused(refusal) {
    const { code, n, message } = refusal;
    const waitMs = refusal.retry_after_ms ?? 0;
    if (this.status !== "live" && PASSING_REFUSALS.includes(code)) {
      this.obstacle = message;
      this.#connection.drop(waitMs);
    } else if (this.status !== "live" || code === "kicked" || code === "replaced") {
      if (code !== "replaced") this.#forgetRefusedJoin();
      this.end(refusal);
    } else if (code === "rate_limited" && this.run?.pending) {
      this.#window = THROTTLED_WINDOW;
      this.#resendAfter(Math.max(waitMs, THROTTLED_PAUSE_MS));
    } else if (code === "not_racing" && this.#movedEarly()) {
      this.#resendAfter(EARLY_PAUSE_MS);
    } else if (code === "out_of_order") {
      if (!this.#pause) this.resync();
    } else if (code !== "not_racing") {
      if (n) this.run?.dropFrom(n);
      this.#save();
      this.#notify(refusal);
    }
  }

  #forgetRefusedJoin() {
    if (this.#seat?.askedAs === undefined) return;
    if (this.#seats?.load()?.token === this.#seat.token) this.#seats.clear();
    this.#seat = null;
  }

  /** Our clock can be ahead of the server's, which then takes a late start to be still running. */
  #movedEarly() {
    const { player, run } = this;
    return this.isRacing && !!player?.wait_ms && player.moves === 0 && !!run?.pending;
  }

  /** @param {number} ms */
  #resendAfter(ms) {
    const resend = () => {
      this.#pause = null;
      this.run?.rewind();
      this.#flush();
    };
    this.#pause ??= setTimeout(resend, ms);
  }

  #flush() {
    if (this.status !== "live" || this.#pause) return;
    for (const move of this.run?.takeUnsent(this.#window) ?? []) this.#connection.send(move);
  }

  #save() {
    if (!this.#seat || this.#heldElsewhere()) return;
    const run = this.isRacing ? this.run : null;
    const { token } = this.#seat;
    this.#seats?.save({ token, tab: this.#tab, race: run?.race ?? null, log: run?.log ?? [] });
  }

  /** @param {ServerMessage | null} message */
  #notify(message) {
    for (const listener of this.#listeners) listener(message);
  }
}
