/** Word boards alone: the daily, its calendar, practice and the backup edition. */

import { addDays } from "../../client-web/public/records/streaks.js";
import { backupSetup } from "../../client-web/public/solo/backup-boards.js";
import { caption, ownBoard, play, position, shortestRoute } from "./support/play.js";
import {
  control,
  dailyOf,
  expectPosition,
  expectStars,
  figure,
  openSolo,
  result,
  setTabHidden,
  subtitle,
  travelTo,
} from "./support/solo.js";
import { expect, test } from "./support/test.js";

async function win(page, server) {
  await play(page, await shortestRoute(server, page));
  await expect(result(page)).toBeVisible();
}

test("the page asks for the seed alone, and tells the server nothing of the play", async ({
  page,
  server,
  context,
}) => {
  const daily = await dailyOf(server);
  const calls = [];
  page.on("request", (request) => {
    if (request.url().includes("/api/")) calls.push(request.url().replace(server.url, ""));
  });
  await openSolo(page, "words");
  await expectPosition(page, daily.board.tubes.join());
  await expect(figure(page, "Par")).toHaveText(String(daily.par));
  await expect(figure(page, "Best possible")).toHaveText(String(daily.shortest));
  await win(page, server);
  await openSolo(page, "hanoi");
  await control(page, "Scramble").click();
  await control(page, "Hint").click();
  await win(page, server);
  expect(calls).toEqual(["api/daily"]);
  expect(await context.cookies()).toEqual([]);
  await expect(page.getByText("Your play stays in this browser")).toBeVisible();
});

test("a win shows par, the shortest, the words, a strip and a snippet that works", async ({
  page,
  server,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const daily = await dailyOf(server);
  await openSolo(page, "words");
  await play(page, daily.route);
  // On a rare day par is so near the shortest route that it earns three.
  const stars = 2 * daily.par <= 3 * daily.shortest ? 3 : 2;
  await expectStars(page, stars);
  const words = (await position(page)).split(",").filter(Boolean);
  await expect(page.locator(".found li")).toHaveText(words);
  await expect(result(page)).toContainText(`${daily.par} moves: you matched it`);
  await expect(result(page)).toContainText(
    `${daily.shortest} moves: you took ${daily.par - daily.shortest} more`,
  );

  await control(page, "Copy result").click();
  await expect(page.locator(".toast")).toHaveText("Copied.");
  const strip = await page.evaluate(() => navigator.clipboard.readText());
  expect(strip).toContain(`${"⭐".repeat(stars)} ${daily.par} moves`);
  expect(strip).toContain(`words?date=${daily.date}`);
  for (const word of words) expect(strip).not.toContain(word);

  await control(page, "Watch: Best possible").click();
  await control(page, "Go to the end").click();
  await expect(page.locator("dialog .board.won")).toBeVisible();
  await expect(page.getByLabel("Position", { exact: true })).toHaveValue(String(daily.shortest));
  await page.keyboard.press("Escape");

  await page.getByText("Rebuild this board").click();
  const printed = page.waitForEvent("console");
  await page.evaluate(`(async () => { ${await page.locator(".snippet").textContent()} })()`);
  expect((await printed).text()).toBe(`${JSON.stringify(daily.board.tubes)} ${daily.par}`);
});

test("a win's moves are coloured when asked for, and a failure can be tried again", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/api\/solve/);
  await openSolo(page, "words?key=words-easy-e1:demo");
  const route = await shortestRoute(server, page);
  await play(page, [route[0], route[0].toReversed(), ...route]);
  const strip = page.locator(".strip");
  await expect(strip).toContainText(`Par 16 · Best possible ${route.length}`);
  await expect(strip).not.toContainText("🟩");
  await page.route("**/api/solve", (request) => request.abort(), { times: 1 });
  await control(page, "Colour my moves").click();
  await expect(page.locator(".toast")).toContainText("cannot be reached");
  await control(page, "Colour my moves").click();
  await expect(strip).toContainText(`🟩🟥${"🟩".repeat(route.length)}`);
  await expect(strip).toContainText(`${route.length + 1} best · 1 backward`);
});

test("a hint comes from the server and caps the stars; one that fails is free", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/api\/solve/);
  await openSolo(page, "words");
  await page.route("**/api/solve", (route) => route.abort(), { times: 1 });
  await control(page, "Hint").click();
  await control(page, "Take a hint").click();
  await expect(caption(page)).toContainText("No hint: The server cannot be reached");
  await expect(page.locator("#star-goal")).toHaveText(/^★★★ in \d+ moves or fewer$/);
  const route = await shortestRoute(server, page);
  await page.keyboard.press("h");
  await control(page, "Take a hint").click();
  await expect(caption(page)).toContainText(/aim for [A-Z]{4}/);
  await play(page, route);
  await expectStars(page, 2);
});

