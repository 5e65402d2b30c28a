import { formatDate } from "../../client-web/public/lib/format.js";
import { addDays } from "../../client-web/public/records/streaks.js";
import { CLIPBOARD, copy } from "./support/clipboard.js";
import {
  callAs,
  createLeague,
  giveMembership,
  joinAll,
  playAttempt,
  startAttempt,
} from "./support/league.js";
import { expect, test } from "./support/league-test.js";
import { expectAccessible, PHONE } from "./support/play.js";
import { awaitBoard, press } from "./support/race.js";
import { openTab } from "./support/replay.js";

const heading = (page) => page.getByRole("heading", { level: 1 });
const boards = (page) => page.locator(".racers .racer");

async function leagueOf(server, names, settings) {
  const league = await createLeague(server, settings);
  const members = await joinAll(server, league, names);
  const { today } = await callAs(server, members[0], "GET", "/me");
  const home = `${server.url}l/${league.league}`;
  return { members, home, today, address: `${home}/${today}/replay` };
}

test("a day's runs are replayed together, once the reader has played", async ({
  newPage,
  server,
  problems,
}) => {
  problems.allow(/409/);
  const settings = { name: "<i>Words</i>", puzzle: "words-easy" };
  const { members, home, today, address } = await leagueOf(server, ["Ada", "Bo", "Cy"], settings);
  const [ada, bo, cy] = members;
  await Promise.all([playAttempt(server, bo), playAttempt(server, cy, { resign: true })]);
  // There, a UTC date begins on the day before.
  const page = await newPage({
    timezoneId: "Pacific/Pago_Pago",
    ...CLIPBOARD,
  });
  await giveMembership(page.context(), ada);
  await page.goto(address);
  await expect(heading(page)).toHaveText("Play first");
  await expect(boards(page)).toHaveCount(0);
  await expectAccessible(page);
  await openTab(page, "Play this board");
  await expect(heading(page)).toHaveText("Ready to play?");

  await playAttempt(server, ada, { extra: 2 });
  await page.goto(address);
  await expect(heading(page)).toHaveText(`<i>Words</i>, ${formatDate(today)}`);
  await expect(boards(page).locator("bdi")).toHaveText(["Bo", "Ada", "Cy"]);
  await expect(page.locator(".chart-line")).toHaveCount(3);
  await expect(page.getByRole("button", { name: /Challenge|ghosts/ })).toHaveCount(0);
  await expectAccessible(page);
  await openTab(page, "Review");
  await expect(page.locator(".review-summary")).toContainText(/Ada.*2 more than the best possible/);
  expect(await copy(page, "Copy replay link")).toBe(`${address}#review-${ada.member}`);
  await openTab(page, "Back to the league");
  await expect(page).toHaveURL(home);
});

test("a day of 200 runs shows the best boards and one's own, and the rest on request", async ({
  newPage,
  server,
}) => {
  const { members, address } = await leagueOf(server, ["Ada"], { puzzle: "hanoi-4-scrambled" });
  await playAttempt(server, members[0], { extra: 5 });
  const page = await newPage(PHONE);
  await giveMembership(page.context(), members[0]);
  // Copies of her run stand in for the rest, who would take too long to play.
  await page.route("**/days/*", async (route) => {
    const record = await (await route.fetch()).json();
    const [own] = record.standings;
    const others = Array.from({ length: 199 }, (_, i) => ({
      ...own,
      player: 100 + i,
      name: `Member ${i}`,
      rank: i + 1,
    }));
    await route.fulfill({ json: { ...record, standings: [...others, { ...own, rank: 200 }] } });
  });
  await page.goto(address);
  await expect(page.locator(".chart-line")).toHaveCount(200);
  await expect(boards(page)).toHaveCount(25);
  await expect(boards(page).last().locator("[aria-pressed=true]")).toContainText("Ada");
  await expect(page.locator(".standings tbody tr")).toHaveCount(200);
  await press(page, "Go to the end");
  await press(page, "Show all 200 boards");
  await expect(page.locator(".racer.finished")).toHaveCount(200);
});

test("one who is still playing is sent back to their board", async ({ page, server, problems }) => {
  problems.allow(/409/);
  const { members, address } = await leagueOf(server, ["Ada"]);
  (await startAttempt(server, members[0])).seat.close();
  await giveMembership(page.context(), members[0]);
  await page.goto(address);
  await expect(heading(page)).toHaveText("Finish first");
  await expect(boards(page)).toHaveCount(0);
  await openTab(page, "Carry on");
  await awaitBoard(page);
});

test("each reason for having no replay is told", async ({ page, server, problems }) => {
  problems.allow(/40[49]/);
  const { members, home, today, address } = await leagueOf(server, ["Ada"]);
  await page.goto(address);
  await expect(page.getByText("Join the league and play it")).toBeVisible();
  await page.goto(`${home}/${addDays(today, -5)}/replay`);
  await expect(heading(page)).toHaveText("Nothing to replay");
  await page.goto(`${home}/${addDays(today, 5)}/replay`);
  await expect(heading(page)).toHaveText("No replay yet");
  await callAs(server, members[0], "DELETE");
  await page.reload();
  await expect(heading(page)).toHaveText("No such league");
});
