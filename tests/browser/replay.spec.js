import { puzzle, replay } from "../../client-web/public/hanoi-engine.js";
import { tubeWords } from "../../client-web/public/hanoi-words.js";
import { expectAccessible, PHONE, play } from "./support/play.js";
import * as race from "./support/race.js";
import {
  comment,
  expectFigures,
  expectPosition,
  openReplay,
  openTab,
  pegMoves,
  SLOPPY_TOWER,
  sloppyWords,
  studyBoard,
  WORDS_KEY,
} from "./support/replay.js";
import { expect, test } from "./support/test.js";

const { press } = race;
const TOWER_RUNS = { Ada: "shortest", "<b>Bo</b>": SLOPPY_TOWER, Cy: pegMoves("AB") };
const card = (page, name) => page.locator(".racer", { hasText: name });
const boardOf = (page, name) => card(page, name).locator(".board");
const wordsAfter = (board, route) => tubeWords(replay(board, route).at(-1)).filter(Boolean);

test("all boards play on one timeline, with step, scrub and speed", async ({ page, server }) => {
  const { race: id } = await openReplay(page, server, {}, TOWER_RUNS);
  await expect(page.locator(".racer-name")).toHaveText(["1Ada", "2<b>Bo</b>", "–Cy"]);
  await expectPosition(boardOf(page, "Ada"), "123,,");
  await expect(card(page, "Ada")).toContainText("7 to go");

  await press(page, "Step forward");
  await expectPosition(boardOf(page, "Ada"), "23,,1");
  await expect(page.locator("#announcer")).toContainText("Ada, move 1: disk 1 from A to C");
  await page.keyboard.press("ArrowRight");
  await expectPosition(boardOf(page, "Ada"), "3,2,1");
  await expectPosition(boardOf(page, "Bo"), "123,,");
  await page.keyboard.press("Shift+ArrowLeft");
  await expectPosition(boardOf(page, "Ada"), "123,,");

  const { standings } = await server.get(`api/races/${id}`);
  await page.getByRole("slider", { name: "Position" }).fill(String(standings[1].ms));
  await expectPosition(boardOf(page, "Bo"), ",,123");
  await expectAccessible(page);

  await press(page, "Go to the start");
  await page.getByLabel("Speed").selectOption("16");
  await press(page, "Play");
  await expect(card(page, "Cy")).toContainText("Resigned");
  await expectPosition(boardOf(page, "Cy"), "23,1,");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
});

test("speed sets how fast the clock runs, and Space pauses it", async ({ page, server }) => {
  await page.clock.install();
  await openReplay(page, server, { puzzle: "hanoi-5" }, { Ada: "shortest" }, "#routes");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.getByLabel("Speed").selectOption("4");
  await press(page, "Play");
  await page.clock.runFor(1500);
  await expect(page.locator(".transport-readout")).toHaveText("8 of 31 moves");
  await page.keyboard.press("Space");
  await page.clock.runFor(1500);
  await expect(page.locator(".transport-readout")).toHaveText("8 of 31 moves");
});

test("the chart has a line for each player, marks mistakes and seeks", async ({ page, server }) => {
  await openReplay(page, server, {}, TOWER_RUNS);
  await expect(page.locator(".chart-line")).toHaveCount(3);
  await expect(page.locator(".chart-slip")).toHaveCount(0);
  await card(page, "Bo").getByRole("button").click();
  await expect(page.locator(".chart-slip")).toHaveCount(2);
  await expect(page.getByRole("img", { name: /^Chart/ })).toHaveAccessibleName(
    /<b>Bo<\/b> goes from 7 to 0. Moves that lost ground: 2/,
  );
  const { width } = await page.locator(".chart").boundingBox();
  await page.locator(".chart").click({ position: { x: width - 2, y: 20 } });
  await expectPosition(boardOf(page, "Cy"), "23,1,");
});

