/** Going from one solo board to another: what is kept, what asks first, and the way to today's. */

import { ownBoard, PHONE, play, position, shortestRoute } from "./support/play.js";
import {
  control,
  expectPosition,
  expectStars,
  figure,
  link,
  openSolo,
  setTabHidden,
  subtitle,
  travelTo,
} from "./support/solo.js";
import { expect, test } from "./support/test.js";

const moves = (page) => page.locator("#moves");

/** Makes two moves, and gives the position. */
async function begin(page, server) {
  await play(page, (await shortestRoute(server, page)).slice(0, 2));
  await expect(moves(page)).toHaveText("2");
  return position(page);
}

test("another scramble asks first, and the board that was left does not come back", async ({
  page,
  server,
}) => {
  await openSolo(page, "hanoi?key=hanoi-5:demo");
  const halfway = await begin(page, server);
  await control(page, "Another scramble").click();
  await expect(page.getByRole("dialog")).toContainText("your 2 moves");
  await control(page, "Keep playing").click();
  await expectPosition(page, halfway);
  await control(page, "Another scramble").click();
  await control(page, "Leave this board").click();
  await expect(page).not.toHaveURL(/demo/);

  const untouched = page.url();
  await control(page, "Another scramble").click();
  await expect(page).not.toHaveURL(untouched);
  await control(page, "Scramble").click();
  await control(page, "Scramble").click();
  await expect(moves(page)).toHaveText("0");
});

test("a new board of the same tier asks first, and another tier keeps the board", async ({
  page,
  server,
}) => {
  await openSolo(page, "words?key=words-easy-e1:demo");
  const halfway = await begin(page, server);
  await link(page, "Easy").click();
  await control(page, "Keep playing").click();
  await link(page, "Medium").click();
  await expect(subtitle(page)).toHaveText("Practice · Medium");
  await link(page, "Easy Carry on").click();
  await expectPosition(page, halfway);

  await link(page, "Easy").click();
  await control(page, "Leave this board").click();
  await page.waitForURL(/key=(?!.*demo)/);
  await openSolo(page, "words?tier=easy");
  await expect(moves(page)).toHaveText("0");
});

test("a look at a friend's board does not bury one's own half-played one", async ({
  page,
  server,
}) => {
  await openSolo(page, "words?key=words-easy-e1:demo");
  const tubes = await begin(page, server);
  await openSolo(page, "words?key=words-easy-e1:friend");
  await openSolo(page, "words?tier=easy");
  await expectPosition(page, tubes);

  await openSolo(page, "hanoi?key=hanoi-5:demo");
  const pegs = await begin(page, server);
  await openSolo(page, "hanoi?key=hanoi-5:friend");
  await control(page, "Scramble").click();
  await control(page, "Scramble").click();
  await expectPosition(page, pegs);
});

test("a backup board asks before it is left, is never practice, and sets no best", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/api\/daily/);
  await page.route("**/api/daily", (route) => route.abort());
  await openSolo(page, "words");
  const halfway = await begin(page, server);
  await page.unrouteAll();
  for (const way of ["Try again", "Hard"]) {
    await link(page, way).click();
    await control(page, "Keep playing").click();
  }
  const { rounds } = await page.evaluate(() => JSON.parse(localStorage["hanoi-race:rounds"]));
  await openSolo(page, "words?tier=medium");
  await expect(moves(page)).toHaveText("0");

  await openSolo(page, `words?key=${rounds[0].key}`);
  await expect(subtitle(page)).toHaveText("Backup edition");
  await expectPosition(page, halfway);
  await play(page, await shortestRoute(server, page));
  await expectStars(page, 3);
  await page.goto("scores");
  await expect(
    page
      .getByRole("row", { name: /Medium/ })
      .getByRole("cell")
      .last(),
  ).toHaveText("0");
});

