import { ownBoard, PHONE, play, playMove, position, shortestRoute } from "./support/play.js";
import {
  awaitBoard,
  awaitResults,
  awaitScreen,
  createRoom,
  duel,
  finishRace,
  joinRoom,
  listen,
  ownMoves,
  person,
  playedRace,
  press,
  racerTile,
  relaySocket,
  resign,
  seatBot,
  seatBots,
  standings,
  startNow,
} from "./support/race.js";
import { expectStars, openSolo } from "./support/solo.js";
import { expect, test } from "./support/test.js";

const boardOf = (page, name) => racerTile(page, name).locator(".board");

test("rivals show their true progress, and one's own is kept back", async ({ page, server }) => {
  const { bo } = await duel(server, page);
  await bo.play((await bo.route()).slice(0, 4));
  await expect(racerTile(page, "Bo").getByRole("img", { name: "57% of the way" })).toBeVisible();
  await expect(boardOf(page, "Bo")).toHaveAttribute("data-position", ",12,3");
  await expect(page.locator(".track")).toHaveCount(1);
  await expect(racerTile(page, "Bo").locator(".place")).toBeEmpty();
});

test("rivals' letters are face down until one has finished", async ({ page, server }) => {
  const { bo } = await duel(server, page, { puzzle: "words-easy" });
  await bo.play((await bo.route()).slice(0, 2));
  await expect(racerTile(page, "Bo")).toContainText("2 moves");
  await expect(boardOf(page, "Bo")).toHaveAttribute("data-position", /^[?,]{16}$/);
  expect(await boardOf(page, "Bo").textContent()).not.toMatch(/[A-Z]/);
  await finishRace(server, page, "drag");
  await expect(boardOf(page, "Bo")).toHaveAttribute("data-position", /^[A-Z,]{16}$/);
});

test("under fewest moves, only rivals' counts and times show", async ({ page, server }) => {
  const { bo } = await duel(server, page, { ranking: "fewest" });
  await bo.play([[0, 2]]);
  await expect(racerTile(page, "Bo")).toContainText(/1 move\d+:\d\d/);
  await expect(racerTile(page, "Bo").getByRole("img")).toHaveCount(0);
  await finishRace(server, page, "click");
  await expect(boardOf(page, "Bo")).toHaveAttribute("data-position", "23,,1");
});

for (const puzzle of ["hanoi-3", "words-easy-e1:demo"]) {
  test(`${puzzle}: hints lead to the finish, and cost a star`, async ({ page, server }) => {
    const { bo } = await duel(server, page, { puzzle });
    bo.send({ type: "resign" });
    const { length } = await shortestRoute(server, page);
    if (puzzle !== "hanoi-3") {
      await press(page, "Hint");
      await expect(ownBoard(page)).toContainText("Ask again for the move.");
    }
    for (let move = 0; move < length; move++) {
      await (move % 2 ? press(page, "Hint") : page.keyboard.press("h"));
      await expect(ownBoard(page)).toHaveAttribute("data-hint", /^\d,\d$/);
      await playMove(page, (await ownBoard(page).getAttribute("data-hint")).split(",").map(Number));
    }
    expect(await standings(page)).toMatchObject([
      { name: "Ada", moves: length, stars: 2 },
      { name: "Bo", time: expect.stringContaining("Resigned"), stars: 0 },
    ]);
    await expect(page.locator(".mine")).toContainText("hint");
  });
}

test("with hints off there is none, and resigning asks first", async ({ page, server }) => {
  await duel(server, page, { hints: false });
  await expect(page.getByRole("button", { name: "Hint" })).toBeHidden();
  await page.keyboard.press("h");
  await expect(ownBoard(page)).toContainText("Hints are off");
  await press(page, "Resign");
  await press(page, "Cancel");
  await playMove(page, [0, 1]);
  await expect(ownMoves(page)).toHaveText("1");
  await resign(page);
  await expect(page.getByText("You resigned. 1 rival still racing.")).toBeVisible();
});