test("Reset keeps the day's count, and only the first finish is recorded", async ({
  page,
  server,
}) => {
  const daily = await dailyOf(server);
  await openSolo(page, "words");
  await play(page, daily.route.slice(0, 2));
  await control(page, "Reset").click();
  await openSolo(page, "words");
  await expectPosition(page, daily.board.tubes.join());
  await win(page, server);
  await expect(page.locator("#moves")).toHaveText(String(daily.shortest + 2));
  await openSolo(page, "words");
  await control(page, "Play again").click();
  await win(page, server);
  await expect(page.locator("#moves")).toHaveText(String(daily.shortest));
  await expect(page.locator(".strip")).toContainText(`${daily.shortest + 2} moves`);
  await expect(figure(page, "Solved")).toHaveText("1");
});

test("a board begun at 23:58 and won at 00:03 counts for the day that it was set", async ({
  page,
  server,
}) => {
  await travelTo(page, server, "2026-03-10T23:58:00Z");
  await openSolo(page, "words");
  await play(page, (await shortestRoute(server, page)).slice(0, 3));
  const halfway = await position(page);

  await travelTo(page, server, "2026-03-11T00:03:00Z");
  await openSolo(page, "words");
  await expectPosition(page, halfway);
  await expect(subtitle(page)).toHaveText("Daily · 10 March 2026");
  await win(page, server);
  await expect(page.locator(".strip")).toContainText("10 March 2026");

  await openSolo(page, "words");
  await expect(subtitle(page)).toHaveText("Daily · 11 March 2026");
  await win(page, server);
  await expect(result(page)).toContainText("2-day streak");
  await control(page, "Stats").click();
  await expect(figure(page.getByRole("dialog"), "Streak")).toHaveText("2");
});

test("yesterday's board gives way once it is reset", async ({ page, server }) => {
  await travelTo(page, server, "2026-03-10T23:58:00Z");
  await openSolo(page, "words");
  await play(page, (await shortestRoute(server, page)).slice(0, 1));
  await page.clock.setFixedTime("2026-03-11T00:03:00Z");
  await setTabHidden(page, false);
  await expect(page.locator("#notice")).toHaveText("A new board is ready");
  await travelTo(page, server, "2026-03-11T00:03:00Z");
  await openSolo(page, "words");
  await control(page, "Reset").click();
  await openSolo(page, "words");
  await expect(subtitle(page)).toHaveText("Daily · 11 March 2026");
});

for (const [timezoneId, moment, next] of [
  ["Pacific/Kiritimati", "2026-03-10T12:00:00Z", "Wednesday 14:00 your time, in 12 h 0 min"],
  ["Pacific/Pago_Pago", "2026-03-10T05:00:00Z", "Tuesday 13:00 your time, in 19 h 0 min"],
  // The clocks there go forward at 07:00 UTC.
  ["America/New_York", "2026-03-08T03:00:00Z", "Sunday 20:00 your time, in 21 h 0 min"],
]) {
  test(`${timezoneId} has everybody's daily, and the next one's local time`, async ({
    newPage,
    server,
  }) => {
    const page = await newPage({ timezoneId });
    await travelTo(page, server, moment);
    await openSolo(page, "words");
    await expectPosition(page, (await dailyOf(server, moment.slice(0, 10))).board.tubes.join());
    await expect(subtitle(page)).toContainText(`${Number(moment.slice(8, 10))} March`);
    await expect(page.locator("#next-board")).toContainText(next);
  });
}

test("a past daily earns stars but no streak, by its date or by its key", async ({
  page,
  server,
}) => {
  const yesterday = await dailyOf(server, addDays((await dailyOf(server)).date, -1));
  await openSolo(page, "words");
  await page.getByText("Earlier dailies").click();
  await page.getByLabel("Date").fill(yesterday.date);
  await control(page, "Open").click();
  await expectPosition(page, yesterday.board.tubes.join());
  await openSolo(page, `words?key=${yesterday.key}`);
  await expect(subtitle(page)).toContainText("Past daily");
  await win(page, server);
  await expect(figure(page, "Solved")).toHaveText("1");
  await expect(figure(page, "Streak")).toHaveText("0");
  await expect(page.locator("#week [aria-current]")).toHaveAccessibleName(/3 of 3 stars/);
});

