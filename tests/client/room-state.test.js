import assert from "node:assert/strict";
import { test } from "node:test";
import { plainText } from "../../client-web/public/lib/format.js";
import { announcementFor } from "../../client-web/public/room/announcements.js";
import { bestColumns } from "../../client-web/public/room/grid-columns.js";
import {
  leaderOf,
  liveStandings,
  progressOf,
  sightOf,
} from "../../client-web/public/room/live-standings.js";
import { findersOf } from "../../client-web/public/room/results-wording.js";
import { headlineOf } from "../../client-web/public/room/wording.js";
import { advance, clockMs, fromSnapshot } from "../../client-web/public/room-client/state.js";
import { lobby, racing, seat, TOWER, TUBES } from "./support/room.js";

const NEARLY = { game: "hanoi", pegs: [[1], [], [2, 3]] };
const after = (snapshot, ...events) =>
  events.reduce((room, event) => advance(room, event, 0), fromSnapshot(snapshot, 0));
const standing = (player, fields) => ({ ...seat(player), status: "finished", rank: 1, ...fields });

test("a countdown and a start give the board to the racers alone", () => {
  const room = after(
    lobby({ players: [seat(0, { ready: true, moves: 9, stars: 3 }), seat(1, { out: true })] }),
    { type: "countdown", race: "r1", starts_in_ms: 3000, racers: [0] },
    { type: "started", race: "r1", board: TOWER, par: 7, daily: null },
  );
  assert.deepEqual(room.players, [
    seat(0, { status: "racing", board: TOWER }),
    seat(1, { out: true }),
  ]);
});

test("a match's table, waits, last call and break follow from their events", () => {
  const match = (round, over = false) => ({ round, rounds: 3, over, puzzles: [], table: [] });
  const waits = [{ player: 1, ms: 4000 }];
  const racing = after(
    lobby({ next_round_in_ms: 500 }),
    { type: "countdown", race: "r1", starts_in_ms: 0, racers: [0, 1], waits, match: match(2) },
    { type: "started", race: "r1", board: TOWER, par: 7, daily: null, next_puzzle: "hanoi-5" },
    { type: "last_call", ms: 9000 },
  );
  assert.deepEqual(
    racing.players.map((player) => player.wait_ms),
    [0, 4000],
  );
  assert.deepEqual(
    [racing.match, racing.next_puzzle, racing.nextRoundAt],
    [match(2), "hanoi-5", null],
  );
  assert.equal(clockMs(racing, 60_000), 9000);

  const ended = advance(racing, { type: "results", ms: 9000, standings: [], match: match(2) }, 0);
  const inBreak = advance(ended, { type: "next_round", starts_in_ms: 8000 }, 100);
  assert.equal(inBreak.nextRoundAt, 8100);
  const closed = advance(inBreak, { type: "match", ...match(2, true) }, 200);
  assert.deepEqual([closed.match, closed.nextRoundAt], [match(2, true), null]);
});

test("a move changes its player only, and a repeat changes nothing", () => {
  const start = after(racing());
  const moved = { type: "moved", player: 1, n: 1, from: 0, to: 2, ms: 40 };
  const room = advance(start, moved, 0);
  assert.deepEqual(room.players[1].board.pegs, [[2, 3], [], [1]]);
  assert.equal(room.players[0], start.players[0]);
  assert.equal(advance(room, moved, 0), room);
});

test("an unknown event is ignored", () => {
  assert.deepEqual(after(lobby(), { type: "fireworks" }), after(lobby()));
});

test("results add wins and stars, but not a ghost's, nor a win without a finish", () => {
  const standings = [
    standing(0, { stars: 3 }),
    standing(1, { stars: 3 }),
    standing(2, { status: "timed_out" }),
  ];
  const room = after(racing([{}, { ghost: true }, {}]), { type: "results", ms: 900, standings });
  assert.deepEqual(
    room.players.map(({ score }) => [score.wins, score.stars]),
    [
      [1, 3],
      [0, 0],
      [0, 0],
    ],
  );
  assert.equal(clockMs(room, 5000), 900);
});

test("a covered race gives no board but one's own until its results", () => {
  const start = [
    { type: "countdown", race: "r1", starts_in_ms: 0, racers: [0, 1] },
    { type: "started", race: "r1", board: TOWER, par: 7, daily: null },
    { type: "progress", player: 1, n: 1, ms: 40 },
  ];
  const room = start.reduce(
    (before, event) => advance(before, event, 0, 0),
    fromSnapshot(lobby({}, { covered: true }), 0),
  );
  const boards = ({ players }) => players.map(({ board }) => board);
  assert.deepEqual([boards(room), room.players[1].moves], [[TOWER, null], 1]);
  const standings = [0, 1].map((player) => standing(player, { status: "timed_out" }));
  const results = { type: "results", standings, boards: [{ player: 1, board: NEARLY }] };
  assert.deepEqual(boards(advance(room, results, 0)), [TOWER, NEARLY]);
});