test("a latecomer watches this race, and is in the next", async ({ page, server }) => {
  const room = await createRoom(server);
  const bo = await seatBot(server, room, "Bo");
  bo.send({ type: "start" });
  await bo.play([[0, 2]]);
  await joinRoom(page, room.url, "Ada");
  await expect(page.getByText("You race in the next one.")).toBeVisible();
  await expect(boardOf(page, "Bo")).toHaveAttribute("data-position", "23,,1");
  await bo.finish();
  await press(page, "Rematch");
  bo.send({ type: "ready", ready: true });
  await awaitBoard(page);
});

test("a clock that is ten minutes off changes neither countdown nor timer", async ({
  page,
  server,
}) => {
  await page.addInitScript(() => {
    const { now } = Date;
    Date.now = () => now() + 600_000;
  });
  const { room, url } = await createRoom(server, { countdown_ms: 4000 });
  await joinRoom(page, url, "Ada");
  await press(page, "Start now");
  await expect(page.locator(".dial")).toHaveText(/^[1-4]$/);
  await awaitBoard(page);
  await page.reload();
  await awaitBoard(page);
  const [minutes, seconds] = (await page.getByRole("timer").textContent()).split(":").map(Number);
  const shownMs = (minutes * 60 + seconds) * 1000;
  expect(shownMs).toBeGreaterThan(0);
  expect(shownMs).toBeLessThanOrEqual((await server.get(`api/rooms/${room}`)).race.ms);
});

test("the last minute is counted down, and the limit ends the race", async ({ page, server }) => {
  await duel(server, page, { time_limit_ms: 4000 });
  await expect(page.getByText(/^\d s left$/)).toBeVisible();
  const caught = { time: expect.stringContaining("Out of time") };
  expect(await standings(page)).toMatchObject([caught, caught]);
});

test("equal scores share the rank and the podium's top step", async ({ page, server }) => {
  // No test can make two finishes fall in one millisecond, so the tie is made on the way.
  await relaySocket(page, (message) => {
    if (message.type !== "results") return message;
    const [{ ms }] = message.standings;
    return { ...message, standings: message.standings.map((row) => ({ ...row, ms, rank: 1 })) };
  });
  const { bo } = await duel(server, page);
  await finishRace(server, page);
  await bo.next("finished");
  await bo.finish();
  await expect(page.getByRole("heading", { name: "Ada and Bo share the win" })).toBeVisible();
  await expect(page.locator(".podium .step")).toHaveText(["1st", "1st"]);
  await press(page, "Room");
  await expect(person(page, "Bo")).toContainText("1 win");
});

test("a screen reader hears the race, but not rivals' moves", async ({ newPage, server }) => {
  const page = await newPage({ reducedMotion: "reduce" });
  const room = await createRoom(server, { countdown_ms: 1000 });
  await joinRoom(page, room.url, "Ada");
  const heard = await listen(page);
  const bo = await seatBot(server, room, "Bo");
  await startNow(page);
  await bo.finish();
  await expect(racerTile(page, "Bo")).toHaveAttribute("data-status", "finished");
  await finishRace(server, page, "tab");
  await awaitResults(page);
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
  const script = await heard();
  expect(script).toMatch(/Bo joined.*starts in 1 second.*Go!.*Bo finished.*You finished/s);
  expect(script).toMatch(/Race over\. Bo wins\. You came 2nd of 2/);
  expect(script.match(/^Disk \d from/gm)).toHaveLength(7);
});

