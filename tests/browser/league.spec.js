/** A league from its start, as its members meet it day after day. */

import { CLIPBOARD, copy } from "./support/clipboard.js";
import { callAs, createLeague, giveMembership, joinAll, playAttempt } from "./support/league.js";
import { expect, test } from "./support/league-test.js";
import { DESKTOP, expectAccessible, ownBoard, PHONE, play, shortestRoute } from "./support/play.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const card = (page, name) => page.getByRole("region", { name, exact: true });
const rows = (page, name) => card(page, name).locator("tbody tr");
const comeBack = (page) =>
  page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

/** Plays the board that is being counted down, and goes back to the league. */
async function solve(server, page, detours = 0) {
  await expect(ownBoard(page)).toHaveClass(/\bopen\b/);
  const route = await shortestRoute(server, page);
  const detour = Array.from({ length: detours }, () => [route[0], route[0].toReversed()]).flat();
  await play(page, [...detour, ...route]);
  await expect(page.getByRole("heading", { name: /perfect|Solved/ })).toBeVisible();
  await page.goBack();
}

test("three members in three time zones play two days, and a month ends", async ({
  ownServer,
  newPage,
}) => {
  const server = await ownServer(["--no-rate-limits"], { now: "2027-03-31T20:00:00Z" });
  const device = (timezoneId, screen) =>
    newPage({ ...screen, ...CLIPBOARD, timezoneId, baseURL: server.url, reducedMotion: "reduce" });
  const ada = await device("Europe/London", DESKTOP);
  const bo = await device("America/Los_Angeles", PHONE);
  const cy = await device("Pacific/Auckland", PHONE);

  await ada.goto("./");
  await press(ada, "Start a league");
  await ada.getByLabel("League name").fill("The Lovelaces");
  await ada.getByLabel("Your name").fill("Ada");
  await ada.getByLabel("Kind of board").selectOption("Easy words");
  await expectAccessible(ada);
  await press(ada, "Start the league");
  const link = await copy(ada, "Copy link");
  expect(link).toBe(ada.url());
  await expectAccessible(ada);

  await bo.goto(link);
  await expect(bo.getByText("You get one attempt a day")).toBeVisible();
  await expectAccessible(bo);
  await bo.getByLabel("Your name").fill("Bo");
  await press(bo, "Play today");
  await press(ada, "Play today");
  await Promise.all([solve(server, ada), solve(server, bo, 1)]);
  await expect(card(bo, "Your board")).toContainText("Next board: Wednesday at 17:00");
  await expect(card(ada, "Your board")).toContainText("Next board: Thursday at 01:00");

  // It is Thursday morning for Cy, who still gets Wednesday's board and none of its words.
  await cy.goto("./");
  await cy.getByLabel("Room code or link").fill(`Join us! ${link}`);
  await press(cy, "Join");
  await cy.getByLabel("Your name").fill("Cy");
  await press(cy, "Join and play later");
  await expect(card(cy, "Today")).toContainText("Wednesday 31 March");
  await expect(rows(cy, "Today")).toHaveText([/Ada.*Thu 09:0/, /Bo/]);
  await expect(card(cy, "Today")).toContainText("Yet to play: Cy");
  await expect(cy.locator(".word-tile")).toHaveCount(0);
  await expect(cy.getByRole("link", { name: "Watch the replay" })).toHaveCount(0);

  await comeBack(ada);
  await expect(card(ada, "Today")).toContainText("Yet to play: Cy");
  await expect(ada.locator(".word-tile")).toHaveCount(6);
  const text = await copy(ada, "Copy standings");
  expect(text).toMatch(/^The Lovelaces · Wednesday 31 March\n🥇 Ada .*\n🥈 Bo .*\nYet to play: Cy/);
  expect(text.split("\n").at(-1)).toBe(link);
  for (const word of await ada.locator(".word-tile").allTextContents()) {
    expect(text).not.toContain(word);
  }

  server.setClock("2027-04-01T08:00:00Z");
  await cy.goto("./");
  await card(cy, "Your leagues").getByRole("link", { name: "Today’s board is waiting" }).click();
  await expect(card(cy, "Your board")).toContainText("open until Friday at 13:00");
  await press(cy, "Play yesterday");
  await comeBack(bo);
  await expect(card(bo, "Your board")).toContainText("Keep your 1-day streak");
  await press(bo, "Play today");
  await Promise.all([solve(server, cy, 2), solve(server, bo)]);
  await expect(card(cy, "Your board")).not.toContainText("yesterday");
  await expect(card(bo, "Members and streaks")).toContainText("Bo (you) 2-day streak");
  await expect(rows(bo, "April 2027").first()).toHaveText(/^1Bo/);

  await press(bo, "Earlier month");
  await expect(rows(bo, "March 2027").locator(".points")).toHaveText(["3", "2", "1"]);
  await expect(card(bo, "Day by day").getByRole("img", { name: /star/ })).toHaveCount(3);
  await press(bo, "Wednesday 31 March");
  await expect(rows(bo, "Wednesday 31 March")).toHaveText([/Ada/, /Bo/, /Cy/]);
  await expectAccessible(bo);

  server.setClock("2027-04-02T08:00:00Z");
  await comeBack(ada);
  await expect(card(ada, "Champions")).toContainText("Ada3 pointsMarch 2027");
  await card(ada, "Champions").getByRole("button").click();
  await press(ada, "Wednesday 31 March");
  await expectAccessible(ada);
  await ada.getByRole("link", { name: "Watch the replay" }).click();
  await expect(ada).toHaveURL(`${link}/2027-03-31/replay`);
  await expect(ada.locator(".board").first()).toBeVisible();
});

