import assert from "node:assert/strict";
import { test } from "node:test";
import * as lines from "../../client-web/public/analysis/line-of-play.js";
import {
  accuracy,
  nextSlip,
  reviewByEngine,
  tally,
} from "../../client-web/public/analysis/move-quality.js";
import {
  MOST_QUESTIONS,
  reviewBySolving,
} from "../../client-web/public/analysis/review-by-solving.js";
import { findAdvice } from "../../client-web/public/analysis/shortest-route.js";
import { rankGhosts, target } from "../../client-web/public/challenge/wording.js";
import * as engine from "../../client-web/public/hanoi-engine.js";
import { plainText } from "../../client-web/public/lib/format.js";
import { withRetries } from "../../client-web/public/lib/retry.js";
import { ReviewQueue } from "../../client-web/public/replays/review-queue.js";
import * as claims from "../../client-web/public/verify/claimed-route.js";

const tower = engine.puzzle("hanoi-3");
const moves = (text) => text.split(" ").map((move) => [...move].map((peg) => "ABC".indexOf(peg)));

function reviewed(text) {
  const line = lines.lineOf(tower.board, moves(text));
  return { ...line, review: reviewByEngine(line.positions) };
}

function randomWalk(board, length, random) {
  const all = moves("AB AC BA BC CA CB");
  const route = [];
  for (let at = board; route.length < length && !engine.isWon(at); ) {
    const legal = all.filter((move) => !engine.refusal(at, move));
    route.push(legal[random.pick(legal.length)]);
    at = engine.applyMove(at, route.at(-1));
  }
  return lines.lineOf(board, route);
}

test("a move is best, wasted or backward by what it does to the distance", () => {
  const { review } = reviewed("AB BC CA");
  assert.deepEqual(review.left, [7, 7, 6, 7]);
  assert.deepEqual(review.better, [[0, 2], null, [0, 1]]);
  assert.deepEqual(tally(review), { best: 1, wasted: 1, backward: 1, unknown: 0 });
});

test("the next mistake goes round to the first, and a flawless run has none", () => {
  const { review } = reviewed("AB BC CA");
  const found = [0, 1, 2, 3].map((n) => nextSlip(review, n));
  assert.deepEqual(found, [1, 3, 3, 1]);
  assert.equal(nextSlip(reviewed("AC AB").review, 0), null);
});

test("accuracy leaves out unjudged moves, and is 100 only when flawless", () => {
  assert.equal(accuracy({ left: [3, 2, null, 1, 1] }), 50);
  assert.equal(accuracy({ left: [3, null] }), null);
  const nearlyFlawless = [255, ...Array.from({ length: 256 }, (_, made) => 255 - made)];
  assert.equal(accuracy({ left: nearlyFlawless }), 99);
});

test("a mistake's comment names the better move and draws both", () => {
  const { title, detail, ...drawn } = lines.commentOn(reviewed("AB BC"), 0);
  assert.equal(plainText(title), "Move 1: disk 1 from A to B");
  assert.equal(plainText(detail), "Wasted: still 7 to go. Better was disk 1 from A to C.");
  assert.deepEqual(drawn, {
    kind: "wasted",
    arrows: [
      { move: [0, 1], tone: "bad" },
      { move: [0, 2], tone: "good" },
    ],
  });
});

test("a move beside an unknown distance is not judged", () => {
  const line = { ...reviewed("AB BC"), review: { left: [7, null, 6], better: [null, null] } };
  for (const step of [0, 1]) assert.equal(lines.commentOn(line, step).kind, "unknown");
});

test("the end of an unfinished line says how far the win was", () => {
  assert.equal(lines.commentOn(reviewed("AC AB"), 2).detail, "The win was 5 moves away.");
});

test("a better line keeps the moves before it, and is judged as if played", () => {
  const line = reviewed("AB BC CA");
  const better = lines.branch(line, 2, engine.solve(line.positions[2]));
  assert.equal(lines.routeText(better), "A→B B→C A→B C→B A→C B→A B→C A→C");
  assert.deepEqual(better.review, reviewByEngine(better.positions));
});

test("only a won word board has final words", () => {
  const board = { game: "words", tubes: ["OZY", "C", "JOBS", "", "FITS"], edition: 1 };
  assert.deepEqual(lines.finalWords(lines.lineOf(board, [])), []);
  assert.deepEqual(lines.finalWords(lines.lineOf(board, [[1, 0]])), ["COZY", "JOBS", "FITS"]);
});

test("a claim is played up to its first illegal move", () => {
  const line = claims.playClaim(tower.board, moves("AC AC AB"));
  assert.equal(claims.outcomeOf(line), "illegal");
  assert.deepEqual([line.route, line.illegal.move], [[[0, 2]], [0, 2]]);
  assert.match(line.illegal.reason, /smaller/);
  assert.equal(claims.outcomeOf(claims.playClaim(tower.board, tower.route)), "solved");
  assert.equal(claims.outcomeOf(claims.playClaim(tower.board, moves("AC"))), "unsolved");
});