test("with 64 racing, a phone keeps its board, and the leader in view", async ({
  newPage,
  server,
}) => {
  const room = await createRoom(server);
  const page = await joinRoom(await newPage(PHONE), room.url, "Ada");
  const names = Array.from({ length: 63 }, (_, i) => `Racer ${i + 1}`);
  const bots = await seatBots(server, room, names);
  await startNow(page);
  await expect(page.locator(".racer")).toHaveCount(63);
  await bots[50].play([[0, 2]]);
  await expect(racerTile(page, "Racer 51")).toBeInViewport({ ratio: 0.9 });
  await expect(ownBoard(page)).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByRole("button", { name: "Undo" })).toBeInViewport({ ratio: 0.99 });
  await play(page, [[0, 1]], "swipe");
  expect(await position(page)).toBe("23,1,");
  for (const bot of bots) bot.close();
});

test("ghosts are marked, hold nothing up, and the challenge goes back", async ({
  page,
  server,
}) => {
  const { results } = await playedRace(server, {}, { Bo: "shortest" });
  const { challenge } = await server.post("api/challenges", { race: results.race });
  await joinRoom(page, (await createRoom(server, { challenge })).url, "Ada");
  await expect(person(page, "Bo")).toContainText("ghost");
  await expect(page.getByText("1 player", { exact: true })).toBeVisible();
  await startNow(page);
  await expect(racerTile(page, "Bo")).toContainText("ghost");
  await expect(boardOf(page, "Bo")).toHaveAttribute("data-position", ",,123");
  await finishRace(server, page);
  await expect(page.getByText("behind Bo (ghost)")).toBeVisible();
  await expect(page.getByText("Ada found 7 moves")).toBeVisible();
  await press(page, "Share");
  await expect(page.getByRole("button", { name: "Send the challenge back" })).toBeVisible();
});

test("a raced daily makes the streak, even before the others finish", async ({ page, server }) => {
  await duel(server, page, { puzzle: "daily" });
  await finishRace(server, page);
  const { date } = await server.get("api/daily");
  const kept = (day) => import("/records/records.js").then((records) => records.dailyRecord(day));
  await expect.poll(() => page.evaluate(kept, date)).toMatchObject({ raced: true, late: false });
  await awaitScreen(page, "race");
});

test("the room remembers who first found the fewest moves", async ({ page, server }) => {
  const { room } = await playedRace(server, {}, { Bo: "shortest" });
  const cy = await seatBot(server, room, "Cy");
  await joinRoom(page, room.url, "Ada");
  cy.send({ type: "ready", ready: true });
  await press(page, "Rematch");
  await play(page, [[0, 1]]);
  await finishRace(server, page);
  cy.send({ type: "resign" });
  const fewest = "Ada found 8 moves: 1 over par. The room's best is 7, by Bo in race 1.";
  await expect(page.getByText(fewest)).toBeVisible();
  await press(page, "History");
  await page.getByText("Fewest moves on each puzzle").click();
  await expect(page.getByText("Bo: 7 moves, level with par")).toBeVisible();
});

test("a hint taken in a race stays with the daily when it is played alone", async ({
  page,
  server,
}) => {
  await joinRoom(page, (await createRoom(server, { puzzle: "daily" })).url, "Ada");
  await startNow(page);
  await press(page, "Hint");
  await expect(page.locator(".callout")).toHaveText("You took a hint: two stars at most.");
  await resign(page);
  await awaitScreen(page, "results");
  await press(page, "Room");
  await expect(page.getByRole("region", { name: "Next race" })).toContainText("Medium words");
  await openSolo(page, "words");
  await finishRace(server, page);
  await expectStars(page, 2);
});

test("a hint taken alone stays with the daily when it is raced", async ({ page, server }) => {
  await openSolo(page, "words");
  await press(page, "Hint");
  await press(page, "Take a hint");
  await expect(page.locator("#star-goal")).toHaveText(/^★★ in/);
  await joinRoom(page, (await createRoom(server, { puzzle: "daily" })).url, "Ada");
  await startNow(page);
  await finishRace(server, page);
  await awaitScreen(page, "results");
  const dailies = () =>
    page.evaluate(() => Object.values(JSON.parse(localStorage["hanoi-race:scores"]).dailies ?? {}));
  await expect.poll(dailies).toMatchObject([{ hinted: true, stars: 2 }]);
});
