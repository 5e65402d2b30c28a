import { ENLARGED, enlarge, expectNoOverflow } from "./support/large-text.js";
import { createLeague, giveMembership, joinAll, playAttempt } from "./support/league.js";
import { expect, test } from "./support/league-test.js";
import { ownBoard, play, shortestRoute } from "./support/play.js";
import {
  awaitBoard,
  awaitResults,
  awaitScreen,
  createRoom,
  finishRace,
  joinRoom,
  knock,
  ownMoves,
  press,
  seatBots,
  startNow,
} from "./support/race.js";
import { openReplay, openTab, SLOPPY_TOWER, studyBoard } from "./support/replay.js";
import { awaitStage } from "./support/watch.js";

const RIVALS = ["Bo", "Wolfeschlegelsteinhausen"];
const USUAL = { width: 1280, height: 720, text: 16 };

test.use({ contextOptions: { reducedMotion: "reduce" } });

async function expectFits(page, screen) {
  for (const [way, size] of Object.entries(ENLARGED)) {
    await enlarge(page, size);
    await expectNoOverflow(page, `${screen}, at ${way}`);
  }
  await enlarge(page, USUAL);
}

async function expectDialogFits(page, opener) {
  await press(page, opener);
  await expect(page.getByRole("dialog")).toBeVisible();
  await expectFits(page, opener);
  await page.keyboard.press("Escape");
}

test("the front page, solo play and the guides fit", async ({ page, server }) => {
  for (const [path, drawn] of [
    ["./", ".picker"],
    ["words", ".board-stack"],
    ["solver", ".board"],
    ["scores", "h1"],
    ["verify", "h1"],
    ["guide", ".board"],
    ["boards", "h1"],
    ["hanoi?disks=3", ".board-stack"],
  ]) {
    await page.goto(path);
    await expect(page.locator(`main ${drawn}:visible`).first()).toBeVisible();
    await expectFits(page, path);
  }
  await play(page, await shortestRoute(server, page));
  await expect(page.locator(".result")).toBeVisible();
  await expectFits(page, "a solo result");
  await expectDialogFits(page, "Preferences");
});

test("a player's every screen fits", async ({ page, server }) => {
  const room = await createRoom(server, { puzzle: "words-easy" });
  await page.goto(room.url);
  await expect(page.getByLabel("Your name")).toBeVisible();
  await expectFits(page, "the door");
  await knock(page, "Ada");
  await awaitScreen(page, "lobby");
  const [bo, cy] = await seatBots(server, room, RIVALS);
  await expect(page.locator(".person")).toHaveCount(3);
  await expectFits(page, "the lobby");
  for (const opener of ["Change settings", "QR code", "Rules and room", "Add computer"]) {
    await expectDialogFits(page, opener);
  }
  await startNow(page);
  await expectFits(page, "a race");
  await finishRace(server, page);
  await expect(page.getByText("Finished!")).toBeVisible();
  await expectFits(page, "a finished race");
  await cy.finish();
  bo.send({ type: "resign" });
  await awaitResults(page);
  await expect(page.locator(".standings")).toBeVisible();
  await expectFits(page, "the results");
  for (const opener of ["History", "Share"]) await expectDialogFits(page, opener);
});

const raceHeights = (page) =>
  page.evaluate(() => ({
    tile: document.querySelector(".own .board-piece").getBoundingClientRect().height,
    rivals: document.querySelector(".tiles").offsetHeight,
    scroll: document.documentElement.scrollHeight - innerHeight,
  }));

for (const [rivals, settings, names] of [
  ["two rivals", {}, RIVALS],
  ["one rival", {}, RIVALS.slice(1)],
  ["two computers", { rivals: [1, 2] }, []],
  ["covered boards", { covered: true }, RIVALS],
]) {
  test(`with ${rivals}, large text shrinks the rivals and spares one's own board`, async ({
    page,
    server,
  }) => {
    const room = await createRoom(server, { puzzle: "words-hard", ...settings });
    await joinRoom(page, room.url, "Ada");
    await seatBots(server, room, names);
    await startNow(page);
    await expect(ownBoard(page)).toBeVisible();
    for (const screen of [
      { width: 390, height: 664 },
      { width: 360, height: 640 },
    ]) {
      const heights = {};
      for (const text of [16, 20, 24, 32]) {
        const label = `${text} px text at ${screen.width}×${screen.height}`;
        await enlarge(page, { ...screen, text });
        await expectNoOverflow(page, label);
        heights[text] = await raceHeights(page);
        expect(heights[text].tile, label).toBeGreaterThanOrEqual(28);
        expect(heights[text].scroll, label).toBe(0);
      }
      expect(heights[32].rivals).toBeLessThan(heights[16].rivals);
    }
    await play(page, (await shortestRoute(server, page)).slice(0, 1), "click");
    await expect(ownMoves(page)).toHaveText("1");
    await press(page, "Undo");
    await expect(ownMoves(page)).toHaveText("2");
  });
}

test("a match fits, for a player and for a watcher", async ({ page, newPage, server }) => {
  const rounds = ["hanoi-3", "hanoi-3"];
  const room = await createRoom(server, { match: { rounds, break_ms: 120_000 } });
  await joinRoom(page, room.url, "Ada");
  const rivals = await seatBots(server, room, RIVALS);
  const watcher = await newPage({ reducedMotion: "reduce" });
  await watcher.goto(room.watch_url);
  await awaitStage(watcher, "lobby");
  await expectFits(watcher, "a watched lobby");
  for (const stage of ["break", "champion"]) {
    await startNow(page);
    await expect(watcher.locator(".lane")).toHaveCount(3);
    if (stage === "champion") await expectFits(watcher, "a watched round");
    for (const rival of rivals) {
      await rival.next("started");
      await rival.finish();
    }
    await finishRace(server, page);
    await expect(page.locator(".match-table")).toBeVisible();
    await expectFits(page, `the ${stage}`);
    await awaitStage(watcher, stage);
    await expectFits(watcher, `the watched ${stage}`);
  }
});

test("a countdown fits", async ({ page, server }) => {
  const room = await createRoom(server, { countdown_ms: 30_000 });
  await joinRoom(page, room.url, "Ada");
  await seatBots(server, room, RIVALS);
  await press(page, "Start now");
  await awaitScreen(page, "countdown");
  await expectFits(page, "the countdown");
});

test("a league and an attempt fit", async ({ page, server }) => {
  const league = await createLeague(server);
  const [ada, bo] = await joinAll(server, league, ["Ada", RIVALS[1]]);
  await giveMembership(page.context(), ada);
  const played = playAttempt(server, bo);
  await page.goto(league.url);
  await expect(page.getByRole("button", { name: "Play today" })).toBeVisible();
  await expectFits(page, "a league");
  await played;
  await press(page, "Play today");
  await awaitBoard(page);
  await expectFits(page, "an attempt");
  await finishRace(server, page);
  await expect(page.locator(".attempt-standing b")).toBeVisible();
  await expectFits(page, "an attempt's result");
  await page.goto(league.url);
  await expect(page.locator(".played")).toBeVisible();
  await expectFits(page, "a league's tables");
});

test("a replay and its review fit", async ({ page, server }) => {
  await openReplay(page, server, {}, { Ada: SLOPPY_TOWER, [RIVALS[1]]: "shortest" });
  await expect(page.locator(".racer")).toHaveCount(2);
  await expectFits(page, "a replay");
  await openTab(page, "Review");
  await expect(studyBoard(page)).toBeVisible();
  await expectFits(page, "a review");
});
