/** @import { ClientMessage, ServerMessage } from "../types/wire.js" */
/** @import { RoomError } from "../types/hanoi-client.js" */
/** @import { Line } from "./connection.js" */
/** @import { Seat, SeatStore } from "./seat.js" */
/** @import { Room } from "./state.js" */
import { isWon } from "../hanoi-engine.js";
import { Connection, PROBE } from "./connection.js";
import { Pace, Run } from "./own-run.js";
import { breakOf, greeting, msSinceSeen, newSeat, SeatHolder, wasReady } from "./seat.js";
import { advance, clockMs, endMs, fromSnapshot, playerOf, startedRace } from "./state.js";

/** @typedef {Pick<RoomError, "code" | "message">} Ending */

const PASSING_REFUSALS = ["busy", "rate_limited", "timed_out"];
const SEEN_EVERY_MS = 5000;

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
  #holder;
  #pace = new Pace(() => {
    this.run?.rewind();
    this.#flush();
  });
  /** @type {((message: ServerMessage | null) => void)[]} */
  #listeners = [];

  /** @param {Line} line @param {SeatStore} [seats] */
  constructor(line, seats) {
    this.#holder = new SeatHolder(seats);
    this.#connection = new Connection(line, {
      onOpen: () => this.#greet(),
      onMessage: (message) => this.#receive(message),
      onDrop: () => {
        this.status = "reconnecting";
        this.#notify(null);
      },
    });
  }

  /** Null for a spectator. */
  get seat() {
    return this.#holder.seat;
  }

  set seat(seat) {
    this.#holder.seat = seat;
  }

  /** One's own seat as the server has it. */
  get player() {
    return this.room && playerOf(this.room, this.me);
  }

  get isHost() {
    return this.me !== null && this.room?.host === this.me;
  }

  get isHeldByAnotherTab() {
    return this.#holder.isHeldByAnotherTab;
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
    this.#begin();
  }

  /** Takes a new seat, and only one however often a welcome is lost, or however many tabs ask.
   * @param {string} name */
  join(name) {
    this.resume(this.#holder.stored ?? newSeat(name));
  }

  /** Takes back a seat, from another tab if need be. False if there is none. */
  resume(seat = this.#holder.stored ?? this.seat) {
    if (!seat) return false;
    this.#holder.take(seat);
    this.#begin();
    return true;
  }

  /** @param {Partial<Seat>} [news] */
  remember(news) {
    this.#holder.remember(news);
  }

  /** @param {Ending} ending */
  end(ending) {
    this.#connection.stop();
    this.#pace.reset();
    this.status = "idle";
    this.ending = ending;
    this.#notify(null);
  }

  wake() {
    this.#connection.wake();
  }

  /** Fetches the state, and the race's clock, afresh. Until then, the time asleep is added to it. */
  resync(asleepMs = 0) {
    if (this.room) this.room = { ...this.room, zeroAt: this.room.zeroAt - asleepMs };
    if (this.status === "live") this.#connection.drop();
  }

  /** Unlike a move, a command is not kept for later: false if it was not sent.
   * @param {ClientMessage} message */
  command(message) {
    if (this.status !== "live") return false;
    this.#connection.send(message);
    // These are noted as they leave, since the socket may die before the answer comes.
    if (message.type === "ready") this.#noteReady(message.ready);
    // A seat that was given up must not be taken for one that the host removed.
    if (message.type === "leave") this.remember({ seenAt: undefined });
    if (message.type === "hint" && this.run) {
      this.run.wantsHint = true;
      this.run.wantsMove = !!this.player?.hinted;
      this.#save();
    }
    return true;
  }

  /** @param {number} from @param {number} to */
  move(from, to) {
    return this.#play((run, at) => run.play({ from, to, at }));
  }

  undo() {
    return this.#play((run, at) => run.undo(at));
  }

  /** @param {(run: Run, at: number) => boolean} action */
  #play(action) {
    const { room, run } = this;
    if (!this.mayMove || !room || !run) return false;
    const ms = Math.floor(clockMs(room, performance.now()));
    if (!action(run, ms)) return false;
    this.#flush();
    if (isWon(run.board)) this.remember({ solved: { race: run.race, moves: run.log.length, ms } });
    this.#save();
    this.#notify(null);
    return true;
  }

  #begin() {
    this.room = this.me = this.run = this.ending = null;
    this.status = "connecting";
    this.#connection.start();
    this.#notify(null);
  }

  #greet() {
    // A tab that slept through being replaced must not snatch the seat back by itself.
    if (this.isHeldByAnotherTab) this.end({ code: "replaced", message: "" });
    else this.#connection.send(greeting(this.seat));
  }

  /** @param {ServerMessage} message */
  #receive(message) {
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
    if (message.type !== "pong" || message.t !== PROBE) this.#notify(message);
  }

  /** @param {Extract<ServerMessage, { type: "welcome" }>} welcome */
  #welcomed({ player, token, log, room }) {
    this.room = fromSnapshot(room, performance.now());
    this.me = player;
    this.status = "live";
    this.obstacle = "";
    this.#pace.reset();
    const race = startedRace(this.room);
    const { seat, player: own } = this;
    const kept = this.isRacing && seat?.race === race?.race ? seat : null;
    this.run = race && own?.status ? new Run(race.race, race.board, log, kept?.log) : null;
    if (this.run) {
      this.run.wantsHint = !!kept?.wantsHint;
      this.run.wantsMove = !!kept?.wantsMove;
      this.run.missedHint = !!own?.hinted;
    }
    if (token) this.remember({ token, askedAs: undefined });
    if (wasReady(seat, room) && !own?.out) this.command({ type: "ready", ready: true });
    else this.#noteReady(own?.ready);
    this.#save();
    this.#flush();
  }

  /** Keeps one's own run and seat in step with an event. @param {ServerMessage} event */
  #follow(event) {
    const { run, seat } = this;
    const own = "player" in event && event.player === this.me;
    if (event.type === "countdown") this.run = null;
    else if (event.type === "started") {
      this.run = this.isRacing ? new Run(event.race, event.board) : null;
    } else if (event.type === "moved" && own) {
      run?.acknowledge(event.n);
      this.#flush();
    } else if (event.type === "hint" && run) {
      run.takeHint(event);
      this.#flush();
    } else if (run?.pending && !this.isRacing) run.dropFrom(1);
    if (own && event.type === "presence") this.#noteReady(event.ready);
    if (own && event.type === "finished") this.remember({ solved: undefined });
    const isNews = event.type === "results" || event.type === "room";
    if (seat && (isNews || msSinceSeen(seat) > SEEN_EVERY_MS)) this.#save();
  }

  /** @param {boolean} [ready] */
  #noteReady(ready) {
    this.remember({ readyAt: ready && this.room ? breakOf(this.room) : undefined });
  }

  /** @param {Extract<ServerMessage, { type: "error" }>} refusal */
  #refused(refusal) {
    const { code, n, message } = refusal;
    const waitMs = refusal.retry_after_ms ?? 0;
    if (this.status !== "live" && PASSING_REFUSALS.includes(code)) {
      this.obstacle = message;
      this.#connection.drop(waitMs);
    } else if (this.status !== "live" || code === "kicked" || code === "replaced") {
      // Whoever has the seat now speaks for it.
      if (code === "replaced") this.#noteReady(false);
      else this.#holder.forgetIfNeverGranted();
      this.end(refusal);
    } else if (code === "rate_limited" && this.run?.pending) {
      this.#pace.slowDown(waitMs);
    } else if (code === "not_racing" && this.#movedEarly()) {
      this.#pace.waitForLateStart();
    } else if (code === "out_of_order") {
      if (!this.#pace.isPaused) this.resync();
    } else {
      if (n && code !== "not_racing") this.run?.dropFrom(n);
      this.#save();
      this.#notify(refusal);
    }
  }

  /** Our clock can be ahead of the server's, which then takes a late start to be still running. */
  #movedEarly() {
    const { player, run } = this;
    return this.isRacing && !!player?.wait_ms && player.moves === 0 && !!run?.pending;
  }

  #flush() {
    const { run } = this;
    if (this.status !== "live" || this.#pace.isPaused || !run) return;
    for (const move of run.takeUnsent(this.#pace.window)) this.#connection.send(move);
    // Only the first hint costs anything, so one that was paid for and not seen is fetched again.
    if (run.missedHint && !run.pending) {
      run.missedHint = false;
      if (run.wantsHint && this.mayMove) this.#connection.send({ type: "hint" });
    }
  }

  #save() {
    const run = this.isRacing ? this.run : null;
    this.remember({
      player: this.me,
      host: this.isHost,
      race: run?.race ?? null,
      log: run?.log ?? [],
      wantsHint: run?.wantsHint,
      wantsMove: run?.wantsMove,
      ...(this.status === "live" && { seenAt: Date.now() }),
    });
  }

  /** @param {ServerMessage | null} message */
  #notify(message) {
    for (const listener of this.#listeners) listener(message);
  }
}
