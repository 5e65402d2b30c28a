import assert from "node:assert/strict";
import { test } from "node:test";
import { plainText } from "../../client-web/public/lib/format.js";

// Far enough west that a board's date, read as a moment, would fall on the day before.
process.env.TZ = "America/Los_Angeles";
const load = (path) => import(`../../client-web/public/${path}`);
const { addMonths, datesIn, dayName, momentName, monthName } = await load("league/dates.js");
const { namesake } = await load("league/lookups.js");
const { standingsText } = await load("league/standings-text.js");
const { fewestFoundNote, nameList, outcomeOf, ownStanding, streakOf } =
  await load("league/wording.js");
const { boardNote, canBePractised } = await load("league-entry/board-note.js");

const LINK = "https://example.org/l/0a";

function finish(member, rank, more = {}) {
  return { member, rank, status: "finished", moves: 10 + rank, ms: 62_340, stars: 3, ...more };
}

function viewOf(names, entries, points = [], you = null) {
  return {
    name: "The Lovelaces",
    you,
    month: "2027-03",
    members: names.map((name, member) => ({ member, name })),
    open_days: [{ date: "2027-03-01", key: "words-easy-e1:SECRET", entries }],
    table: points.map((points, member) => ({ member, points, rank: member + 1 })),
  };
}

test("the standings tell today and the month, and give nothing of the board away", () => {
  const board = { game: "words", tubes: ["BREW", "GOLD", "GLOW", "", ""], edition: 1 };
  const entries = [
    finish(1, 1, { board, race: "SECRET" }),
    finish(0, 2, { board, stars: 2, hinted: true }),
    { member: 2, rank: 3, status: "resigned", ms: null },
    { member: 3, rank: null, status: "racing", ms: null },
  ];
  const view = viewOf(["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gone"], entries, [9, 1, 0]);
  view.members.at(-1).gone = true;
  assert.deepEqual(standingsText(view, LINK).split("\n"), [
    "The Lovelaces · Monday 1 March",
    "🥇 Bo ⭐⭐⭐ 11 moves in 1:02.3",
    "🥈 Ada ⭐⭐ 12 moves in 1:02.3, with a hint",
    "Cy · resigned",
    "Di · playing now",
    "Yet to play: Ed and Flo",
    "",
    "March 2027",
    "1st Ada · 9 points",
    "2nd Bo · 1 point",
    "",
    LINK,
  ]);
});

test("the standings of a new league are an invitation", () => {
  assert.equal(
    standingsText(viewOf(["Ada"], [], [0]), LINK),
    `The Lovelaces · Monday 1 March\nNobody has played yet.\n\n${LINK}`,
  );
});

test("the standings of 200 stay short, and keep the sender's own row", () => {
  const names = Array.from({ length: 200 }, (_, i) => `P${i + 1}`);
  const entries = names.slice(0, 100).map((_, i) => finish(i, i + 1));
  const points = names.map((_, i) => 200 - i);
  const text = standingsText(viewOf(names, entries, points, 41), LINK);
  assert.ok(text.split("\n").length <= 20, text);
  assert.match(text, /42nd P42 ⭐.*\nand 94 more\nYet to play: P101, .* and 95 others/);
  assert.match(text, /42nd P42 · 159 points\nand 194 more/);
});

test("a board's date never shifts with the zone, and a moment does", () => {
  assert.equal(dayName("2027-03-01"), "Monday 1 March");
  assert.equal(monthName("2027-03"), "March 2027");
  assert.match(momentName("2027-03-02T00:00:00Z"), /^Monday at (16|4):00/);
  assert.deepEqual([addMonths("2027-01", -1), addMonths("2027-12", 1)], ["2026-12", "2028-01"]);
  assert.deepEqual(
    ["2027-02", "2028-02", "2027-03"].map((month) => datesIn(month).at(-1)),
    ["2027-02-28", "2028-02-29", "2027-03-31"],
  );
});

test("an entry that is struck out shows no result and no place", () => {
  const struck = finish(0, 2, { disqualified: true });
  assert.equal(outcomeOf(struck), "Struck out");
  assert.match(ownStanding({ entries: [finish(1, 1), struck] }, struck), /struck out/);
});

test("a shared place is called joint", () => {
  const entries = [finish(0, 1), finish(1, 1), finish(2, 3)];
  assert.equal(ownStanding({ entries }, entries[1]), "You are joint 1st of 3 so far.");
  assert.equal(ownStanding({ entries }, entries[2]), "You are 3rd of 3 so far.");

  const [first, , third] = entries;
  const racing = { ...third, status: "racing", rank: null, points: null };
  assert.equal(ownStanding({ entries: [...entries, racing] }, third), "You are 3rd of 3 so far.");
  assert.equal(ownStanding({ entries: [first, racing] }, first), "You are the first to finish.");
});

test("the fewest moves found are set against par", () => {
  const note = (fewest_found) => fewestFoundNote({ fewest_found, par: 20, shortest: 9 });
  assert.deepEqual([null, 9, 12, 20].map(note), ["", "perfect", "8 under par", "level with par"]);
});

test("a streak names the best one only if that was longer", () => {
  const of = (streak, best_streak) => streakOf({ streak, best_streak });
  assert.deepEqual(
    [of(0, 0), of(0, 4), of(2, 4), of(4, 4)],
    ["", "No streak, best 4", "2-day streak, best 4", "4-day streak"],
  );
});

test("a name written right to left cannot reorder a list", () => {
  assert.equal(plainText(nameList(["Ada", "דנה"])), "Ada and \u2068דנה\u2069");
});

test("a namesake is found however the name is typed, unless they have gone", () => {
  const view = viewOf(["Ada King", "Bo"], []);
  view.members[1].gone = true;
  assert.equal(namesake(view, " ada  KING ").member, 0);
  assert.equal(namesake(view, "Bo"), undefined);
});

test("only the public daily and a classic tower can be practised", () => {
  const choices = ["daily", "hanoi-4", "hanoi-4-scrambled", "words-medium"];
  assert.deepEqual(choices.filter(canBePractised), ["daily", "hanoi-4"]);
  assert.match(boardNote("daily"), /your own daily streak.*practise it on the Words page/);
});
