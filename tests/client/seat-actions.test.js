import assert from "node:assert/strict";
import { test } from "node:test";
import { seatActions } from "../../client-web/public/room/seat-actions.js";
import { lobby, racing, seat } from "./support/room.js";

const [HOST, BO, GONE] = [0, 1, 7];
const standings = [{ player: BO, disqualified: true }, { player: GONE }];
const history = [{ race: "r0", standings }];

function offered(...args) {
  return Object.entries(seatActions(...args)).flatMap(([action, applies]) =>
    applies ? [action] : [],
  );
}

test("a player can rename themself and do nothing else, unless names are handed out", () => {
  assert.deepEqual(offered(racing(), BO, BO), ["rename"]);
  assert.deepEqual(offered(racing(), BO, HOST), []);
  assert.deepEqual(offered(lobby({}, { nicknames: true }), BO, BO), []);
});

test("only another person's seat can be removed or made host", () => {
  const room = lobby({ players: [seat(0), seat(1), seat(2, { ghost: true })] });
  assert.deepEqual(offered(room, HOST, BO), ["rename", "makeHost", "remove"]);
  for (const player of [HOST, 2, GONE]) assert.deepEqual(offered(room, HOST, player), ["rename"]);
});

test("a run is disqualified once, from the race under way or else the latest", () => {
  const from = (room, ...args) => seatActions(room, HOST, ...args).disqualifyFrom?.race;
  const [during, after] = [{ ...racing(), history }, lobby({ phase: "results", history })];
  assert.deepEqual([from(during, BO), from(during, GONE)], ["r1", undefined]);
  assert.deepEqual([from(after, BO), from(after, GONE)], [undefined, "r0"]);
  assert.equal(from(during, BO, "r0"), undefined, "tapped in an earlier race");
  assert.equal(from(racing([{}, { disqualified: true }]), BO), undefined);
});