test("the page keeps itself current, and leaves the reader alone", async ({
  ownServer,
  page,
  problems,
}) => {
  problems.allow(/api\/leagues/);
  const server = await ownServer(["--no-rate-limits"], { now: "2027-03-10T23:00:00Z" });
  const league = await createLeague(server, { puzzle: "daily" });
  const [ada, bo] = await joinAll(server, league, ["Ada", "Bo"]);
  await giveMembership(page.context(), ada);
  await page.clock.install({ time: "2027-03-10T22:00:00Z" });
  await page.clock.pauseAt("2027-03-10T23:00:00Z");
  await page.goto(league.url);
  await expect(card(page, "Your board")).toContainText(/own daily streak.*practise/);

  await press(page, "Change name");
  await page.keyboard.type("Half typ");
  const scrolled = await page.evaluate(() => scrollY);
  await callAs(server, bo, "PATCH", `/members/${bo.member}`, { name: "Bob" });
  await page.clock.fastForward(31_000);
  await expect(page.locator("#members")).toContainText("Bob");
  await page.keyboard.type("ed");
  await expect(page.getByLabel("New name")).toHaveValue("Half typed");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Change name" })).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(scrolled);

  await page.context().setOffline(true);
  await page.clock.fastForward("59:20");
  await expect(page.getByRole("status")).toContainText("may be out of date");
  await page.context().setOffline(false);
  await expect(page.getByRole("status")).toHaveCount(0);

  server.setClock("2027-03-11T00:00:01Z");
  await page.clock.fastForward(11_000);
  await expect(card(page, "Today")).toContainText("Thursday 11 March");
  await expect(page.getByRole("button", { name: "Change name" })).toBeFocused();
});

test("a full league shows its top and the reader, and fits a phone", async ({
  newPage,
  server,
}) => {
  const league = await createLeague(server, { name: "W".repeat(40) });
  const names = Array.from({ length: 200 }, (_, i) => `${"W".repeat(14)}${i}`);
  const members = await joinAll(server, league, names);
  await Promise.all(members.slice(0, 15).map((member) => playAttempt(server, member)));
  const page = await newPage({ ...PHONE, viewport: { width: 320, height: 568 } });
  await page.goto(league.url);
  await expect(page.getByRole("heading", { name: "This league is full" })).toBeVisible();
  await expect(page.getByLabel("Your name")).toBeHidden();

  await page.goto(`${league.url}#seat=${members[199].token}`);
  await expect(rows(page, "Day by day")).toHaveCount(11);
  await expect(rows(page, "Day by day").last()).toContainText("199 (you)");
  await expect(card(page, "Today")).toContainText("and 173 others");
  await expectAccessible(page);
  await card(page, "Today").getByRole("button", { name: "Show all 15" }).click();
  await expect(rows(page, "Today")).toHaveCount(15);
  await card(page, "Day by day").getByRole("button", { name: "Show all 200" }).click();
  await expect(rows(page, "Day by day")).toHaveCount(200);
});
