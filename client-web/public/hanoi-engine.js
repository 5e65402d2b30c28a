// The browser's port of the engine, so that a move shows before the server has judged it.
// Golden keys, read by both test suites, hold it to the Rust original.

/** @import { Board, Game, Move, Ranking, Tier } from "./types/wire.js" */
import { deal, EDITION, HEIGHT, isWordWin, moveTile } from "./hanoi-words.js";

/** @typedef {{ next(): number, pick(count: number): number }} Random */
/** @typedef {{ key: string, game: "hanoi", disks: number, seed: string | null }} HanoiKey */
/** @typedef {{ key: string, game: "words", tier: Tier, edition: number, seed: string }} WordsKey */
/** @typedef {{ key: string, game: Game, board: Board, route: Move[], par: number }} Puzzle */
/** @typedef {{ moves: number, ms: number, hinted: boolean }} Finish */

const KEY = /^(?:hanoi-([3-8])|words-(easy|medium|hard|expert)-e([1-9]\d*))(?::([\w.-]{1,64}))?$/;
const GOAL = 2;

/**
 * The numbers that a text gives: FNV-1a into Mulberry32.
 * @param {string} text
 * @returns {Random}
 */
export function seeded(text) {
  let state = 0x811c9dc5;
  for (let unit = 0; unit < text.length; unit++) {
    state = Math.imul(state ^ text.charCodeAt(unit), 0x01000193);
  }
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return (bits ^ (bits >>> 14)) >>> 0;
  };
  return { next, pick: (count) => Math.floor((next() * count) / 2 ** 32) };
}

/**
 * The parts of a puzzle key, or null if the text is not exactly one.
 * @param {string} key
 * @returns {HanoiKey | WordsKey | null}
 */
export function parseKey(key) {
  const [, disks, tier, edition, seed] = KEY.exec(key) ?? [];
  if (disks) return { key, game: "hanoi", disks: Number(disks), seed: seed ?? null };
  if (!seed || Number(edition) > EDITION) return null;
  return { key, game: "words", tier: /** @type {Tier} */ (tier), edition: Number(edition), seed };
}

/**
 * The board that a key names, with par and par's route.
 * @param {string} key
 * @returns {Puzzle}
 */
export function puzzle(key) {
  const parts = parseKey(key);
  if (!parts)
    throw new Error("A puzzle key looks like hanoi-5, hanoi-5:SEED or words-medium-e1:SEED.");
  const random = seeded(key);
  const { board, route } =
    parts.game === "words" ? deal(parts.tier, parts.edition, random) : tower(parts, random);
  return { key, game: parts.game, board, route, par: route.length };
}

/**
 * @param {HanoiKey} key
 * @param {Random} random
 */
function tower({ disks, seed }, random) {
  /** @type {number[][]} */
  const pegs = [[], [], []];
  for (let disk = disks; disk > 0; disk--) {
    pegs[seed === null ? 0 : random.pick(disk === disks ? 2 : 3)].unshift(disk);
  }
  /** @type {Board} */
  const board = { game: "hanoi", pegs };
  return { board, route: solve(board) ?? [] };
}

/**
 * The pieces of each stack, top first: disk sizes or letters.
 * @param {Board} board
 * @returns {(number[] | string[])[]}
 */
export function stacks(board) {
  return board.game === "hanoi" ? board.pegs : board.tubes.map((tube) => [...tube]);
}

/**
 * The most pieces that one stack can hold.
 * @param {Board} board
 */
export function capacity(board) {
  return board.game === "hanoi" ? board.pegs.flat().length : HEIGHT;
}

/**
 * "peg A" or "tube 1".
 * @param {Board} board
 * @param {number} index
 */
export function stackName(board, index) {
  return `${stackNoun(board)} ${stackLabel(board, index)}`;
}

/** @param {Board} board */
function stackNoun(board) {
  return board.game === "hanoi" ? "peg" : "tube";
}

/**
 * @param {Board} board
 * @param {number} index
 */
function stackLabel(board, index) {
  return board.game === "hanoi" && index < 26 ? String.fromCharCode(65 + index) : String(index + 1);
}

/**
 * Why a move is illegal, in a sentence, or null if it is legal.
 * @param {Board} board
 * @param {Move} move
 * @returns {string | null}
 */
export function refusal(board, [from, to]) {
  const all = board.game === "hanoi" ? board.pegs : board.tubes;
  if (![from, to].every((index) => Number.isInteger(index) && index in all)) {
    return board.game === "hanoi"
      ? "There is no such peg: people count the pegs A to C or 1 to 3, and JSON counts them 0 to 2."
      : "There is no such tube: people count the tubes 1 to 5, and JSON counts them 0 to 4.";
  }
  if (from === to) return `A move must go to another ${stackNoun(board)}.`;
  if (all[from].length === 0) return `There is nothing to take from ${stackName(board, from)}.`;
  if (board.game === "words") return all[to].length === HEIGHT ? `Tube ${to + 1} is full.` : null;
  const [disk] = board.pegs[from];
  const [onto = Infinity] = board.pegs[to];
  return onto < disk ? `Disk ${disk} cannot go on the smaller disk ${onto}.` : null;
}

