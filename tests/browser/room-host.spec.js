import { expectAccessible, PHONE } from "./support/play.js";
import {
  awaitBoard,
  awaitResults,
  createRoom,
  finishInTurn,
  joinRoom,
  markWinnerTooFast,
  nextStep,
  person,
  press,
  recordToasts,
  seatBot,
  seatBots,
  startNow,
  useRoomTool,
} from "./support/race.js";
import { expect, RECONNECTING, test } from "./support/test.js";

const bar = (page) => page.locator(".start-bar");
const topDialog = (page) => page.getByRole("dialog").last();
const pressOnTop = (page, name) =>
  topDialog(page).getByRole("button", { name, exact: true }).click();
const nameField = (page) => page.getByLabel("Name", { exact: true });
const storedName = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem("hanoi-race:profile")).name);

async function rename(page, name) {
  await nameField(page).fill(name);
  await press(page, "Rename");
}

/** Runs a race that the bots finish in order. */
async function race(host, bots) {
  host.send({ type: "start" });
  for (const bot of bots) await bot.next("started");
  await finishInTurn(...bots);
  return host.next("results");
}

test("a player mends their own name, until the host has", async ({ newPage, server }) => {
  const room = await createRoom(server);
  const [host] = await seatBots(server, room, ["Maria Fernandez", "Maria Fernandez"]);
  const page = await joinRoom(await newPage(PHONE), room.url, "Bp");
  await expect(page.locator('a[href*="solver"]')).toHaveCount(0);
  // The form of a name that is painted where the whole does not fit.
  const twin = person(page, "Maria Fernandez 2").locator(".cut");
  await expect(twin).toHaveAttribute("data-end", /2$/);
  await expect(twin).toBeInViewport({ ratio: 0.99 });

  await press(page, "Rename yourself");
  await rename(page, "x".repeat(25));
  await expect(topDialog(page).getByRole("alert")).toContainText("24");
  await expect(nameField(page)).toHaveValue("x".repeat(25));
  await expectAccessible(page);
  await rename(page, "Bo");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await storedName(page)).toBe("Bo");

  host.send({ type: "rename", player: 2, name: "Robert" });
  await expect(person(page, "Robert")).toBeVisible();
  await useRoomTool(page, "Change name");
  await rename(page, "Bobby");
  await expect(topDialog(page).getByRole("alert")).toContainText("host");
  expect(await storedName(page)).toBe("Bo");
});

test("in History the host renames one who has gone, and disqualifies", async ({
  newPage,
  server,
}) => {
  const room = await createRoom(server, { auto_start: false });
  const [first, rude, bo, cy] = await seatBots(server, room, ["First", "Rude", "Bo", "Cy"]);
  first.send({ type: "sit_out", out: true });
  cy.close();
  await expect
    .poll(() => server.get(`api/rooms/${room.room}`))
    .toMatchObject({ players: [{ out: true }, {}, {}, { connected: false }] });
  // One more than a snapshot holds.
  for (let number = 0; number < 6; number++) await race(first, [rude, bo]);
  rude.send({ type: "leave" });
  const page = await newPage(PHONE);
  await markWinnerTooFast(page);
  await joinRoom(page, room.url, "Ada");
  first.send({ type: "make_host", player: 4 });
  await expect(bar(page)).toContainText("Cy is away");

  await press(page, "History");
  await press(page, "Earlier races");
  const [headlines, latest] = [
    page.locator(".past-race summary b"),
    page.locator(".past-race").first(),
  ];
  await expect(headlines).toHaveText(Array(6).fill("Rude wins"));
  await page.getByText("Fewest moves on each puzzle").click();
  await expect(page.getByText(/^Rude.*7 moves/).last()).toBeVisible();
  await headlines.first().click();
  await pressOnTop(page, "Manage Rude");
  await expect(topDialog(page)).not.toContainText("Rude");
  await expect(topDialog(page).getByRole("button", { name: /Remove|Make host/ })).toHaveCount(0);
  await press(page, "Call them Player 2");
  await expect(headlines).toHaveText(Array(6).fill("Player 2 wins"));
  await expect(page.locator("body")).not.toContainText("Rude");

  await pressOnTop(page, "Manage Player 2");
  await press(page, "Disqualify");
  await expect(topDialog(page)).toContainText("cannot be undone");
  await pressOnTop(page, "Disqualify");
  await expect(headlines.first()).toHaveText("Bo wins");
  await expect(latest.locator("li")).toHaveText([
    /^1Bo.*7 moves · too fast for a person$/,
    "Player 2Disqualified",
    "CyAway",
  ]);
  await expectAccessible(page);
});

