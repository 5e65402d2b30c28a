// What a reload, an outage or the host's ruling does to one's own race.
import { openLine } from "./support/line.js";
import { expectAccessible, ownBoard, PHONE, play, shortestRoute } from "./support/play.js";
import {
  awaitBoard,
  awaitResults,
  awaitScreen,
  banner,
  createRoom,
  duel,
  finishRace,
  joinRoom,
  ownMoves,
  press,
  resign,
  seatBot,
  seatBots,
  standings,
  startRace,
} from "./support/race.js";
import { expect, LOST_WITH_THE_LINE, test } from "./support/test.js";

const verdict = (page) => page.locator(".verdict");

const dailies = (page) =>
  page.evaluate(() => {
    const scores = JSON.parse(localStorage.getItem("hanoi-race:scores"));
    return Object.values(scores?.dailies ?? {});
  });

async function expectMovesInView(page) {
  const [note, moves] = [await banner(page).boundingBox(), await ownMoves(page).boundingBox()];
  const isClear = note.y + note.height <= moves.y || moves.y + moves.height <= note.y;
  expect(isClear, "the banner leaves the move count in view").toBe(true);
}

test.beforeEach(({ problems }) => problems.allow(LOST_WITH_THE_LINE));

test("after a crash the faster wins, though the slower is back first", async ({
  newPage,
  ownServer,
}) => {
  const server = await ownServer(["--restart-grace", "2m"]);
  const { room, url } = await createRoom(server);
  const line = await openLine(server);
  const fast = await joinRoom(await newPage(PHONE), `${line.url}r/${room}`, "Fast");
  const slow = await joinRoom(
    await newPage({ viewport: { width: 640, height: 360 } }),
    url,
    "Slow",
  );
  await startRace(fast, slow);
  const route = await shortestRoute(server, fast);
  await server.kill();
  line.cut();
  for (const page of [fast, slow]) {
    await expect(banner(page)).toContainText("Reconnecting");
    await expectMovesInView(page);
    await play(page, route);
  }
  await server.restart();
  await expect(verdict(slow)).toContainText("Finished!");
  line.mend();
  await fast.reload();
  expect(await standings(fast)).toMatchObject([
    { name: "Fast", rank: 1 },
    { name: "Slow", rank: 2 },
  ]);
});

test("a daily solved offline came too late for the race, and still counts", async ({
  page,
  server,
}) => {
  const room = await createRoom(server, { puzzle: "daily" });
  const line = await openLine(server);
  const bo = await seatBot(server, room, "Bo");
  await joinRoom(page, `${line.url}r/${room.room}`, "Ada");
  bo.send({ type: "start" });
  await awaitBoard(page);
  const route = await shortestRoute(server, page);
  line.cut();
  await play(page, route);
  await expect(verdict(page)).toContainText("Solved!");
  bo.send({ type: "end" });
  await bo.next("results");
  line.mend();

  const news = page.getByRole("dialog", { name: "Your finish came too late" });
  await awaitResults(page);
  await expect(news).toContainText("It still counts as your daily.");
  await expectAccessible(page);
  await page.reload();
  await news.getByRole("button", { name: "OK" }).click();
  expect(await dailies(page)).toMatchObject([{ moves: route.length, stars: 3, late: false }]);
  const seats = () => page.evaluate(() => localStorage.getItem("hanoi-race:seats"));
  await expect.poll(seats).not.toContain("solved");
});

test("a reload costs neither the race, one's Ready nor a hint", async ({ page, server }) => {
  const room = await createRoom(server);
  const [bo, cy] = await seatBots(server, room, ["Bo", "Cy"]);
  await joinRoom(page, room.url, "Ada");
  await press(page, "Ready");
  bo.send({ type: "ready", ready: true });
  await expect(page.locator(".start-bar")).toContainText("2 of 3 ready");
  // The server's own tests hold its wait for the seat, which no reload should have to race.
  await page.reload();
  while ((await cy.next("presence")).connected);
  while (!(await cy.next("presence")).ready);
  cy.send({ type: "ready", ready: true });
  await awaitBoard(page);

  await press(page, "Hint");
  await expect(page.locator(".callout")).toHaveText("You took a hint: you drop to the back.");
  await page.reload();
  await expect(ownBoard(page)).toHaveAttribute("data-hint", "0,2");
});

test("one who resigns when the only rival has gone has a way on", async ({ page, server }) => {
  const { room, bo } = await duel(server, page, { covered: true });
  await expect(page.locator("a[href*=solver], a[href*=verify]")).toHaveCount(0);
  await resign(page);
  await expect(page.getByRole("link", { name: "Front page" })).toBeVisible();
  bo.close();
  await expect(verdict(page)).toHaveText("You resigned. Waiting for Bo to come back.");
  await press(page, "End it now");
  await awaitResults(page);
  expect(page.url()).toBe(room.url);
});

test("a disqualified finish loses its daily and its last call, and no dialog hides the results", async ({
  page,
  newPage,
  server,
}) => {
  const room = await createRoom(server, { puzzle: "daily", last_call_ms: 300_000 });
  const bo = await seatBot(server, room, "Bo");
  const cy = await joinRoom(await newPage(), room.url, "Cy");
  await joinRoom(page, room.url, "Ada");
  bo.send({ type: "start" });
  await awaitBoard(page);
  await finishRace(server, page);
  await expect.poll(() => dailies(page)).toHaveLength(1);
  await expect(cy.locator(".callout")).toContainText("Last call!");

  bo.send({ type: "disqualify", player: 2 });
  await expect(verdict(page)).toHaveText("The host disqualified you.");
  await expect.poll(() => dailies(page)).toEqual([]);
  await expect(cy.locator(".callout")).toContainText("★★★");

  await press(cy, "Resign");
  await expect(cy.getByRole("dialog")).toBeVisible();
  bo.send({ type: "end" });
  await awaitResults(cy);
  await expect(cy.getByRole("dialog")).toHaveCount(0);

  const newcomer = await newPage();
  await newcomer.goto(room.url);
  await awaitScreen(newcomer, "door");
  await expect(newcomer.getByRole("heading", { level: 1 })).toHaveText("Medium words");
});
