/** Reviews a line in a game that needs search. No DOM. */

/** @import { Board } from "../types/wire.js" */
/** @import { Line } from "./line-of-play.js" */
/** @import { Review } from "./move-quality.js" */
/** @import { Advice } from "./shortest-route.js" */
/** @typedef {Pick<Advice, "route" | "shortest">} Answer */

import { applyMove, isWon } from "../hanoi-engine.js";
import { lostGround, qualityOf } from "./move-quality.js";

/** A word route is reviewed by asking the server about its positions, so there has to be an end. */
export const MOST_QUESTIONS = 60;

/**
 * Reviews a line with as few questions to the solver as it can: every position along a shortest
 * route is answered too.
 * @param {Line} line
 * @param {(board: Board) => Promise<Answer>} solve
 * @returns {Promise<Review>}
 */
export async function reviewBySolving({ positions, route }, solve) {
  /** @type {Map<string, Answer>} */
  const known = new Map();
  let questions = 0;

  /** @param {Board} board */
  async function answerFor(board) {
    if (isWon(board)) return { route: [], shortest: 0 };
    const earlier = known.get(JSON.stringify(board));
    if (earlier || questions++ >= MOST_QUESTIONS) return earlier ?? null;
    const answer = await solve(board);
    known.set(JSON.stringify(board), answer);
    // A detour round a crude word says nothing of how far its positions are from the nearest win.
    if (answer.route.length > answer.shortest) return answer;
    let position = board;
    for (const [made, move] of answer.route.entries()) {
      const rest = { route: answer.route.slice(made), shortest: answer.shortest - made };
      known.set(JSON.stringify(position), rest);
      position = applyMove(position, move);
    }
    return answer;
  }

  /** @type {(Answer | null)[]} */
  const answers = [];
  for (const board of positions) answers.push(await answerFor(board));
  const left = answers.map((answer) => answer?.shortest ?? null);
  const better = route.map((played, index) => {
    const [before, after] = [answers[index], answers[index + 1]];
    if (!before || !after || !lostGround(qualityOf(left, index + 1))) return null;
    // A move that loses ground can still be as good as any that keeps clear of a crude word.
    const [advised] = before.route;
    const wasAsGood = after.route.length < before.route.length || advised.join() === played.join();
    return wasAsGood ? null : advised;
  });
  return { left, better };
}
