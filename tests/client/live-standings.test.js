import assert from "node:assert/strict";
import { test } from "node:test";
import {
  leaderOf,
  liveStandings,
  sightOf,
  tallyShare,
} from "../../client-web/public/room/live-standings.js";
import { racing } from "./support/room.js";

test("a covered race shows counts to racers, finishers and onlookers alike", () => {
  const room = racing([{}, { status: "finished" }, { status: null }], { covered: true });
  for (const viewer of [...room.players, null]) assert.equal(sightOf(room, viewer), "counts");
});

test("a disqualified finisher is last, and leads nobody", () => {
  const struck = { status: "finished", ms: 1, disqualified: true };
  const rows = liveStandings(
    racing([struck, { status: "resigned" }, { status: "finished", ms: 9 }]),
    "all",
  );
  assert.deepEqual(
    rows.map(({ racer, place }) => `${racer.name} ${place}`),
    ["Cy 1", "Bo 2", "Ada 3"],
  );
  assert.equal(leaderOf(liveStandings(racing([struck]), "all")), null);
});

test("a bar of moves grows with every move, and never fills", () => {
  assert.equal(tallyShare(0, 7), 0);
  for (let moves = 1; moves < 500; moves++) {
    const share = tallyShare(moves, 7);
    assert.ok(share > tallyShare(moves - 1, 7) && share < 1, `${moves} moves`);
  }
});
