import { createRoom, seatBot } from "../browser/support/bots.js";
import { createLeague, joinLeague } from "../browser/support/league.js";
import { awaitBoard, expectDrawn, play, readBoard, shortestRoute } from "./support/board.js";
import { ENTER } from "./support/tab.js";
import { DESKTOP, expect, PHONE, test } from "./support/test.js";

const TOWER = { stacks: 3, pieces: 3 };
const WORDS = { stacks: 5, pieces: 12 };

async function typeName(tab, name) {
  await tab.click("main input");
  await tab.type(`${name}${ENTER}`);
}

/** Ada hosts it in the tab, and Bo is on a bare socket. */
async function startDuel(server, tab, settings) {
  const room = await createRoom(server, settings);
  await tab.goto(room.url);
  await typeName(tab, "Ada");
  await tab.expectText(".person .name", "Ada");
  const bo = await seatBot(server, room, "Bo");
  await tab.expectText(".person .name", "Ada", "Bo");
  await tab.press("Start now");
  await awaitBoard(tab);
  return bo;
}

test("a race is won by clicks, a drag and keys, through a reload", async ({ openTab, server }) => {
  const tab = await openTab({ ...DESKTOP, dark: false });
  const bo = await startDuel(server, tab, { puzzle: "hanoi-3" });
  await expectDrawn(tab, TOWER);
  const route = await shortestRoute(server, tab);
  await play(tab, route.slice(0, 2), "click");
  await play(tab, route.slice(2, 3), "drag");
  await tab.expectText(".own-moves", "3");
  const board = await readBoard(tab);

  await tab.reload();
  await awaitBoard(tab);
  await tab.expectText(".own-moves", "3");
  expect(await readBoard(tab)).toEqual(board);
  await bo.play(route.slice(0, 4));
  await tab.expect(() => document.querySelector(".racer .board").dataset.position).toBe(",12,3");

  await play(tab, route.slice(3), "keys");
  bo.send({ type: "resign" });
  await tab.expectText(".standings .name", "Ada", "Bo");
  await tab.expectText("h1", "You win!");
  expect((await bo.next("results")).standings[0]).toMatchObject({ name: "Ada", moves: 7 });
});

test("a match's round is scored, and the next one begins", async ({ openTab, server }) => {
  const tab = await openTab({ ...PHONE, dark: true });
  const match = { rounds: ["words-easy", "hanoi-3"], break_ms: 120_000 };
  const bo = await startDuel(server, tab, { match });
  await expectDrawn(tab, WORDS);
  const route = await shortestRoute(server, tab);
  await play(tab, route.slice(0, 1), "drag");
  await play(tab, route.slice(1), "click");
  bo.send({ type: "resign" });
  await tab.expectText("h1", "You take the lead!");
  await tab.expectText(".match-table .name", "Ada", "Bo");
  await tab.expectText(".match-table .points", "2", "0");

  await tab.press("Start now");
  await awaitBoard(tab);
  await expectDrawn(tab, TOWER);
});

test("a newcomer joins a league, and the attempt counts", async ({ openTab, server }) => {
  const league = await createLeague(server, { puzzle: "words-easy" });
  await joinLeague(server, league, "Bo");
  const tab = await openTab({ ...PHONE, dark: false });
  await tab.goto(league.url);
  await typeName(tab, "Ada");
  await awaitBoard(tab);
  await expectDrawn(tab, WORDS);
  const route = await shortestRoute(server, tab);
  await play(tab, route.slice(0, 2), "click");
  await play(tab, route.slice(2), "keys");
  await tab.expectText("h1", "A perfect game!");
  await tab.expectText(".attempt-standing", /^First to play · 1 point/);

  await tab.press("Back to the league");
  await tab.expectText("main", /Ada \(you\)1 played · 1 win · 3 stars/);
});