test("the review marks each mistake and plays the better line", async ({ newPage, server }) => {
  const page = await newPage({ ...PHONE, viewport: { width: 320, height: 640 } });
  await openReplay(page, server, {}, TOWER_RUNS);
  await press(page, "Go to the end");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Review <b>Bo</b>" }).tap();
  await expect(page).toHaveURL(/#review-1$/);
  await expect(page.locator(".review-summary")).toContainText(
    "10 moves, 3 more than the best possible",
  );
  await expectFigures(page, ["80%", "8", "1", "1"]);
  await expect(comment(page)).toContainText("Wasted: still 7 to go. Better was disk 1 from A to C");
  await expect(studyBoard(page).locator(".board-arrows > :is(.bad, .good)")).toHaveCount(2);
  await expectAccessible(page);

  await press(page, "Next mistake");
  await expect(comment(page)).toContainText("Backward: from 5 to 6 to go");
  await expect(page.locator(".move[aria-current]")).toHaveAccessibleName("4. B→A Backward");
  await press(page, "Play better line");
  await expect(comment(page)).toContainText("Won in 8 moves");
  await press(page, "Back to the game");
  await expectPosition(studyBoard(page), "3,2,1");

  await page.getByRole("button", { name: "10. A→C" }).tap();
  await expect(studyBoard(page)).toBeInViewport();
  await expect(comment(page)).toContainText("Best: it wins");
  await page.getByLabel("Player").selectOption("Cy");
  await page.reload();
  await expect(page.locator(".review-summary")).toContainText("Resigned after 1 move");
});

test("a word race is judged by the solver, and shows both routes", async ({ page, server }) => {
  const { board, route: setters, par } = puzzle(WORDS_KEY);
  const { route: shortest } = await server.post("api/solve", { key: WORDS_KEY });
  const runs = { Ada: await sloppyWords(server, WORDS_KEY), Bo: "resign" };
  const results = await openReplay(page, server, { puzzle: WORDS_KEY }, runs, "#review-0");
  const { better } = await server.get(`api/races/${results.race}/review/0`);
  const [from, to] = better[0].map((tube) => tube + 1);
  await expect(comment(page)).toContainText(
    new RegExp(`Better was . from tube ${from} to tube ${to}`),
  );
  await press(page, "Play better line");
  await page.getByLabel("Speed").selectOption("16");
  await expect(comment(page)).toContainText(`Won in ${shortest.length} moves`);

  await page.getByLabel("Player").selectOption("Bo");
  await expect(comment(page)).toContainText(`The win was ${shortest.length} moves away`);

  await openTab(page, "Routes");
  for (const [name, route] of [
    [`Best possible ${shortest.length} moves`, shortest],
    [`Par ${par} moves`, setters],
  ]) {
    const choice = page.getByRole("button", { name });
    await expect(choice.locator(".word-tile")).toHaveText(wordsAfter(board, route));
    await choice.click();
    await press(page, "Go to the end");
    await expectPosition(studyBoard(page), replay(board, route).at(-1).tubes.join());
  }
  await expectAccessible(page);
  await page.goBack();
  await expect(page.getByLabel("Player")).toBeVisible();
});

test("a review that fails says why and can be tried again", async ({ page, server, problems }) => {
  problems.allow(/503/);
  const json = { type: "error", code: "busy", message: "The solver is busy." };
  await page.route("**/review/*", (route) => route.fulfill({ status: 503, json }));
  await openReplay(page, server, { puzzle: WORDS_KEY }, { Ada: "shortest" }, "#review");
  await expect(page.getByText(json.message)).toBeVisible();
  await page.unrouteAll();
  await press(page, "Try again");
  await expect(page.locator(".study-figures dd").first()).toHaveText("100%");
});

test("a crowd of word runs is charted five at first, the rest on request", async ({
  page,
  server,
}) => {
  const runs = Object.fromEntries([..."ABCDEFGH"].map((name) => [name, "shortest"]));
  await openReplay(page, server, { puzzle: WORDS_KEY }, runs);
  await expect(page.locator(".racer")).toHaveCount(8);
  await press(page, "Chart 3 more players");
  await expect(page.locator(".chart-line")).toHaveCount(8);
});

test("the daily's replay is a spoiler, and watching it counts as a hint", async ({
  page,
  server,
}) => {
  const { results } = await race.playedRace(server, { puzzle: "daily" }, { Ada: "shortest" });
  const { route } = await server.post("api/solve", { key: results.key });
  await page.goto(`replay/${results.race}#routes`);
  await expect(page.getByRole("heading", { name: "Spoilers ahead" })).toBeVisible();
  await expect(page.locator(".board")).toHaveAttribute("data-position", /^[?,]+$/);
  await expect(page.locator(".word-tile, .move")).toHaveCount(0);
  await expectAccessible(page);
  const solo = await page.getByRole("link", { name: "Play it first" }).getAttribute("href");

  await press(page, "Watch anyway");
  await expect(page.getByRole("button", { name: "Best possible" })).toBeVisible();
  await page.goto(solo);
  await play(page, route);
  await expect(page.locator(".stars.large")).toHaveAccessibleName("2 of 3 stars");
});

test("one who finished the race goes straight to their review, and stays in the room", async ({
  page,
  server,
}) => {
  const { url } = await race.createRoom(server);
  await race.joinRoom(page, url, "Ada");
  await race.startNow(page);
  await play(page, SLOPPY_TOWER);
  const review = await race.followLink(page, "Review my moves");
  await expectFigures(review, ["80%", "8", "1", "1"]);
  await race.startNow(page);
});

test("an unknown race says so and offers a new one", async ({ page, problems }) => {
  problems.allow(/404/);
  await page.goto(`replay/${"0".repeat(32)}`);
  await expect(page.getByRole("heading", { name: "No such race" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Start a new race" })).toBeVisible();
  await expectAccessible(page);
});
