/** Joining a league, and what its members and its owner can do there. */

import { readFile } from "node:fs/promises";
import {
  callAs,
  createLeague,
  giveMembership,
  joinAll,
  playAttempt,
  startAttempt,
} from "./support/league.js";
import { expect, test } from "./support/league-test.js";
import { expectAccessible, ownBoard, PHONE } from "./support/play.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const confirm = (page, name) => press(page.getByRole("dialog"), name);
const card = (page, name) => page.getByRole("region", { name, exact: true });
const playsAs = (page, name) => expect(card(page, `You play as ${name}`)).toBeVisible();

async function namesIn(server, { league }) {
  return (await server.get(`api/leagues/${league}`)).members.map(({ name }) => name);
}

async function openAs(page, member) {
  await giveMembership(page.context(), member);
  await page.goto(member.league.url);
  await playsAs(page, member.name);
}

/** The next such request reaches the server, and its answer is lost. */
function loseAnswer(page, url = "**/members") {
  const lose = (route) => route.fetch().then(() => route.abort());
  return page.route(url, lose, { times: 1 });
}

test("a lost answer or a second tab makes no second member", async ({ page, server, problems }) => {
  problems.allow(/\/members/);
  await page.goto("./");
  await press(page, "Start a league");
  await page.getByLabel("League name").fill("Office");
  await page.getByLabel("Your name").fill("Ada");
  await loseAnswer(page);
  await press(page, "Start the league");
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await press(page, "Start the league");
  await playsAs(page, "Ada");
  expect(await namesIn(server, { league: page.url().split("/").pop() })).toEqual(["Ada"]);

  const league = await createLeague(server);
  const tab = await page.context().newPage();
  for (const each of [page, tab]) await each.goto(league.url);
  // Neither request goes until both tabs have made theirs.
  const held = [];
  await page.context().route("**/members", (route) => {
    if (held.push(route) === 2) for (const each of held) each.continue();
  });
  await press(page, "Join and play later");
  // Storage takes a moment to reach another tab, as a person does.
  const isJoining = (id) => JSON.parse(localStorage["hanoi-race:leagues"]).joining?.[id];
  await tab.waitForFunction(isJoining, league.league);
  await press(tab, "Join and play later");
  for (const each of [page, tab]) await playsAs(each, "Ada");
  expect(await namesIn(server, league)).toEqual(["Ada"]);

  const third = await createLeague(server);
  await page.goto(third.url);
  await loseAnswer(page);
  await press(page, "Play today");
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await page.reload();
  await playsAs(page, "Ada");
});

test("a browser that cannot remember a member does not make one", async ({ page, server }) => {
  const league = await createLeague(server);
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("Full");
    };
  });
  await page.goto(league.url);
  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Play today");
  await expect(page.getByRole("alert")).toContainText("storage is blocked or full");
  expect(await namesIn(server, league)).toEqual([]);
});