/**
 * The board after a move. Throws the refusal of an illegal one.
 * @param {Board} board
 * @param {Move} move
 * @returns {Board}
 */
export function applyMove(board, move) {
  const reason = refusal(board, move);
  if (reason) throw new Error(reason);
  if (board.game === "words") return moveTile(board, move);
  const pegs = board.pegs.map((peg) => [...peg]);
  pegs[move[1]].unshift(...pegs[move[0]].splice(0, 1));
  return { game: "hanoi", pegs };
}

/** @param {Board} board */
export function isWon(board) {
  return board.game === "hanoi" ? movesLeft(board) === 0 : isWordWin(board);
}

/**
 * Every position of a route, the start first. Throws at an illegal move, with its `step` counted from 1.
 * @param {Board} start
 * @param {readonly Move[]} route
 * @returns {Board[]}
 */
export function replay(start, route) {
  const positions = [start];
  for (const move of route) {
    const step = positions.length;
    const board = positions[step - 1];
    const reason = refusal(board, move);
    if (reason) {
      const notation = move.map((index) => stackLabel(board, index)).join("→");
      throw Object.assign(new Error(`Step ${step} (${notation}) is illegal. ${reason}`), { step });
    }
    positions.push(applyMove(board, move));
  }
  return positions;
}

/**
 * Whether a route is legal and ends on a win.
 * @param {Board} start
 * @param {readonly Move[]} route
 */
export function solves(start, route) {
  try {
    return isWon(route.reduce(applyMove, start));
  } catch {
    return false;
  }
}

/**
 * The move that takes back the latest one not yet taken back, if there is one.
 * @param {readonly { from: number, to: number, undo?: boolean }[]} log
 * @returns {Move | null}
 */
export function undoMove(log) {
  let takenBack = 0;
  for (let index = log.length - 1; index >= 0; index--) {
    const { from, to, undo } = log[index];
    takenBack += undo ? 1 : -1;
    if (takenBack < 0) return [to, from];
  }
  return null;
}

/**
 * The first move of each disk that must move before any bigger one, biggest first.
 * To clear the way for one, all smaller disks gather on the third peg.
 * @param {number[][]} pegs
 */
function errands(pegs) {
  /** @type {{ disk: number, move: Move }[]} */
  const found = [];
  let target = GOAL;
  for (let disk = pegs.flat().length; disk > 0; disk--) {
    const from = pegs.findIndex((peg) => peg.includes(disk));
    if (from === target) continue;
    found.push({ disk, move: [from, target] });
    target = 3 - from - target;
  }
  return found;
}

/**
 * The length of a tower's shortest finish. Null for a word board, which takes the server's solver.
 * @param {Board} board
 */
export function movesLeft(board) {
  if (board.game !== "hanoi") return null;
  return errands(board.pegs).reduce((moves, { disk }) => moves + 2 ** (disk - 1), 0);
}

/**
 * The first move of a tower's shortest finish. Null once it is won, and for a word board.
 * @param {Board} board
 */
export function hint(board) {
  return board.game === "hanoi" ? (errands(board.pegs).pop()?.move ?? null) : null;
}

/**
 * A tower's shortest finish. Null for a word board.
 * @param {Board} start
 */
export function solve(start) {
  if (start.game !== "hanoi") return null;
  /** @type {Move[]} */
  const route = [];
  /** @type {Board} */
  let board = start;
  for (let move = hint(board); move; move = hint(board)) {
    route.push(move);
    board = applyMove(board, move);
  }
  return route;
}

/**
 * The stars of a finish. A word board whose `shortest` is not known gives two at most.
 * @param {{ game: Game, moves: number, par: number, shortest?: number | null, hinted?: boolean }} finish
 * @returns {1 | 2 | 3}
 */
export function stars({ game, moves, par, shortest, hinted }) {
  const hanoi = game === "hanoi";
  if (!hinted && moves <= par && (hanoi || 2 * moves <= 3 * (shortest ?? 0))) return 3;
  return (hanoi ? 2 * moves <= 3 * par : moves <= par) ? 2 : 1;
}

/**
 * The rank of each racer, in the order given. Unhinted finishers come first, then hinted ones,
 * then those who did not finish (null). Equal scores share a rank.
 * @param {Ranking} ranking
 * @param {readonly (Finish | null)[]} racers
 */
export function ranks(ranking, racers) {
  /** @type {(a: Finish | null, b: Finish | null) => number} */
  const compare = (a, b) => {
    if (!a || !b) return Number(!a) - Number(!b);
    const [moves, ms] = [a.moves - b.moves, a.ms - b.ms];
    return (
      Number(a.hinted) - Number(b.hinted) || (ranking === "fewest" ? moves || ms : ms || moves)
    );
  };
  return racers.map((racer) => 1 + racers.filter((other) => compare(other, racer) < 0).length);
}