test("a tab that was left for days leads to today's board, not the day after its own", async ({
  page,
  server,
}) => {
  await travelTo(page, server, "2026-03-10T12:00:00Z");
  await openSolo(page, "words");
  await begin(page, server);
  await travelTo(page, server, "2026-03-13T08:00:00Z");
  await setTabHidden(page, false);
  await link(page.locator("#notice"), "A new board is ready").click();
  await expect(subtitle(page)).toHaveText("Daily · 13 March 2026");
  await page.reload();
  await play(page, await shortestRoute(server, page));
  await expect(figure(page, "Streak")).toHaveText("1");
});

test("yesterday's address says that it is past, and offers today's board on the first screen", async ({
  newPage,
  server,
}) => {
  const page = await newPage(PHONE);
  await travelTo(page, server, "2026-03-10T12:00:00Z");
  await openSolo(page, "words?date=2026-03-10");
  await travelTo(page, server, "2026-03-11T08:00:00Z");
  await page.reload();
  await expect(page.locator("#notice")).toContainText("won’t add to your streak");
  await expect(link(page, "Play today's board")).toBeInViewport();
  await travelTo(page, server, "2026-03-12T08:00:00Z");
  await link(page, "Play today's board").tap();
  await expect(subtitle(page)).toHaveText("Daily · 12 March 2026");
});

test("the front page and a practice board lead to today's, past a half-played one", async ({
  page,
  server,
}) => {
  await travelTo(page, server, "2026-03-10T12:00:00Z");
  await openSolo(page, "words");
  await begin(page, server);
  await travelTo(page, server, "2026-03-11T08:00:00Z");
  await page.goto("./");
  await link(page, "Today’s words").click();
  await expect(subtitle(page)).toHaveText("Daily · 11 March 2026");
  await link(page, "Finish it").click();
  await expect(page.locator("#notice")).toContainText("still finish this one for your streak");
  await link(page, "Play today's board").click();
  await expect(subtitle(page)).toHaveText("Daily · 11 March 2026");
  await begin(page, server);
  await openSolo(page, "words?tier=easy");
  await travelTo(page, server, "2026-03-14T08:00:00Z");
  await link(page, "Today’s board").click();
  await expect(subtitle(page)).toHaveText("Daily · 14 March 2026");
});

test("a daily that was only looked at on its day is late by its key too", async ({
  page,
  server,
}) => {
  await travelTo(page, server, "2026-03-10T12:00:00Z");
  await openSolo(page, "words");
  const { puzzle_id, seed } = await server.get("api/daily?date=2026-03-10");
  await travelTo(page, server, "2026-03-14T08:00:00Z");
  await openSolo(page, `words?key=${puzzle_id}:${seed}`);
  await expect(subtitle(page)).toHaveText("Past daily · 10 March 2026");
});

test("a daily half played on the last day of edition 1 is finished on the first of edition 2", async ({
  page,
  ownServer,
}) => {
  const server = await ownServer(["--no-rate-limits"], { now: "2027-01-03T20:00:00Z" });
  await page.clock.setFixedTime("2027-01-03T20:00:00Z");
  await openSolo(page, `${server.url}words`);
  const halfway = await begin(page, server);

  server.setClock("2027-01-04T08:00:00Z");
  await page.clock.setFixedTime("2027-01-04T08:00:00Z");
  await page.reload();
  await expectPosition(page, halfway);
  await expect(ownBoard(page)).toHaveAttribute("data-json", /"edition":1/);
  await play(page, await shortestRoute(server, page));
  await expectStars(page, 3);

  await link(page, "Play today's board").click();
  await expect(ownBoard(page)).toHaveAttribute("data-json", /"edition":2/);
  const { puzzle_id, seed } = await server.get("api/daily");
  await openSolo(page, `${server.url}words?key=${puzzle_id}:${seed}`);
  await expect(subtitle(page)).toHaveText("Daily · 4 January 2027");
  await play(page, await shortestRoute(server, page));
  await expect(figure(page, "Streak")).toHaveText("2");
  await expect(page.locator(".strip")).toContainText("4 January 2027");
});
