import assert from "node:assert/strict";
import { test } from "node:test";
import { puzzle, solves } from "../../client-web/public/hanoi-engine.js";
import { addDays } from "../../client-web/public/records/streaks.js";
import { backupSetup } from "../../client-web/public/solo/backup-boards.js";
import { buildChecked } from "../../client-web/public/solo/word-boards.js";

const TICKET = { key: "words-medium-e1:2026-12-25", shortest: 9, daily: "2026-12-25", late: false };

const FAULTS = {
  "a route that stops short": (built) => ({ ...built, route: built.route.slice(0, -1) }),
  "a route with an illegal move": (built) => ({ ...built, route: [[0, 0], ...built.route] }),
  "another board": (built) => ({ ...built, board: puzzle("words-medium-e1:other").board }),
  "an engine that throws": () => puzzle("words-medium-e999:2026-12-25"),
};

for (const [fault, spoil] of Object.entries(FAULTS)) {
  test(`${fault} is logged as a parity failure, and a backup is played`, (t) => {
    const logged = t.mock.method(console, "error", () => {});
    const { setup, backup } = buildChecked(TICKET, (key) => spoil(puzzle(key)));
    assert.match(
      logged.mock.calls[0].arguments[0],
      /^Parity failure on words-medium-e1:2026-12-25/,
    );
    assert.match(backup, /could not build/);
    assert.equal(setup.daily, null);
    assert.ok(solves(setup.board, setup.route));
  });
}

test("a sound board passes the parity check as it is", () => {
  const { board, route } = puzzle(TICKET.key);
  assert.deepEqual(buildChecked(TICKET), { setup: { ...TICKET, board, route }, backup: null });
});

test("each weekday has a backup board of its own, which is what its key names", () => {
  const week = [0, 1, 2, 3, 4, 5, 6].map((day) => backupSetup(addDays("2026-12-25", day)));
  assert.equal(new Set(week.map(({ key }) => key)).size, 7);
  for (const { key, board, route } of week) {
    assert.deepEqual([board, route], [puzzle(key).board, puzzle(key).route]);
  }
});
