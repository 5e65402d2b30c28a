import { execFileSync } from "node:child_process";
import { addDays } from "../../client-web/public/records/streaks.js";
import {
  callAs,
  createLeague,
  giveMembership,
  joinAll,
  playAttempt,
  startAttempt,
} from "./support/league.js";
import { expect, noon, test } from "./support/league-test.js";
import {
  expectAccessible,
  ownBoard,
  PHONE,
  play,
  position,
  shortestRoute,
} from "./support/play.js";
import {
  awaitBoard,
  awaitResults,
  awaitScreen,
  finishRace,
  listen,
  ownMoves,
  press,
  racerTile,
  relaySocket,
} from "./support/race.js";
import { LOST_WITH_THE_LINE } from "./support/test.js";

const heading = (page) => page.getByRole("heading", { level: 1 });
const stored = (page, item) =>
  page.evaluate((name) => localStorage.getItem(name), `hanoi-race:${item}`);

/** A league of Ada, who plays in `page`, and Bo, who owns it. */
async function leagueOfTwo(server, page, settings) {
  const league = await createLeague(server, settings);
  const [bo, ada] = await joinAll(server, league, ["Bo", "Ada"]);
  await giveMembership(page.context(), ada);
  const { today } = await callAs(server, ada, "GET", "/me");
  const home = `${server.url}l/${league.league}`;
  return { ada, bo, home, today, address: `${home}/${today}` };
}

async function playToday(page, home) {
  await page.goto(home);
  await press(page, "Play today");
}

test("Play today starts one attempt beside the ghosts, and ends in the league's place", async ({
  newPage,
  server,
}) => {
  const page = await newPage(PHONE);
  const { bo, home, address } = await leagueOfTwo(server, page, { name: "<b>Lovelaces</b>" });
  await playAttempt(server, bo, { extra: 1 });
  const release = (await relaySocket(page)).holdFrom("started");
  await playToday(page, home);
  await awaitScreen(page, "countdown");
  await expect(ownBoard(page)).toHaveCount(0);
  const heard = await listen(page);
  release();
  await awaitBoard(page);
  await expect(page).toHaveURL(address);
  await expect(racerTile(page, "Bo")).toHaveClass(/ghost/);
  await expect(racerTile(page, "Bo").locator(".board")).toHaveCount(0);
  await expect(page.locator(".hud button")).toHaveCount(1);
  await expectAccessible(page);

  await finishRace(server, page, "tap");
  await awaitResults(page);
  await expect(heading(page)).toHaveText("A perfect game!");
  await expect(page.getByText("<b>Lovelaces</b>")).toBeVisible();
  await expect(page.getByRole("img", { name: "3 of 3 stars" })).toBeVisible();
  await expect(page.locator(".figures dd")).toHaveText([/^0:\d\d\.\d$/, "7", "7", "7"]);
  await expect(page.locator(".attempt-standing")).toHaveText("1st of 2 · 2 points");
  await expect(page.locator("main :is(a, button)")).toHaveText([
    "Back to the league",
    "Watch the day’s replay",
  ]);
  expect(await heard()).not.toContain("Race over");
  await expectAccessible(page);
  expect([await stored(page, "seats"), await stored(page, "rooms")]).toEqual([null, null]);

  await page.reload();
  await expect(page.locator(".attempt-standing")).toContainText("1st of 2");
  await page.goBack();
  await expect(page).toHaveURL(home);
});

test("a pasted link asks first, and Resign says that it spends the attempt", async ({
  page,
  server,
}) => {
  const { ada, address, today } = await leagueOfTwo(server, page);
  await page.goto(address);
  await expect(heading(page)).toHaveText("Ready to play?");
  await expectAccessible(page);
  expect((await callAs(server, ada, "GET", "/me")).waiting).toContain(today);
  await press(page, "Start my attempt");
  await awaitBoard(page);
  await press(page, "Resign");
  await expect(page.getByRole("dialog")).toContainText("you cannot play it again");
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await expect(heading(page)).toHaveText("You resigned");
  await expect(page.locator(".attempt-standing")).toContainText("0 points");
});

test("an attempt that was struck out, or ran out of time, says so", async ({ ownServer, page }) => {
  const flags = ["--no-rate-limits", "--restart-grace", "100ms"];
  const server = await ownServer(flags, { now: noon() });
  const { ada, bo, home, today, address } = await leagueOfTwo(server, page);
  const yesterday = addDays(today, -1);
  await playAttempt(server, ada, { date: yesterday });
  const entry = `/days/${yesterday}/entries/${ada.member}`;
  await callAs(server, bo, "PATCH", entry, { disqualified: true });
  await page.goto(`${home}/${yesterday}`);
  await expect(heading(page)).toHaveText("Struck out");
  await expect(page.locator(".attempt-standing")).toContainText("0 points");

  // An open page would try to reconnect while the server is down.
  await page.goto("about:blank");
  (await startAttempt(server, ada)).seat.close();
  await server.stop();
  execFileSync("sqlite3", [server.database, "UPDATE races SET started_at = started_at - 7200000"]);
  await server.restart();
  await page.goto(address);
  await expect(heading(page)).toHaveText("Time ran out");
  await expect(page.locator(".attempt-standing")).toContainText("0 points");
});