test("a personal link brings a member to a second device", async ({
  page,
  newPage,
  server,
  problems,
}) => {
  problems.allow(/\/me\)/);
  const league = await createLeague(server);
  const [ada, bo] = await joinAll(server, league, ["Ada", "Bo"]);
  const phone = await newPage(PHONE);
  const addresses = [];
  for (const each of [page, phone]) each.on("request", (sent) => addresses.push(sent.url()));
  await phone.goto(league.url);
  await phone.getByLabel("Your name").fill("ada");
  await press(phone, "Play today");
  await expect(phone.getByRole("dialog")).toContainText("Personal link");
  await confirm(phone, "That’s me");

  await openAs(page, ada);
  await press(page, "Save my link");
  expect(await page.content()).not.toContain(ada.token);
  await press(page, "Show link and QR code");
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  await expectAccessible(page);
  const link = await page.getByRole("textbox", { name: "Personal link" }).inputValue();
  await page.reload();
  await playsAs(page, "Ada");
  await expect(page.getByText("Save my link")).toHaveCount(0);

  await phone.route("**/me", (route) => route.abort(), { times: 1 });
  await phone.goto(link);
  await expect(phone.getByRole("status")).toContainText("could not be used");
  await expect(phone).toHaveURL(league.url);
  await phone.reload();
  await playsAs(phone, "Ada");
  expect(await namesIn(server, league)).toEqual(["Ada", "Bo"]);
  expect(addresses.filter((url) => url.split("#")[0].includes(ada.token))).toEqual([]);

  await phone.goto(`${league.url}#seat=${"0".repeat(32)}`);
  await expect(phone.getByRole("status")).toContainText("no longer works");
  await phone.goto(`${league.url}#seat=${bo.token.slice(0, 9)}`);
  await expect(phone.getByRole("status")).toContainText("not complete");
  await phone.goto(`${league.url}#seat=${bo.token}`);
  await confirm(phone, "Stay as Ada");
  await playsAs(phone, "Ada");
  await phone.goto(`${league.url}#seat=${bo.token}`);
  await confirm(phone, "Switch to Bo");
  await playsAs(phone, "Bo");

  await press(page, "Personal link");
  await confirm(page, "Replace this link");
  await confirm(page, "Replace it");
  await confirm(page, "Show link and QR code");
  await expect(page.getByRole("textbox", { name: "Personal link" })).not.toHaveValue(link);
  await page.reload();
  await playsAs(page, "Ada");
});

test("an owner whose new personal link is lost on its way is not locked out", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/ERR_FAILED/);
  const league = await createLeague(server);
  const [ada] = await joinAll(server, league, ["Ada"]);
  await giveMembership(page.context(), ada);
  await page.goto(league.url);
  await loseAnswer(page, "**/token");
  await press(page, "Personal link");
  await confirm(page, "Replace this link");
  await confirm(page, "Replace it");
  await confirm(page, "Show link and QR code");
  await expect(page.getByRole("textbox", { name: "Personal link" })).not.toHaveValue(
    new RegExp(ada.token),
  );
  await page.reload();
  await playsAs(page, "Ada");
});

test("Share sends the league's link, and never the personal one", async ({ page, server }) => {
  await page.addInitScript(() => {
    navigator.share = async (message) => Object.assign(window, { shared: message });
  });
  const league = await createLeague(server);
  const [ada] = await joinAll(server, league, ["Ada"]);
  await openAs(page, ada);
  await press(page, "Share");
  const shared = await page.evaluate(() => window.shared);
  expect(shared.url).toBe(league.url);
  expect(JSON.stringify(shared)).not.toContain(ada.token);
});

test("a namesake can join, change their name and leave", async ({ page, server, problems }) => {
  problems.allow(/400.*\/members/);
  const league = await createLeague(server);
  await joinAll(server, league, ["Ada"]);
  await page.goto(league.url);
  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Join and play later");
  await confirm(page, "I’m another Ada");
  await playsAs(page, "Ada 2");
  await expect(card(page, "Owner’s tools")).toHaveCount(0);
  await press(page, "Change name");
  await page.getByLabel("New name").fill("A".repeat(99));
  await confirm(page, "Save");
  await expect(page.getByRole("alert")).toContainText("longer than");
  await page.getByLabel("New name").fill("Addy");
  await confirm(page, "Save");
  await playsAs(page, "Addy");
  await press(page, "Leave league");
  await confirm(page, "Leave league");
  await expect(page.getByLabel("Your name")).toBeVisible();
  await page.goto("./");
  await expect(page.getByRole("button", { name: "Start a league" })).toBeEnabled();
  await expect(card(page, "Your leagues")).toBeHidden();
});