test("amended results move the win, and a new name reaches the history", () => {
  const first = [standing(1, { stars: 3 }), standing(0, { rank: 2, stars: 2 })];
  const amended = [standing(0, { stars: 2 }), standing(1, { rank: 2, disqualified: true })];
  const room = after(
    racing(),
    { type: "results", ms: 900, standings: first, match: null },
    { type: "amended", results: { ms: 900, standings: amended, match: null } },
    { type: "renamed", player: 1, name: "Di" },
  );
  assert.deepEqual(
    room.players.map(({ name, score, disqualified }) => [name, score, disqualified]),
    [
      ["Ada", { wins: 1, stars: 2 }, undefined],
      ["Di", { wins: 0, stars: 0 }, true],
    ],
  );
  assert.deepEqual(
    room.history.map(({ standings }) => standings.map(({ name }) => name)),
    [["Ada", "Di"]],
  );
});

test("the clock runs on from the snapshot's, up to the limit", () => {
  const snapshot = racing();
  const room = fromSnapshot({ ...snapshot, race: { ...snapshot.race, ms: 7000 } }, 100);
  assert.equal(clockMs(room, 600), 7500);
  assert.equal(clockMs(room, 1e9), 900_000);
});

test("rivals' letters and routes are hidden until one has finished", () => {
  const sights = (room) => room.players.map((viewer) => sightOf(room, viewer));
  const viewers = [{}, { status: "resigned" }, { status: "finished" }, { status: null }];
  assert.deepEqual(sights(racing(viewers, {}, TUBES)), ["face-down", "face-down", "all", "all"]);
  assert.deepEqual(sights(racing(viewers, { ranking: "fewest" })), [
    "counts",
    "counts",
    "all",
    "all",
  ]);
  assert.deepEqual(sights(racing(viewers)), ["all", "all", "all", "all"]);
  assert.equal(sightOf(racing(viewers, {}, TUBES), null, true), "face-down");
});

test("progress is the true distance covered, and Words has none", () => {
  assert.deepEqual([progressOf(TOWER, 7), progressOf(NEARLY, 4)], [0, 0.75]);
  assert.equal(progressOf(TOWER, 3), 0);
  assert.equal(progressOf(TUBES, 28), null);
});

test("finishers lead, then the nearest; equals share a place", () => {
  const room = racing([{}, { status: "resigned" }, { board: NEARLY }, {}, { status: "finished" }]);
  const rows = liveStandings(room, "all");
  assert.deepEqual(
    rows.map(({ racer, place }) => `${racer.player}:${place}`),
    ["4:1", "2:2", "0:3", "3:3", "1:5"],
  );
  assert.equal(leaderOf(rows).player, 4);
});

test("a finisher who leaves keeps their live place, unless they are disqualified", () => {
  const places = (room) => liveStandings(room, "all").map(({ racer }) => racer.player);
  const room = after(racing([{}, { status: "finished" }]), { type: "left", player: 1 });
  assert.deepEqual(places(room), [1, 0]);
  assert.deepEqual(places(advance(room, { type: "disqualified", player: 1 }, 0)), [0]);
});

test("finishers who leave are listed as a snapshot lists them", () => {
  const finished = { status: "finished", score: { wins: 2, stars: 5 } };
  const left = (player) => ({ type: "left", player });
  const { departed } = after(racing([{}, finished, finished]), left(2), left(1));
  assert.deepEqual(
    departed.map(({ player, connected, score }) => [player, connected, score]),
    [1, 2].map((player) => [player, false, { wins: 0, stars: 0 }]),
  );
});

test("the order gives away nothing that the sight hides", () => {
  assert.equal(leaderOf(liveStandings(racing([{}, { board: NEARLY }]), "counts")), null);
});

test("tiles take the columns that make them largest, and scroll rather than shrink away", () => {
  assert.equal(bestColumns(2, 1400, 700), 2);
  assert.equal(bestColumns(2, 340, 500), 1);
  assert.equal(bestColumns(64, 340, 500), 4);
  assert.equal(bestColumns(0, 0, 0), 1);
});

test("equal winners share the headline, and only unaided people find the fewest", () => {
  const standings = [0, 1].map((player) => standing(player, { moves: 7, ghost: player === 1 }));
  assert.equal(plainText(headlineOf({ standings }, 0)), "Ada and Bo (ghost) share the win");
  assert.deepEqual(findersOf({ standings, fewest_found: 7 }), [standings[0]]);
});

test("a crowd's moves, comings and late finishes are not spoken", () => {
  const done = { status: "finished" };
  const room = racing([{}, done, done, done, done]);
  const finish = { type: "finished", ms: 1500, moves: 7, stars: 3 };
  assert.equal(announcementFor({ type: "moved", player: 1 }, room, room, 0), "");
  assert.equal(announcementFor({ type: "presence", ...seat(9) }, room, room, 0), "");
  assert.equal(announcementFor({ ...finish, player: 4 }, room, room, 0), "");
  assert.match(
    announcementFor({ ...finish, player: 4 }, room, room, 4),
    /^You finished .* 3 of 3 stars/,
  );
});
