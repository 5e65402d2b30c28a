// The types of /hanoi-client.js. Keep wire.d.ts, which is served beside this file, beside it.

import type { Board, ClientMessage, Code, ServerMessage, Snapshot } from "./wire.js";

export type * from "./wire.js";

/**
 * Takes a seat in the room that a play link or a personal link leads to.
 * @throws {RoomError} if the server refuses, or has not let it in within 10 s
 */
export function joinRoom(link: string | URL, options?: JoinOptions): Promise<RoomClient>;

/**
 * Follows a room as a spectator, by its watch link or its play link.
 * @throws {RoomError} if the server refuses, or has not let it in within 10 s
 */
export function watchRoom(link: string | URL): Promise<RoomClient>;

export interface JoinOptions {
  /** The name for a new seat. */
  name?: string;
  /** An earlier client's `token`, to take that seat back. It outranks the link's `#seat=`. */
  token?: string | null;
  /** Marks a new seat as a program's. */
  bot?: boolean;
}

/** Why a room could not be entered, or why the visit is over. */
export interface RoomError extends Error {
  /** The server's code, or one of the client's own four. */
  code: Code | "bad_link" | "unreachable" | "left" | "closed";
}

export interface RoomEvents {
  /** A property of the client has changed. */
  change: Event;
  /** The server has sent `detail`, which is a refusal if its `type` is `error`. */
  message: CustomEvent<ServerMessage>;
}

export interface RoomClient extends EventTarget {
  /** The room's snapshot as of the latest `change`, which replaces it. Do not write to it. */
  readonly state: Snapshot;
  /** One's own number in `state.players`, or null for a spectator. */
  readonly player: number | null;
  /** The seat's secret, or null for a spectator. */
  readonly token: string | null;
  /** One's own board, with the moves that are still on their way. Null until a race starts, and from the next countdown. */
  readonly board: Board | null;
  readonly status: "live" | "reconnecting" | "closed";
  /** Why `status` is `closed`, and null until then. */
  readonly ending: RoomError | null;

  /** Moves between stacks, counted from 0. False if that is illegal, or one is not racing. */
  move(from: number, to: number): boolean;
  /** Reverses the latest move that still stands. False if there is none, or one is not racing. */
  undo(): boolean;
  /** Sends a message now, or on reconnecting. False once the client is closed. */
  send(message: ClientMessage): boolean;
  /** Disconnects, and keeps the seat. Send `leave` instead to give it up. */
  close(): void;

  addEventListener<Type extends keyof RoomEvents>(
    type: Type,
    listener: (event: RoomEvents[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
  removeEventListener<Type extends keyof RoomEvents>(
    type: Type,
    listener: (event: RoomEvents[Type]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...parameters: Parameters<EventTarget["removeEventListener"]>): void;
}