test("the owner runs the league, and names stay text", async ({
  page,
  newPage,
  server,
  problems,
}) => {
  problems.allow(/40[14].*api\/leagues/);
  const league = await createLeague(server, { name: "<img src=x> & co" });
  const [ada, bo, cy] = await joinAll(server, league, ["Ada", "<i>Bo</i>", "Cy"]);
  await Promise.all([playAttempt(server, bo), playAttempt(server, cy, { extra: 2 })]);
  await openAs(page, ada);
  const today = card(page, "Today").locator("tbody tr");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<img src=x> & co");
  await expect(today).toHaveText([/<i>Bo<\/i>/, /Cy/]);
  await expect(page.locator("main :is(i, img)")).toHaveCount(0);

  await press(page, "Strike out or restore");
  await press(page, "Strike out: <i>Bo</i>");
  await expect(today).toHaveText([/Cy/, /Bo.*Struck out/]);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(today).toHaveText([/Bo/, /Cy/]);

  await press(page, "Rename league");
  await page.keyboard.type("Office\n");
  await expect(page).toHaveTitle(/^Office/);
  await press(page, "Manage <i>Bo</i>");
  await confirm(page, "Rename");
  await page.keyboard.type("Bo\n");
  await expect(today.first()).toHaveText(/^1BoStarted/);

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export CSV")]);
  expect(await readFile(await download.path(), "utf8")).toMatch(/,Bo,[\s\S]*,Cy,/);

  await press(page, "Lock league");
  await expect(card(page, "Owner’s tools")).toContainText("Unlock league");
  const other = await newPage();
  await openAs(other, { ...bo, name: "Bo" });
  await expect(other.getByRole("button", { name: "Change name" })).toHaveCount(0);
  await press(page, "Manage Bo");
  await confirm(page, "New personal link");
  await confirm(page, "Make a new link");
  await confirm(page, "Show link and QR code");
  const link = await page.getByRole("textbox", { name: "Personal link" }).inputValue();
  await confirm(page, "Close");
  await other.reload();
  await expect(other.getByRole("status")).toContainText("no longer a member");
  await expect(card(other, "This league is locked")).toContainText("ask Ada");

  await press(page, "Manage Cy");
  await confirm(page, "Remove from league");
  await confirm(page, "Remove");
  await expect(today.last()).toContainText("Cy (left)");
  await press(page, "Leave league");
  await expect(page.getByRole("dialog")).toContainText("Hand the league over first");
  await confirm(page, "Close");
  await press(page, "Manage Bo");
  await confirm(page, "Make owner");
  await confirm(page, "Hand over");
  await expect(card(page, "Owner’s tools")).toHaveCount(0);

  await other.goto(link);
  await press(other, "Delete league");
  await confirm(other, "Delete for good");
  await expect(other).toHaveURL(server.url);
  await press(page, "Change name");
  await confirm(page, "Save");
  await expect(page.locator("h1:visible")).toHaveText("This league is not here");
});

test("the front page marks each league, and forgets none unasked", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/api\/leagues|\/l\//);
  const own = {};
  for (const name of ["Deleted", "Removed", "Playing", "<b>Waiting</b>"]) {
    const [owner, me] = await joinAll(server, await createLeague(server, { name }), ["Ada", "Bo"]);
    await giveMembership(page.context(), me);
    own[name] = { owner, me };
  }
  await callAs(server, own.Deleted.owner, "DELETE");
  await callAs(server, own.Removed.owner, "DELETE", `/members/${own.Removed.me.member}`);
  (await startAttempt(server, own.Playing.me)).seat.close();
  const items = card(page, "Your leagues").getByRole("listitem");

  await page.route("**/me", (route) => route.abort());
  await page.goto("./");
  await expect(items).toHaveText(["<b>Waiting</b>", "Playing", "Removed", "Deleted"]);
  await page.unroute("**/me");
  await page.reload();
  await expect(items).toHaveText([
    /board is waiting/,
    /under way/,
    /No longer a member/,
    /expired/,
  ]);
  await expectAccessible(page);
  await press(page, "Forget: Deleted");
  await expect(items).toHaveCount(3);

  await page.getByRole("link", { name: "under way" }).click();
  await press(page, "Resume");
  await expect(ownBoard(page)).toHaveClass(/\bopen\b/);
  await page.goto(own.Deleted.me.league.url);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("This league is not here");
});
