// Players on bare sockets, to fill a room without a browser each.
import { once } from "node:events";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import { applyMove } from "../../../client-web/public/hanoi-engine.js";

/** The server dates a move earlier by its socket's lag, up to this much. */
const MAX_LAG_CREDIT_MS = 300;

export function createRoom(server, settings = {}) {
  const puzzle = settings.challenge || settings.match ? {} : { puzzle: "hanoi-3" };
  return server.post("api/rooms", { ...puzzle, countdown_ms: 0, ...settings });
}

/** Takes a new seat, or that of `token`. Unless `bot` is set, the server takes it for a person. */
export async function seatBot(server, room, name, { bot = false, token } = {}) {
  const socket = new WebSocket(`${server.url.replace(/^http/, "ws")}ws/${room.room ?? room}`);
  const unread = [];
  let onArrival = () => {};
  let board = null;
  let n = 0;
  socket.on("message", (data) => {
    if (data.includes('"type":"moved"')) return;
    const message = JSON.parse(data);
    if (message.type === "countdown") [board, n] = [null, 0];
    if (message.type === "started") board = message.board;
    unread.push(message);
    onArrival();
  });
  socket.on("close", () => onArrival());
  await once(socket, "open");
  // A test may kill the server; whoever awaits a message then hears of it from `until`.
  socket.on("error", () => {});

  async function until(find) {
    for (;;) {
      const found = find();
      if (found) return found;
      const refusal = unread.find(({ type }) => type === "error");
      if (refusal) throw new Error(`${name} was refused: ${refusal.message}`);
      if (socket.readyState !== WebSocket.OPEN) throw new Error(`${name}'s socket closed`);
      await new Promise((resolve) => {
        onArrival = resolve;
      });
    }
  }

  async function raceClock() {
    const { phase, race } = await server.get(`api/rooms/${room.room ?? room}`);
    return phase === "racing" ? race.ms : Number.POSITIVE_INFINITY;
  }

  const seat = {
    send: (message) => socket.send(JSON.stringify(message)),
    /** The earliest unread message of a type, other than `moved`. */
    next: (type) =>
      until(() => {
        const index = unread.findIndex((message) => message.type === type);
        return index >= 0 && unread.splice(index, 1)[0];
      }),
    /** A shortest route from here, once the race has started. */
    async route() {
      return (await server.post("api/solve", { board: await until(() => board) })).route;
    },
    async play(route) {
      await until(() => board);
      for (const [from, to] of route) {
        board = applyMove(board, [from, to]);
        seat.send({ type: "move", n: ++n, from, to });
      }
    },
    finish: async () => seat.play(await seat.route()),
    /** Returns once the server has all that was sent, and no later move can be timed as early. */
    async keepLead() {
      seat.send({ type: "ping" });
      await seat.next("pong");
      const safe = (await raceClock()) + MAX_LAG_CREDIT_MS + 1;
      await expect.poll(raceClock, { intervals: [50] }).toBeGreaterThanOrEqual(safe);
    },
    close: () => socket.terminate(),
  };
  seat.send({ type: "join", name, bot, token });
  seat.player = (await seat.next("welcome")).player;
  return seat;
}

/** Seats them in order, so that their numbers are known. */
export async function seatBots(server, room, names) {
  const bots = [];
  for (const name of names) bots.push(await seatBot(server, room, name));
  return bots;
}

/** Has them finish the race, each in a time behind the one before. */
export async function finishInTurn(...bots) {
  for (const bot of bots) {
    await bot.finish();
    await bot.keepLead();
  }
}

/** An ended race. `runs` gives each name a route, "shortest" or "resign"; they finish in order. */
export async function playedRace(server, settings, runs) {
  const room = await createRoom(server, settings);
  const bots = await seatBots(server, room, Object.keys(runs));
  bots[0].send({ type: "start" });
  for (const [i, run] of Object.values(runs).entries()) {
    const bot = bots[i];
    await bot.next("started");
    if (run !== "resign") await (run === "shortest" ? bot.finish() : bot.play(run));
    if (run === "resign" || (run !== "shortest" && (await bot.route()).length > 0)) {
      bot.send({ type: "resign" });
    }
    await bot.keepLead();
  }
  const results = await bots[0].next("results");
  for (const bot of bots) bot.close();
  return { room, results };
}