test("mid-race the host renames and disqualifies, and is offered no link", async ({
  page,
  server,
}) => {
  const room = await createRoom(server);
  await joinRoom(page, room.url, "Ada");
  const [mal] = await seatBots(server, room, ["Mal"]);
  await startNow(page);
  await mal.finish();
  for (const name of ["Host tools", "Lock room", "Unlock room", "Mal"]) await press(page, name);
  await rename(page, "Max");
  expect(await mal.next("renamed")).toMatchObject({ name: "Max" });
  await expect(page.getByRole("dialog")).toHaveCount(0);
  for (const name of ["Host tools", "Max", "Disqualify", "Cancel", "Disqualify"])
    await press(page, name);
  await pressOnTop(page, "Disqualify");
  expect(await mal.next("disqualified")).toMatchObject({ player: mal.player });
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a stand-in is asked to wait, and asked again before spending the daily", async ({
  page,
  ownServer,
  problems,
}) => {
  problems.allow(RECONNECTING);
  const server = await ownServer(["--no-rate-limits", "--host-grace", "1s"]);
  const room = await createRoom(server, { puzzle: "daily" });
  const host = await seatBot(server, room, "Ada");
  await joinRoom(page, room.url, "Bo");
  host.close();
  await expect(person(page, "Bo")).toContainText("host");
  await expect(bar(page)).toContainText("Waiting for Ada to come back.");
  await expect(nextStep(page)).toHaveText("Ready");

  await press(page, "Change settings");
  await page.getByLabel("Class", { exact: true }).check();
  await press(page, "Save");
  await expect(topDialog(page).getByRole("alert")).toBeVisible();
  await page.keyboard.press("Escape");

  await press(page, "Start now");
  await expect(topDialog(page)).toContainText("daily only once");
  await press(page, "Start anyway");
  await awaitBoard(page);
  for (const name of ["Host tools", "End the race", "Room"]) await press(page, name);
  await expect(page.getByRole("region", { name: "Next race" })).toContainText("Medium words");
});

test("a room whose host is away or has left has a way to a new one", async ({
  newPage,
  server,
}) => {
  const room = await createRoom(server, { auto_start: false });
  const [teacher, bo] = await seatBots(server, room, ["Teacher", "Bo"]);
  const page = await joinRoom(await newPage(PHONE), room.url, "Ada");
  await expect(bar(page).getByRole("button")).toHaveCount(0);
  teacher.send({ type: "leave" });
  await expect(nextStep(page)).toHaveText("Become the host");
  bo.send({ type: "claim_host" });
  await expect(bar(page).getByRole("button")).toHaveCount(0);
  bo.send({ type: "start" });
  await awaitBoard(page);
  bo.send({ type: "end" });
  await awaitResults(page);
  bo.send({ type: "leave" });
  await press(page, "Become the host");
  await expect(nextStep(page)).toHaveText("Start now");

  const cy = await seatBot(server, room, "Cy");
  for (const name of ["Room", "Manage Cy", "Make host"]) await press(page, name);
  await pressOnTop(page, "Make host");
  await expect(person(page, "Cy")).toContainText("host");
  await page.keyboard.press("Escape");
  cy.close();
  const toasts = await recordToasts(page);
  await press(page, "Take over as host");
  await expect.poll(toasts).toMatchObject([{ text: expect.stringMatching(/days/) }]);
});

test("Class stands for three settings and offers nicknames", async ({ newPage, server }) => {
  const room = await createRoom(server);
  const page = await joinRoom(await newPage(PHONE), room.url, "Ada");
  const saved = async () => (await server.get(`api/rooms/${room.room}`)).settings;
  const [isClass, nicknames] = ["Class", "Nicknames"].map((name) =>
    page.getByLabel(name, { exact: true }),
  );
  await press(page, "Change settings");
  await expect(nicknames).toBeHidden();
  await isClass.check();
  await nicknames.check();
  await press(page, "Save");
  await expect(page.getByRole("dialog", { name: "Continue on another device" })).toBeVisible();
  await page.keyboard.press("Escape");
  expect(await saved()).toMatchObject({ auto_start: false, covered: true, nicknames: true });
  await expect(person(page, "Ada")).toContainText("Sitting out");

  await press(page, "Rename yourself");
  await rename(page, "Wise Owl");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await storedName(page)).toBe("Ada");

  await press(page, "Change settings");
  await expect(isClass).toBeChecked();
  await isClass.uncheck();
  await press(page, "Save");
  await expect(person(page, "Wise Owl")).toHaveAttribute("data-state", "Not ready");
  expect(await saved()).toMatchObject({ auto_start: true, covered: false, nicknames: true });
});
