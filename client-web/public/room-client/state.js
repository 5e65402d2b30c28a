/** @import { MatchView, PlayerView, Results, ServerMessage, Snapshot } from "../types/wire.js" */
import { applyMove } from "../hanoi-engine.js";

/**
 * A snapshot, kept up to date. `zeroAt` is when the race's clock reads 0, on this device's
 * monotonic clock, so a wrong time of day changes nothing. `nextRoundAt` is when a match's break
 * runs out, on the same clock.
 * @typedef {Snapshot & { zeroAt: number, nextRoundAt: number | null }} Room
 */

const OUTSIDE_RACE = {
  status: null,
  moves: 0,
  ms: 0,
  hinted: false,
  board: null,
  stars: 0,
  wait_ms: 0,
};

/** @param {Snapshot} snapshot @param {number} now @returns {Room} */
export function fromSnapshot(snapshot, now) {
  const { race } = snapshot;
  const room = { ...snapshot, ...breakOf(snapshot.next_round_in_ms, now) };
  if (!race) return { ...room, zeroAt: now };
  return { ...room, zeroAt: "ms" in race ? now - race.ms : now + race.starts_in_ms };
}

/** The room as the server would give it now. @param {Room} room @param {number} now @returns {Snapshot} */
export function toSnapshot(room, now) {
  const { zeroAt, nextRoundAt, departed, race, ...rest } = room;
  const until = (/** @type {number} */ moment) => Math.max(0, Math.round(moment - now));
  const ms = Math.floor(clockMs(room, now));
  return {
    ...rest,
    ...(departed?.length && { departed }),
    race: race && ("ms" in race ? { ...race, ms } : { ...race, starts_in_ms: until(zeroAt) }),
    next_round_in_ms: nextRoundAt === null ? null : until(nextRoundAt),
  };
}

/** @param {number | null} ms until the next round @param {number} now */
function breakOf(ms, now) {
  return { next_round_in_ms: ms, nextRoundAt: typeof ms === "number" ? now + ms : null };
}

/** The race once it has a board. @param {Room} room */
export function startedRace({ race }) {
  return race && "board" in race ? race : null;
}

/** @param {Room} room @param {number | null} id */
export function playerOf(room, id) {
  return room.players.find(({ player }) => player === id) ?? null;
}

/** All who are in the race, with any finisher who has left it. @param {Room} room */
export function racersOf({ players, departed = [] }) {
  return [...players.filter(({ status }) => status), ...departed];
}

/** The race's clock. @param {Room} room @param {number} now */
export function clockMs(room, now) {
  if (room.phase === "results") return startedRace(room)?.ms ?? 0;
  return Math.max(0, Math.min(now - room.zeroAt, endMs(room)));
}

/** When the last call ends, or 0. One that is withdrawn is set to the time limit.
 * @param {Room} room */
export function lastCallOf(room) {
  return endMs(room) < room.settings.time_limit_ms ? endMs(room) : 0;
}

/** What the race's clock reads when time runs out. @param {Room} room */
export function endMs(room) {
  return startedRace(room)?.last_call ?? room.settings.time_limit_ms;
}

/**
 * The room after an event. Players whom it does not touch keep their identity, which lets views
 * skip them. Throws on a move that does not follow from the state.
 * @param {Room} room @param {ServerMessage} event @param {number} now
 * @param {number | null} [me] the only one whose board a covered race shows @returns {Room}
 */
