import assert from "node:assert/strict";
import { test } from "node:test";
import { plainText } from "../../client-web/public/lib/format.js";
import { announcementFor } from "../../client-web/public/room/announcements.js";
import { advance, fromSnapshot } from "../../client-web/public/room-client/state.js";
import { racing } from "./support/room.js";

/** What Ada hears of each event, in a race against Bo whose clock stands at 0. */
function heard(t, ...events) {
  t.mock.method(performance, "now", () => 0);
  let room = fromSnapshot(racing(), 0);
  return events.map((event) => {
    const before = room;
    room = advance(room, event, 0, 0);
    return plainText(announcementFor(event, before, room, 0));
  });
}

test("a last call is told apart from one that is put off or withdrawn", (t) => {
  const calls = [30_000, 40_000, 900_000, 50_000].map((ms) => ({ type: "last_call", ms }));
  assert.deepEqual(heard(t, ...calls), [
    "Last call! 30 seconds left.",
    "The last call is put off. 40 seconds left.",
    "The last call is off.",
    "Last call! 50 seconds left.",
  ]);
});

test("one hears of one's own new name and of disqualifying, but not of covered moves", (t) => {
  const events = [
    { type: "renamed", player: 0, name: "Ann" },
    { type: "renamed", player: 1, name: "Bob" },
    { type: "progress", player: 1, n: 1, ms: 5 },
    { type: "disqualified", player: 1 },
    { type: "disqualified", player: 0 },
  ];
  assert.deepEqual(heard(t, ...events), [
    "You are now Ann.",
    "",
    "",
    "The host disqualified Bob.",
    "The host disqualified you.",
  ]);
});

test("amended results say who wins now, and give the disqualified no place", (t) => {
  const run = (player, name, rank) => ({ player, name, rank, status: "finished", stars: 0 });
  const first = { standings: [run(0, "Ada", 1), run(1, "Bo", 2)], match: null };
  const standings = [run(1, "Bo", 1), { ...run(0, "Ada", 2), disqualified: true }];
  const amended = { type: "amended", results: { ...first, standings } };
  assert.deepEqual(heard(t, { type: "results", ...first }, amended), [
    "Race over. You win! You came 1st of 2.",
    "The host changed the results. Bo wins. You are disqualified.",
  ]);
});

test("a match's table that is brought up to date is not the end of the match", (t) => {
  const tables = [false, true, true].map((over) => ({ type: "match", over }));
  assert.deepEqual(heard(t, ...tables), ["", "The host ended the match.", ""]);
});
