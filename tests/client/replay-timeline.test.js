import assert from "node:assert/strict";
import { test } from "node:test";
import { puzzle } from "../../client-web/public/hanoi-engine.js";
import { countUpTo, Playback } from "../../client-web/public/playback/playback.js";
import { stepPath, TIME_STEPS, ticks } from "../../client-web/public/replays/chart-geometry.js";
import { buildTimeline, chartedMs, movesMade } from "../../client-web/public/replays/timeline.js";
import { fragmentFor, parseFragment } from "../../client-web/public/replays/url-fragment.js";

const { board, route } = puzzle("hanoi-3");

function standing(name, status, times) {
  const log = times.map((ms, index) => ({ from: route[index][0], to: route[index][1], ms }));
  return { name, status, log };
}

test("counting up to a limit includes values equal to it", () => {
  const counts = [0, 1, 2, 3, 9].map((limit) => countUpTo([1, 3, 3, 7], limit));
  assert.deepEqual(counts, [0, 1, 1, 3, 4]);
});

test("playing passes each move at its time and stops at the end", () => {
  const playback = new Playback([100, 300], 500);
  playback.play();
  const seen = [99, 1, 250, 1000].map((elapsed) => {
    playback.advance(elapsed);
    return [playback.step, playback.time, playback.playing];
  });
  assert.deepEqual(seen, [
    [0, 99, true],
    [1, 100, true],
    [2, 350, true],
    [2, 500, false],
  ]);
});

test("a paused clock stands still", () => {
  const playback = new Playback([100]);
  playback.advance(500);
  assert.ok(playback.atStart);
});

test("play at the end starts again, and has nothing to do without moves", () => {
  const playback = Playback.evenlyPaced(2);
  playback.goTo(Infinity);
  playback.play();
  assert.deepEqual([playback.step, playback.playing], [0, true]);
  const empty = Playback.evenlyPaced(0);
  empty.play();
  assert.equal(empty.playing, false);
});

test("moves that share a time can be stepped through one by one", () => {
  const playback = new Playback([0, 0, 0]);
  playback.goTo(2);
  assert.deepEqual([playback.step, playback.atEnd], [2, false]);
  playback.play();
  playback.advance(16);
  assert.deepEqual([playback.step, playback.playing], [3, false]);
});

test("seeking and stepping stay inside the recording", () => {
  const playback = new Playback([0, 200]);
  playback.seek(-5);
  assert.ok(playback.atStart);
  playback.seek(999);
  assert.ok(playback.atEnd);
  playback.goTo(-1);
  assert.ok(playback.atStart);
});

test("the timeline orders everybody's moves by time, and keeps each player's own order", () => {
  const standings = [standing("Ada", "resigned", [10, 30, 30]), standing("Bo", "resigned", [20])];
  const { moves, runs } = buildTimeline({ board, standings, ms: 30 });
  const order = moves.map(({ run, n }) => `${run.standing.name}${n}`);
  assert.deepEqual(order, ["Ada1", "Bo1", "Ada2", "Ada3"]);
  const made = (run) => [0, 1, 2, 3, 4].map((step) => movesMade(run, step));
  assert.deepEqual(runs.map(made), [
    [0, 1, 1, 2, 3],
    [0, 0, 1, 1, 1],
  ]);
});

test("a long wait for the time limit is cut from the timeline", () => {
  const standings = [standing("Ada", "timed_out", [1000])];
  assert.equal(buildTimeline({ board, standings, ms: 900_000 }).duration, 3000);
});

test("a ghost's moves after the race's end stay on the timeline", () => {
  const standings = [standing("Ada", "finished", [1, 2, 3, 4, 5, 6, 9000])];
  assert.equal(buildTimeline({ board, standings, ms: 50 }).duration, 9000);
});

test("ticks are round and no more than fit", () => {
  assert.deepEqual(ticks(47_000, 4, TIME_STEPS), [0, 15_000, 30_000, 45_000]);
});

test("a line holds its distance between moves, and breaks where that is unknown", () => {
  const points = [3, 2, null, 1].map((left, index) => ({ left, ms: index * 10 }));
  const path = stepPath(points, 50, { x: (ms) => ms, y: (left) => left });
  assert.equal(path, "M0 3H10V2H20M30 1H50");
});

test("a fragment names a view and a player, and rubbish leads to the race", () => {
  assert.deepEqual(parseFragment(fragmentFor("review", 0)), { view: "review", player: 0 });
  assert.deepEqual(parseFragment("#review"), { view: "review", player: null });
  assert.equal(parseFragment(fragmentFor("routes", 3)).view, "routes");
  for (const hash of ["", "#review-x", "#constructor"])
    assert.equal(parseFragment(hash).view, "race");
});

test("a run with an hour's pause does not squeeze the chart, unless it is followed", () => {
  const standings = [[9000], [20_000], [1000, 3_600_000]].map((ms) => standing("", "finished", ms));
  const timeline = buildTimeline({ board, standings, ms: 3_600_000 });
  const spans = timeline.runs.map((followed) => chartedMs(timeline, followed));
  assert.deepEqual(spans, [20_000, 20_000, 3_600_000]);
});