export function advance(room, event, now, me = null) {
  switch (event.type) {
    case "presence": {
      const { type, ...presence } = event;
      if (playerOf(room, event.player)) return change(room, event.player, presence);
      const seat = { ...OUTSIDE_RACE, ...presence, score: { wins: 0, stars: 0 } };
      return { ...room, players: [...room.players, seat].sort((a, b) => a.player - b.player) };
    }
    case "left": {
      const gone = playerOf(room, event.player);
      const players = room.players.filter((player) => player !== gone);
      const keepsPlace =
        room.phase === "racing" && gone?.status === "finished" && !gone.disqualified;
      if (!keepsPlace) return { ...room, players };
      const seatless = { connected: false, ready: false, out: false, score: { wins: 0, stars: 0 } };
      const departed = [...(room.departed ?? []), { ...gone, ...seatless }];
      return { ...room, players, departed: departed.sort((a, b) => a.player - b.player) };
    }
    case "room": {
      const { host, settings, spectators, next_puzzle } = event;
      return { ...room, host, settings, spectators, next_puzzle };
    }
    case "saving":
      return { ...room, saving_delayed: event.delayed };
    case "countdown": {
      const { race, starts_in_ms, racers, waits, match } = event;
      const players = room.players.map(({ disqualified, ...player }) => ({
        ...player,
        ...OUTSIDE_RACE,
        ready: false,
        status: racers.includes(player.player) ? /** @type {const} */ ("racing") : null,
        wait_ms: waits?.find((wait) => wait.player === player.player)?.ms ?? 0,
      }));
      return {
        ...room,
        ...breakOf(null, now),
        phase: "countdown",
        race: { race, starts_in_ms },
        players,
        match,
        zeroAt: now + starts_in_ms,
      };
    }
    case "started": {
      const { type, next_puzzle, ...begun } = event;
      const players = room.players.map((p) =>
        p.status && (p.player === me || !room.settings.covered) ? { ...p, board: begun.board } : p,
      );
      const race = { ...begun, ms: 0, last_call: null };
      return { ...room, phase: "racing", race, players, next_puzzle, zeroAt: now };
    }
    case "moved": {
      const mover = playerOf(room, event.player);
      if (mover && event.n <= mover.moves) return room;
      if (!mover?.board || event.n !== mover.moves + 1) throw new Error("A move went missing.");
      const board = applyMove(mover.board, [event.from, event.to]);
      return change(room, event.player, { board, moves: event.n, ms: event.ms });
    }
    case "progress":
      return change(room, event.player, { moves: event.n, ms: event.ms });
    case "disqualified": {
      const departed = room.departed?.filter(({ player }) => player !== event.player);
      return { ...change(room, event.player, { disqualified: true, stars: 0 }), departed };
    }
    case "renamed":
      return renamed(room, event.player, event.name);
    case "hinted":
      return change(room, event.player, { hinted: true });
    case "finished": {
      const { moves, ms, stars } = event;
      return change(room, event.player, { status: "finished", moves, ms, stars });
    }
    case "resigned":
      return change(room, event.player, { status: "resigned" });
    case "last_call": {
      const race = startedRace(room);
      return { ...room, race: race && { ...race, last_call: event.ms } };
    }
    case "next_round":
      return { ...room, ...breakOf(event.starts_in_ms, now) };
    case "match": {
      const { type, ...match } = event;
      return { ...room, ...breakOf(null, now), match };
    }
    case "results": {
      const { type, ...results } = event;
      const race = startedRace(room);
      return {
        ...room,
        phase: "results",
        departed: undefined,
        race: race && { ...race, ms: results.ms },
        players: room.players.map((p) => withStanding(withScore(p, results, 1), results)),
        history: [results, ...room.history].slice(0, 5),
        match: results.match,
      };
    }
    case "amended": {
      const { results } = event;
      const [old, ...earlier] = room.history;
      const isShown = room.phase === "results";
      const players = room.players.map((player) => {
        const rescored = withScore(withScore(player, old, -1), results, 1);
        return isShown ? withStanding(rescored, results) : rescored;
      });
      const match = isShown ? results.match : room.match;
      return { ...room, players, history: [results, ...earlier], match };
    }
    default:
      return room;
  }
}

/** @param {Room} room @param {number} id @param {Partial<PlayerView>} fields */
function change(room, id, fields) {
  return { ...room, players: room.players.map((p) => (p.player === id ? { ...p, ...fields } : p)) };
}

/** @param {PlayerView} player @param {Results} results @returns {PlayerView} */
function withStanding(player, { standings, boards }) {
  const standing = standings.find((row) => row.player === player.player);
  if (!standing) return player;
  const { status, disqualified } = standing;
  const board = boards?.find((last) => last.player === player.player)?.board ?? player.board;
  return { ...player, status, board, ...(disqualified && { disqualified, stars: 0 }) };
}

/** @param {PlayerView} player @param {Results} results @param {1 | -1} sign @returns {PlayerView} */
function withScore(player, { standings }, sign) {
  const standing = standings.find((row) => row.player === player.player);
  if (!standing || player.ghost) return player;
  const { status, rank, stars, disqualified } = standing;
  const won = sign * Number(status === "finished" && rank === 1 && !disqualified);
  const alone = (player.score.alone ?? 0) + (standings.length === 1 ? won : 0);
  const score = { wins: player.score.wins + won, stars: player.score.stars + sign * stars };
  return { ...player, score: alone ? { ...score, alone } : score };
}

/** @param {Room} room @param {number} id @param {string} name @returns {Room} */
function renamed(room, id, name) {
  /** @template {{ player: number }} Row @param {Row[]} rows */
  const among = (rows) => rows.map((row) => (row.player === id ? { ...row, name } : row));
  /** @param {MatchView | null} match */
  const inMatch = (match) => match && { ...match, table: among(match.table) };
  const history = room.history.map((results) => ({
    ...results,
    standings: among(results.standings),
    match: inMatch(results.match),
    ...(results.away && { away: among(results.away) }),
  }));
  const departed = room.departed && among(room.departed);
  return { ...room, players: among(room.players), departed, history, match: inMatch(room.match) };
}
