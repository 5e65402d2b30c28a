import assert from "node:assert/strict";
import { test } from "node:test";
import { puzzle } from "../../client-web/public/hanoi-engine.js";
import { playerName, profile, seatStore } from "../../client-web/public/lib/profile.js";
import * as records from "../../client-web/public/records/records.js";
import { Round } from "../../client-web/public/solo/round.js";
import { rounds, savedRound, saveRound } from "../../client-web/public/solo/saved-rounds.js";
import { towerSetup } from "../../client-web/public/solo/tower-setup.js";
import { fakeStorage, firstFormat } from "./fake-storage.js";

let visits = 0;

/** The storage module as a newly opened page has it, with one document and its warnings. */
async function visit() {
  const storage = await import(`../../client-web/public/lib/storage.js?visit=${++visits}`);
  const warnings = [];
  storage.onStorageTrouble((message) => warnings.push(message));
  return { notes: storage.stored("notes", (raw) => ({ ...raw, n: raw.n ?? 0 })), warnings };
}

function refuse() {
  throw new Error("refused");
}

test("the first format opens, with nothing dropped", () => {
  const fixture = firstFormat();
  fakeStorage(fixture);
  assert.deepEqual(records.scores.read(), fixture["hanoi-race:scores"]);
  assert.deepEqual(rounds.read(), fixture["hanoi-race:rounds"]);
  assert.deepEqual(profile.read(), fixture["hanoi-race:profile"]);
  assert.equal(playerName(), "Zoë");
  assert.deepEqual(seatStore("k7m-2qx-9pd").load(), fixture["hanoi-race:seats"].seats[0].seat);
  assert.ok(records.hasFinished("words-hard-e1:seen"));
  assert.ok(records.hasFinished("words-medium-e1:2026-12-02"));
  assert.ok(!records.hasFinished("words-hard-e1:peeked"));
  assert.ok(records.wasHinted("words-hard-e1:peeked"));
  const moves = rounds.read().rounds.map((saved) => new Round(puzzle(saved.key), saved).moves);
  assert.deepEqual(moves, [8, 4, 3]);
});

test("what is written carries the version, and keeps fields of a later release", async () => {
  const contents = fakeStorage({ "hanoi-race:notes": { version: 1, n: 1, later: "kept" } });
  const { notes, warnings } = await visit();
  notes.update((saved) => ({ ...saved, n: saved.n + 1 }));
  assert.deepEqual(JSON.parse(contents.get("hanoi-race:notes")), {
    version: 1,
    n: 2,
    later: "kept",
  });
  assert.deepEqual(warnings, []);
});

for (const [trouble, overrides] of Object.entries({
  blocked: { getItem: refuse, setItem: refuse },
  full: { setItem: refuse },
})) {
  test(`${trouble} storage gives way to memory, and says so once`, async () => {
    fakeStorage({}, overrides);
    const { notes, warnings } = await visit();
    for (const _ of [1, 2, 3]) notes.update(({ n }) => ({ n: n + 1 }));
    assert.equal(notes.read().n, 3);
    assert.ok(!notes.isSaved());
    assert.equal(warnings.length, 1);
    assert.match(warnings[0], /not being kept/);
  });
}

for (const rubbish of ["{oops", "null", "[1]", "7", '{"n":5}', '{"version":"1"}', ""]) {
  test(`rubbish is set aside, not destroyed: ${rubbish}`, async () => {
    const contents = fakeStorage({ "hanoi-race:notes": rubbish });
    const { notes, warnings } = await visit();
    notes.update(({ n }) => ({ n: n + 1 }));
    assert.equal(notes.read().n, 1);
    assert.ok(notes.isSaved());
    assert.equal(contents.get("hanoi-race:notes:unreadable"), rubbish);
    assert.equal(warnings.length, 1);
  });
}

test("a newer version is never overwritten", async () => {
  const newer = '{"version":2,"n":9}';
  const contents = fakeStorage({ "hanoi-race:notes": newer });
  const { notes, warnings } = await visit();
  notes.write({ n: 1 });
  assert.equal(notes.read().n, 1);
  assert.equal(contents.get("hanoi-race:notes"), newer);
  assert.match(warnings[0], /newer/);
});

test("a damaged record is dropped, and its neighbours are kept", () => {
  const fixture = firstFormat();
  const { levels, dailies } = fixture["hanoi-race:scores"];
  levels["hanoi-3"].stars = 99;
  dailies["2026-02-30"] = dailies["2026-12-01"];
  dailies["2026-12-02"] = null;
  fixture["hanoi-race:rounds"].rounds[0].log = [null];
  fakeStorage(fixture);
  const read = records.scores.read();
  assert.deepEqual(Object.keys(read.levels), ["hanoi-4", "hanoi-5-scrambled", "words-easy"]);
  assert.deepEqual(Object.keys(read.dailies), ["2026-12-01", "2026-12-03", "2026-12-04"]);
  assert.equal(rounds.read().rounds.length, 2);
});

test("leafing through boards does not push out a half-played one", () => {
  fakeStorage(firstFormat());
  for (let seed = 0; seed < 100; seed++) saveRound(new Round(towerSetup(`hanoi-4:${seed}`)));
  assert.equal(savedRound("hanoi-5:demo").log.length, 3);
  assert.equal(savedRound("hanoi-4:0"), undefined);
});

test("each room has its own seat", () => {
  fakeStorage();
  seatStore("BBB-BBB-BBB").save({ token: "b" });
  seatStore("CCC-CCC-CCC").save({ token: "c" });
  seatStore("bbbbbbbbb").clear();
  assert.equal(seatStore("BBB-BBB-BBB").load(), null);
  assert.deepEqual(seatStore("ccc ccc ccc").load(), { token: "c" });
});

test("a disqualified finish takes back its own daily, and no other", () => {
  fakeStorage();
  const daily = "2026-03-01";
  const finish = {
    key: "k",
    daily,
    moves: 9,
    ms: 700,
    stars: 3,
    hinted: false,
    par: 20,
    shortest: 9,
  };
  records.recordRace(finish);
  records.withdrawRace({ ...finish, ms: 800 });
  assert.equal(records.dailyRecord(daily).ms, 700);
  records.withdrawRace(finish);
  assert.equal(records.dailyRecord(daily), null);
  assert.equal(records.hasFinished("k"), false);
});

test("a daily that is reported days later is dated by its race", () => {
  fakeStorage();
  const daily = "2020-03-01";
  const finish = {
    key: "k",
    daily,
    moves: 9,
    ms: 700,
    stars: 3,
    hinted: false,
    par: 20,
    shortest: 9,
  };
  records.recordRace(finish, Date.parse("2020-03-01T20:00Z"));
  assert.equal(records.dailyRecord(daily).late, false);
});
