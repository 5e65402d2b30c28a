/** The front page and the guides, and every solo page as people with disabilities meet it. */

import { DESKTOP, expectAccessible, PHONE, play, shortestRoute } from "./support/play.js";
import { awaitScreen, createRoom, joinRoom, seatBot } from "./support/race.js";
import { control, openSolo, result } from "./support/solo.js";
import { expect, test } from "./support/test.js";

const NARROWEST = { ...PHONE, viewport: { width: 320, height: 568 } };
const PAGES = ["./", "hanoi", "words", "solver", "scores", "guide", "boards", "word-list"];

const radio = (page, name) => page.getByRole("radio", { name, exact: true });

test("a newcomer has a link to send in two taps and a name", async ({ newPage, server }) => {
  const page = await newPage({ ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
  await page.goto("./");
  await expect(control(page, "Race a friend")).toBeInViewport({ ratio: 1 });
  await control(page, "Race a friend").tap();
  await expect(page.getByLabel("Your name")).toBeFocused();
  await page.keyboard.type("Ada\n");
  await control(page, "Copy link").tap();
  await expect(page.locator(".toast")).toHaveText("Copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const room = await server.get(link.replace("/r/", "/api/rooms/"));
  expect(room.players.map(({ name }) => name)).toEqual(["Ada"]);
});

test("any puzzle and the race options can be picked", async ({ page, server }) => {
  await page.goto("./");
  await radio(page, "Words").check();
  await radio(page, "Hard").check();
  await page.reload();
  await expect(radio(page, "Hard")).toBeChecked();
  await page.getByText("Options for friends").click();
  await page.getByLabel("Fewest moves").check();
  await page.getByLabel("Allow hints").uncheck();
  await page.getByLabel("Only I start").check();
  await control(page, "Race a friend").click();
  await page.waitForURL(/\/r\//);
  const { settings } = await server.get(page.url().replace("/r/", "/api/rooms/"));
  expect(settings).toMatchObject({
    puzzle: "words-hard",
    ranking: "fewest",
    hints: false,
    auto_start: false,
    last_call_ms: null,
  });
});

test("the cards reach all 17 kinds of puzzle, each with a last call", async ({ page }) => {
  const asked = [];
  await page.route("**/api/rooms", (route) => {
    asked.push(route.request().postDataJSON());
    // An empty answer keeps the page where it is.
    return route.fulfill({ body: "" });
  });
  await page.goto("./");
  const tryEachDifficulty = async () => {
    for (const level of await page
      .getByRole("group", { name: "Difficulty" })
      .getByRole("radio")
      .all()) {
      await level.check();
      await Promise.all([
        page.waitForResponse("**/api/rooms"),
        control(page, "Race a friend").click(),
      ]);
      await expect(page.getByRole("alert")).toBeVisible();
    }
  };
  await tryEachDifficulty();
  await page.getByLabel("Scrambled").uncheck();
  await tryEachDifficulty();
  await radio(page, "Words").check();
  await tryEachDifficulty();
  const towers = [3, 4, 5, 6, 7, 8].map((disks) => `hanoi-${disks}`);
  expect(asked.map(({ puzzle }) => puzzle)).toEqual([
    ...towers.map((tower) => `${tower}-scrambled`),
    ...towers,
    ...["easy", "medium", "hard", "expert"].map((tier) => `words-${tier}`),
    "daily",
  ]);
  for (const { last_call_ms } of asked) expect(last_call_ms).toBeGreaterThanOrEqual(30_000);
});

test("the three ways to play are in a phone's first screen", async ({ newPage }) => {
  for (const device of [PHONE, NARROWEST]) {
    const page = await newPage(device);
    await page.goto("./");
    for (const name of ["Race a friend", "Race now"]) {
      await expect(control(page, name)).toBeEnabled();
      await expect(control(page, name)).toBeInViewport({ ratio: 1 });
    }
    await expect(page.getByRole("link", { name: "Today’s words" })).toBeInViewport({ ratio: 1 });
  }
});

test("the rooms that you were in are listed until they are forgotten or gone", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/api\/rooms\//);
  const rooms = [];
  for (const friend of ["<b>Bo</b>", "Cy", "Di"]) {
    const room = await createRoom(server, { puzzle: "words-easy" });
    await seatBot(server, room, friend);
    await joinRoom(page, room.url, "Ada");
    await page.waitForFunction((id) => localStorage["hanoi-race:rooms"]?.includes(id), room.room);
    rooms.push(room);
  }
  const links = page.getByRole("region", { name: "Your rooms" }).getByRole("link");
  await page.goto("./");
  await expect(links).toHaveText([/Di.*Easy words/, /Cy/, /<b>Bo<\/b>/]);
  await expectAccessible(page);

  const gone = { type: "error", code: "room_not_found", message: "Gone." };
  await page.route(`**/${rooms[0].room}`, (route) => route.abort(), { times: 1 });
  await page.route(`**/${rooms[1].room}`, (route) => route.fulfill({ status: 404, json: gone }));
  await page.reload();
  await expect(links).toHaveText([/Di/, /Bo/]);
  await page.getByRole("button", { name: /Forget.*Di/ }).click();
  await page.reload();
  await expect(links).toHaveText([/Bo/]);
  await links.click();
  await awaitScreen(page, "lobby");
  await expect(page).toHaveURL(rooms[0].url);
});

test("a room that cannot be made says why, and can be tried again", async ({ page, problems }) => {
  problems.allow(/api\/rooms/);
  await page.goto("./");
  await page.route("**/api/rooms", (route) => route.abort(), { times: 1 });
  await control(page, "Race a friend").click();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await control(page, "Race a friend").click();
  await page.waitForURL(/\/r\//);
});

test("a code opens its room however it is typed, and a wrong one says so", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/404.*api\/rooms\/BBB/);
  const { room, url } = await server.post("api/rooms");
  const join = async (text) => {
    await page.goto("./");
    await page.getByLabel("Room code or link").fill(text);
    await page.keyboard.press("Enter");
  };
  for (const text of [room.toLowerCase().replaceAll("-", " "), `Come and race: ${url}`]) {
    await join(text);
    await expect(page).toHaveURL(`r/${room}`);
  }
  await join("hello");
  await expect(page.getByRole("alert")).toContainText("nine letters and digits");
  await join("BBB-BBB-BBB");
  await expect(page.getByRole("alert")).toContainText("No room here has that code");
});

test("without the clipboard API a result is still copied, or else selected", async ({
  page,
  server,
}) => {
  await page.addInitScript(() => {
    delete Navigator.prototype.clipboard;
    addEventListener("copy", () => {
      window.copied = document.activeElement.value;
    });
  });
  await openSolo(page, "hanoi");
  await play(page, await shortestRoute(server, page));
  await control(page, "Copy result").click();
  await expect(page.locator(".toast")).toHaveText("Copied.");
  expect(await page.evaluate(() => window.copied)).toContain("⭐⭐⭐ 7 moves");

  await page.evaluate(() => {
    document.execCommand = () => false;
  });
  await control(page, "Copy result").click();
  await expect(page.locator(".toast")).toContainText("The text is selected");
  expect(await page.evaluate(() => String(getSelection()))).toContain("⭐⭐⭐ 7 moves");
});

test("the chosen theme outlasts the page", async ({ page }) => {
  await page.goto("guide");
  await control(page, "Preferences").click();
  await page.getByLabel("Dark").check();
  await page.goto("scores");
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(22, 17, 31)");
});

test("the guide's example board is the one that its seed makes", async ({ page, server }) => {
  const { board, par } = await server.get("api/puzzles/words-easy-e1:demo");
  await page.goto("boards");
  await expect(page.locator(".board").last()).toHaveAttribute("data-position", board.tubes.join());
  await expect(page.locator("figcaption").last()).toContainText(`${par} moves`);
});

test("every link, anchor and icon leads somewhere", async ({ page, request }) => {
  const links = new Set();
  for (const path of PAGES) {
    await page.goto(path);
    const found = await page
      .locator("a[href], link[href]")
      .evaluateAll((all) => all.map(({ href }) => href));
    for (const link of found) links.add(link);
  }
  for (const { src } of (await (await request.get("manifest.json")).json()).icons) links.add(src);
  expect(links.size).toBeGreaterThan(25);
  for (const link of links) {
    const [address, anchor] = link.split("#");
    const response = await request.get(address);
    expect(response.status(), link).toBe(200);
    if (anchor) expect(await response.text(), link).toContain(`id="${anchor}"`);
  }
});

test("an unknown address, however deep, is a 404 with a way home", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/404.*no\/such\/page/);
  expect((await page.goto("no/such/page")).status()).toBe(404);
  await expect(page.locator(".board")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Start or join a race" }).click();
  await expect(page).toHaveURL(server.url);
});

for (const path of PAGES) {
  test(`${path} is accessible, and fits 320 px`, async ({ newPage }) => {
    const page = await newPage({ ...NARROWEST, reducedMotion: "reduce" });
    await page.goto(path);
    await expect(page.locator(".table-wait")).toHaveCount(0);
    for (const summary of await page.locator("summary").all()) await summary.click();
    await expectAccessible(page);
  });
}

test("each phase of a round is accessible", async ({ newPage, server }) => {
  const page = await newPage(DESKTOP);
  await openSolo(page, "words");
  await control(page, "Hint").click();
  await control(page, "Take a hint").click();
  await expect(page.locator(".board[data-hint]")).toBeVisible();
  await expectAccessible(page);
  await control(page, "Pause").click();
  await expectAccessible(page);
  await control(page, "Resume").click();
  await play(page, await shortestRoute(server, page));
  await result(page).getByText("Rebuild this board").click();
  await expectAccessible(page);
  for (const dialog of ["Stats", "Preferences", "Watch: Par"]) {
    await control(page, dialog).click();
    await expect(page.getByRole("dialog")).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  }
  await page.setViewportSize(NARROWEST.viewport);
  await expectAccessible(page);
  await openSolo(page, "hanoi");
  await play(page, await shortestRoute(server, page));
  await expectAccessible(page);
});