test("an offline page waits, and a press of Play does not outlive a reload", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/ERR_FAILED/);
  const { home } = await leagueOfTwo(server, page);
  await page.route("**/attempts", (route) => route.abort());
  await playToday(page, home);
  await expect(heading(page)).toHaveText("Waiting for the connection");
  await page.reload();
  await expect(heading(page)).toHaveText("Waiting for the connection");
  await page.unroute("**/attempts");
  await expect(heading(page)).toHaveText("Ready to play?");
});

test("an attempt outlives a crash, with its unsent moves, and moves to another tab or device", async ({
  page,
  newPage,
  ownServer,
  problems,
}) => {
  problems.allow(LOST_WITH_THE_LINE);
  const server = await ownServer(["--no-rate-limits"], { now: noon() });
  const { ada, home, address } = await leagueOfTwo(server, page, { puzzle: "hanoi-4-scrambled" });
  await playToday(page, home);
  await awaitScreen(page, "countdown");
  await server.kill();
  await server.restart();
  await awaitBoard(page);
  const route = await shortestRoute(server, page);
  await play(page, route.slice(0, 1));
  await server.kill();
  await play(page, route.slice(1, 3));
  const reached = await position(page);
  await page.goto("about:blank");
  await server.restart();
  await page.goBack();
  await expect(ownBoard(page)).toHaveAttribute("data-position", reached);

  const tab = await page.context().newPage();
  await tab.goto(address);
  await expect(ownMoves(tab)).toHaveText("3");
  await expect(heading(page)).toHaveText("You are playing in another tab");

  const device = await newPage();
  await giveMembership(device.context(), ada);
  await device.goto(address);
  await expect(ownMoves(device)).toHaveText("3");
  await expect(heading(tab)).toHaveText("You are playing on another device");
  await press(tab, "Play here instead");
  await play(tab, route.slice(3));
  await expect(heading(tab)).toHaveText("A perfect game!");
});

test("the public daily counts for one's own streak, and its result outlives its room", async ({
  page,
  server,
}) => {
  const { home, today } = await leagueOfTwo(server, page, { puzzle: "daily" });
  await playToday(page, home);
  await awaitBoard(page);
  await finishRace(server, page);
  await expect(page.getByText("This counts as your daily.")).toBeVisible();
  const { dailies } = JSON.parse(await stored(page, "scores"));
  expect(dailies[today]).toMatchObject({ raced: true, late: false, stars: 3 });

  const gone = { type: "error", code: "room_not_found", message: "There is no such room." };
  await page.routeWebSocket(/\/ws\//, (socket) => socket.send(JSON.stringify(gone)));
  await page.reload();
  await expect(heading(page)).toHaveText("A perfect game!");
  await expect(page.locator(".attempt-standing")).toContainText("First to play");
});

test("each reason for having no attempt is told", async ({ page, server, problems }) => {
  problems.allow(/40[149]/);
  const { ada, bo, home, today, address } = await leagueOfTwo(server, page);
  await page.goto(`${home}/${addDays(today, -40)}`);
  await expect(heading(page)).toHaveText("This board has closed");
  await expectAccessible(page);
  await page.goto(`${home}/${addDays(today, 40)}`);
  await expect(heading(page)).toHaveText("This board is not open yet");

  await page.goto(address);
  await expect(heading(page)).toHaveText("Ready to play?");
  await callAs(server, bo, "DELETE", `/members/${ada.member}`);
  await press(page, "Start my attempt");
  await expect(heading(page)).toHaveText("This browser is no longer in the league");
  await page.reload();
  await expect(heading(page)).toHaveText("This browser is no longer in the league");
  await callAs(server, bo, "DELETE");
  await page.reload();
  await expect(heading(page)).toHaveText("This league is gone");
});

test("a visitor is sent to the league's page, and Back leads out again", async ({
  page,
  newPage,
  server,
}) => {
  const { home, address } = await leagueOfTwo(server, await newPage());
  await page.goto("guide");
  await page.goto(address, { waitUntil: "commit" });
  await expect(page).toHaveURL(home);
  await page.goBack();
  await expect(page).toHaveURL(/guide$/);
});

test("a board that closes while the page is asking cannot be started", async ({
  page,
  ownServer,
}) => {
  const server = await ownServer(["--no-rate-limits"], { now: "2027-03-01T23:00:00Z" });
  const { home } = await leagueOfTwo(server, page);
  await page.goto(`${home}/2027-02-28`);
  await expect(heading(page)).toHaveText("Ready to play?");
  server.setClock("2027-03-02T00:00:01Z");
  await press(page, "Start my attempt");
  await expect(heading(page)).toHaveText("This board has closed");
});