test("reviewing by solving agrees with the engine on random walks", async () => {
  const random = engine.seeded("review");
  for (let round = 0; round < 50; round++) {
    const line = randomWalk(engine.puzzle(`hanoi-4:${round}`).board, 30, random);
    const review = await reviewBySolving(line, findAdvice);
    assert.deepEqual(review, reviewByEngine(line.positions));
  }
});

test("a line that follows the solver's answer costs one question", async (t) => {
  const solve = t.mock.fn(findAdvice);
  await reviewBySolving(lines.lineOf(tower.board, tower.route), solve);
  assert.equal(solve.mock.callCount(), 1);
});

/** A solver that recommends `route` from the start, as if shorter ones spelled something crude. */
function withDetour(route) {
  return async (board) => ({
    ...(await findAdvice(board)),
    ...(board === tower.board && { route }),
  });
}

test("a detour round a crude word changes no distance, and answers no other position", async () => {
  const detour = [...moves("AB BC"), ...tower.route.slice(1)];
  const { left } = await reviewBySolving(lines.lineOf(tower.board, detour), withDetour(detour));
  assert.deepEqual(left, [7, 7, 6, 5, 4, 3, 2, 1, 0]);
});

test("a move that was as good as the detour's is given no better one", async () => {
  for (const [played, detour, better] of [
    ["AB", "AB BC", null],
    ["AB", "AC CB BC", null],
    ["AB", "AC", [0, 2]],
  ]) {
    const route = [...moves(detour), ...tower.route.slice(1)];
    const review = await reviewBySolving(
      lines.lineOf(tower.board, moves(played)),
      withDetour(route),
    );
    assert.deepEqual(review, { left: [7, 7], better: [better] }, detour);
  }
});

test("a better line that is a detour keeps the true distance, and is not called best", () => {
  const detour = [...moves("AC CB BC"), ...tower.route.slice(1)];
  const { review } = lines.branch(reviewed("AB"), 0, detour);
  assert.deepEqual(review.left, [7, ...Array(8).fill(null), 0]);
});

test("a very long line stops asking, and leaves the rest unjudged", async (t) => {
  const { board, route } = engine.puzzle("hanoi-8");
  const toTheWrongPeg = route.map((move) => move.map((peg) => [0, 2, 1][peg]));
  const solve = t.mock.fn(findAdvice);
  const { left } = await reviewBySolving(lines.lineOf(board, toTheWrongPeg), solve);
  assert.equal(solve.mock.callCount(), MOST_QUESTIONS);
  assert.equal(left.at(-1), null);
});

test("reviews come one at a time, the latest wanted first, and never twice", async () => {
  const asked = [];
  const reviews = new ReviewQueue(async (run) => asked.push(run));
  const done = new Promise((resolve) => reviews.subscribe((run) => run === "b" && resolve()));
  reviews.want(["a", "b", "c"]);
  reviews.want(["c", "a"]);
  await done;
  reviews.want(["a", "b", "c"]);
  assert.deepEqual(asked, ["a", "c", "b"]);
});

test("a failed review keeps its reason until it is wanted again", async () => {
  const answers = [() => Promise.reject("down"), () => Promise.resolve("review")];
  const reviews = new ReviewQueue(() => answers.shift()());
  const settled = () => new Promise((resolve) => reviews.subscribe(resolve));
  for (const expected of [
    [undefined, "down"],
    ["review", undefined],
  ]) {
    reviews.want(["a"]);
    await settled();
    assert.deepEqual([reviews.of("a"), reviews.failureOf("a")], expected);
  }
});

test("a busy solver is asked again after as long as it says", async () => {
  const refusals = [{ retryAfterMs: 1000 }, { retryAfterMs: 250 }];
  const waits = [];
  const request = () => (refusals.length > 0 ? Promise.reject(refusals.shift()) : "answer");
  assert.equal(await withRetries(request, (ms) => waits.push(ms)), "answer");
  assert.deepEqual(waits, [1000, 250]);
});

test("patience ends, and a refusal that names no wait is final", async (t) => {
  for (const [refusal, attempts] of [
    [{ code: "busy", retryAfterMs: 1 }, 8],
    [{ code: "busy" }, 1],
  ]) {
    const request = t.mock.fn(() => Promise.reject(refusal));
    await assert.rejects(
      withRetries(request, () => {}),
      refusal,
    );
    assert.equal(request.mock.callCount(), attempts);
  }
});

test("the ghost to beat is the one that the race would rank first", () => {
  const ghosts = [
    { name: "Hinted", moves: 7, ms: 1000, hinted: true },
    { name: "Quick", moves: 9, ms: 2000, hinted: false },
    { name: "Careful", moves: 8, ms: 3000, hinted: false },
  ];
  const order = (ranking) => rankGhosts({ ghosts, ranking }).map(({ name }) => name);
  assert.deepEqual(order("fastest"), ["Quick", "Careful", "Hinted"]);
  assert.deepEqual(order("fewest"), ["Careful", "Quick", "Hinted"]);
  assert.match(target(ghosts[0], "fastest"), /finish without one/);
  assert.match(target(ghosts[2], "fewest"), /8 moves/);
});