test("practice boards come in four tiers, and leave the dailies alone", async ({
  page,
  server,
}) => {
  await openSolo(page, "words");
  const bands = { Expert: [13, 40], Hard: [11, 12], Medium: [8, 10], Easy: [5, 7] };
  for (const [tier, [least, most]] of Object.entries(bands)) {
    await page.getByRole("link", { name: tier }).click();
    await expect(subtitle(page)).toHaveText(`Practice · ${tier}`);
    const { length } = await shortestRoute(server, page);
    expect(length).toBeGreaterThanOrEqual(least);
    expect(length).toBeLessThanOrEqual(most);
  }
  const address = page.url();
  await page.reload();
  await win(page, server);
  expect(page.url()).toBe(address);
  await expect(figure(page, "Solved")).toHaveText("0");
  await page.getByRole("link", { name: "Next board" }).click();
  await expect(page.locator("#moves")).toHaveText("0");
});

test("an address that names no board says why, and offers today's", async ({ page }) => {
  for (const [query, cause] of [
    ["date=2999-01-01", "has not been set yet"],
    ["date=2026-02-30", "is not a date"],
    ["tier=constructor", "is not a tier"],
    ["key=hanoi-3", "names no word board"],
  ]) {
    await page.goto(`words?${query}`);
    await expect(page.locator("#notice")).toContainText(cause);
  }
  await page.getByRole("link", { name: "Play today's board" }).click();
  await expect(ownBoard(page)).toBeVisible();
});

test("without the seed there is a labelled backup, which leaves the streak alone", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/api\/daily/);
  await page.route("**/api/daily", (route) => route.abort());
  await openSolo(page, "words");
  await expect(subtitle(page)).toHaveText("Backup edition");
  await win(page, server);
  await expectStars(page, 3);
  await expect(figure(page, "Streak")).toHaveText("0");
  await page.unrouteAll();
  await page.getByRole("link", { name: "Try again" }).click();
  await expect(subtitle(page)).toContainText("Daily");
  await expect(figure(page, "Solved")).toHaveText("0");
});

test("a broken engine trips the parity check, which logs it and plays the backup", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/Parity failure/);
  const broken = `export * from "./hanoi-engine.js?sound";
    import { puzzle as sound } from "./hanoi-engine.js?sound";
    export const puzzle = (key) => ({ ...sound(key), route: sound(key).route.slice(0, -1) });`;
  await page.route(/hanoi-engine\.js$/, (route) =>
    route.fulfill({ body: broken, contentType: "text/javascript" }),
  );
  const logged = page.waitForEvent("console", (message) => message.type() === "error");
  await openSolo(page, "words");
  expect((await logged).text()).toMatch(/^Parity failure on words-medium/);
  await expect(subtitle(page)).toHaveText("Backup edition");
  await win(page, server);
  await expect(figure(page, "Solved")).toHaveText("0");
});

test("a year of dailies passes the parity check in the browser", async ({ page, server }) => {
  const { date: today } = await server.get("api/daily");
  const year = [];
  for (let day = 0; day < 366; day++)
    year.push(await server.get(`api/daily?date=${addDays(today, -day)}`));
  await page.goto("guide");
  const backups = await page.evaluate(async (dailies) => {
    const { buildChecked } = await import("./solo/word-boards.js");
    return dailies.map(
      ({ puzzle_id, seed }) => buildChecked({ key: `${puzzle_id}:${seed}` }).backup,
    );
  }, year);
  expect(backups).toEqual(Array(366).fill(null));
});

test("each backup board's shortest is the solver's", async ({ server }) => {
  for (let day = 0; day < 7; day++) {
    const { board, shortest } = backupSetup(addDays("2026-12-25", day));
    expect((await server.post("api/solve", { board })).length).toBe(shortest);
  }
});

test("a daily that is begun days late, in a tab left open, makes no streak", async ({
  page,
  server,
}) => {
  await travelTo(page, server, "2026-03-01T12:00:00Z");
  await openSolo(page, "words");
  await page.clock.setFixedTime("2026-03-03T12:00:00Z");
  await play(page, await shortestRoute(server, page));
  await expectStars(page, 3);
  const { dailies } = await page.evaluate(() => JSON.parse(localStorage["hanoi-race:scores"]));
  expect(dailies).toMatchObject({ "2026-03-01": { late: true } });
});
