/** Race now: from the front page to the results, and the level that follows them. */

import { DESKTOP, expectAccessible, PHONE } from "./support/play.js";
import {
  awaitBoard,
  awaitResults,
  finishRace,
  press,
  recordToasts,
  resign,
  standings,
} from "./support/race.js";
import { expect, test } from "./support/test.js";

const roomOf = (server, page) => server.get(page.url().replace("/r/", "/api/rooms/"));
const storedLevel = (page) =>
  page.evaluate(() => JSON.parse(localStorage["hanoi-race:pace"]).level);

function expectRivals(server, page, levels) {
  return expect.poll(async () => (await roomOf(server, page)).settings.rivals).toEqual(levels);
}

async function raceNow(page, level) {
  await page.goto("./");
  if (level) {
    await page.evaluate((pace) => localStorage.setItem("hanoi-race:pace", JSON.stringify(pace)), {
      version: 1,
      level,
    });
  }
  await press(page, "Race now");
  await awaitBoard(page);
}

function expectToast(toasts, pattern) {
  return expect.poll(toasts).toMatchObject([{ text: expect.stringMatching(pattern) }]);
}

async function lose(page, toast) {
  const toasts = await recordToasts(page);
  await resign(page);
  await awaitResults(page);
  await expectToast(toasts, toast);
}

test("one tap starts a race with three computers, and a win brings faster ones", async ({
  newPage,
  server,
}) => {
  const page = await newPage(PHONE);
  await raceNow(page);
  const { settings, players } = await roomOf(server, page);
  expect(settings).toMatchObject({ rivals: [1, 1, 1], last_call_ms: 45_000 });
  expect(players.filter(({ ghost }) => !ghost).map(({ name }) => name)).toEqual(["Player"]);
  const toasts = await recordToasts(page);
  await finishRace(server, page);
  // How far the level rises depends on the margin, and so on how busy this machine is.
  await expectToast(toasts, /Level up! You’re now level [23]\b/);
  const rows = await standings(page);
  expect(rows).toHaveLength(4);
  expect(rows[0]).toMatchObject({ rank: 1, name: "Player" });
  await expect(page.locator(".standings tbody tr", { hasText: /computer/i })).toHaveCount(3);
  await expectAccessible(page);

  const level = await storedLevel(page);
  await expectRivals(server, page, [1, level - 1, level]);
  await press(page, "Rematch");
  await awaitBoard(page);
  const racing = (await roomOf(server, page)).players.filter((one) => one.ghost && one.status);
  expect(racing.map((rival) => rival.level)).toEqual([1, level - 1, level]);
  await expectAccessible(page);

  await page.goto("./");
  await expect(page.getByText(`3 computers, level ${level}`)).toBeVisible();
  await expect(page.getByRole("link", { name: /With 3 computers/ })).toBeVisible();
  await expectAccessible(page);
});

test("a loss lowers the level once, through a reload and a second tab", async ({
  newPage,
  server,
}) => {
  const page = await newPage(DESKTOP);
  await raceNow(page, 6);
  await expectRivals(server, page, [4, 5, 6]);
  await page.reload();
  await awaitBoard(page);
  await lose(page, /Back to level 5/);
  await expectRivals(server, page, [3, 4, 5]);

  await page.reload();
  await awaitResults(page);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await awaitResults(second);
  // The next race is counted after any recount of the first would have been.
  await press(second, "Rematch");
  await awaitBoard(second);
  await lose(second, /Back to level 4/);
  await expectRivals(server, second, [2, 3, 4]);
  expect(await storedLevel(second)).toBe(4);
});

test("Race now plays the card that is chosen, under the name that is stored", async ({
  page,
  server,
}) => {
  await page.goto("./");
  await page.evaluate(() => {
    localStorage["hanoi-race:profile"] = JSON.stringify({ version: 1, name: "Ada" });
  });
  await page.getByRole("radio", { name: "Words" }).check();
  await press(page, "Race now");
  await awaitBoard(page);
  await expect(page.getByText(/in \d+ moves or fewer/)).toBeVisible();
  await finishRace(server, page);
  expect((await standings(page))[0].name).toBe("Ada");
  expect((await roomOf(server, page)).history[0].key).toMatch(/^words-easy/);
});
