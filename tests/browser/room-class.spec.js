import { readFile } from "node:fs/promises";
import { DESKTOP, PHONE } from "./support/play.js";
import {
  awaitBoard,
  awaitResults,
  awaitScreen,
  createRoom,
  finishRace,
  joinRoom,
  knock,
  person,
  press,
  racerTile,
  seatBots,
  startNow,
  useRoomTool,
} from "./support/race.js";
import { expect, test } from "./support/test.js";

const personalLink = (page) => page.getByRole("dialog", { name: "Continue on another device" });

async function download(page, format) {
  const saved = page.waitForEvent("download");
  await page.getByRole("link", { name: `Download ${format}` }).click();
  return readFile(await (await saved).path(), "utf8");
}

async function choosePuzzle(host, [game, difficulty]) {
  const inLobby = await host.locator('[data-screen="lobby"]').count();
  if (!inLobby) await press(host, "Room");
  await press(host, "Change settings");
  for (const name of [game, difficulty]) await host.getByRole("radio", { name }).check();
  await press(host, "Save");
  // It stays until the server has answered, and would take an Escape that is meant for the room.
  await expect(host.getByRole("dialog", { name: "Race settings" })).toHaveCount(0);
  if (!inLobby) await host.keyboard.press("Escape");
}

test("a teacher runs 30 pupils through five races and takes the results away", async ({
  newPage,
  ownServer,
}) => {
  test.slow();
  // Thirty pupils ask for their routes, which no class does; every other limit stands.
  const server = await ownServer(["--solves-per-minute", "1000"]);
  const room = await createRoom(server);
  const teacher = await joinRoom(await newPage(DESKTOP), room.url, "Teacher");
  await press(teacher, "Change settings");
  await teacher.getByLabel("Class", { exact: true }).check();
  await press(teacher, "Save");
  await expect(personalLink(teacher)).toBeVisible();
  await teacher.keyboard.press("Escape");
  await expect(person(teacher, "Teacher")).toContainText("Sitting out");

  const names = Array.from({ length: 29 }, (_, i) => `Pupil ${i + 1}`);
  const bots = await seatBots(server, room, names);
  const pupil = await joinRoom(await newPage(PHONE), room.url, "=1+1");
  await expect(pupil.locator(".start-bar")).toContainText("Waiting for the host to start.");
  await expect(pupil.getByRole("button", { name: /Ready|Start now|settings|Manage/ })).toHaveCount(
    0,
  );
  await expect(pupil.locator('.person[data-state*="eady"]')).toHaveCount(0);
  await expect(pupil.locator(".bill")).toContainText("Boards are covered.");

  const puzzles = [
    ["Tower", "3 disks"],
    ["Tower", "4 disks"],
    ["Words", "Easy"],
    ["Words", "Today"],
    ["Tower", "3 disks"],
  ];
  for (const puzzle of puzzles) {
    await choosePuzzle(teacher, puzzle);
    await startNow(teacher);
    await awaitBoard(pupil);
    await expect(teacher.locator(".lane")).toHaveCount(30);
    for (const name of ["Pupil 1", "=1+1"]) {
      await expect(racerTile(teacher, name)).toBeInViewport({ ratio: 0.99 });
    }
    await finishRace(server, pupil);
    await expect(teacher.locator(".hud")).toContainText("1/30");
    await Promise.all(bots.slice(1).map((bot) => bot.finish()));
    await expect(teacher.locator(".hud")).toContainText("29/30");
    await press(teacher, "Host tools");
    await press(teacher, "End the race");
    await expect(teacher.locator(".finishes .line")).toHaveCount(30);
  }

  await press(teacher, "Room");
  await expect(teacher.locator(".person").first()).toContainText(/=1\+1.*5 wins · 15 stars/);
  await teacher.keyboard.press("Escape");
  await press(teacher, "History");
  const rows = (await download(teacher, "CSV")).trim().split("\n");
  expect(rows).toHaveLength(1 + 5 * 30);
  expect(rows.filter((row) => row.includes("=1+1"))).toHaveLength(5);
  expect(rows.join("\n")).not.toMatch(/(^|,)"?=1\+1/m);
  const { races } = JSON.parse(await download(teacher, "JSON"));
  expect(races.map((race) => race.standings.length)).toEqual([30, 30, 30, 30, 30]);
});

test("the host removes a stranger and locks the door", async ({ newPage, server }) => {
  const { url } = await createRoom(server);
  const host = await joinRoom(await newPage(), url, "Ada");
  const stranger = await joinRoom(await newPage(), url, "Mal");
  await useRoomTool(host, "Lock room");
  await personalLink(host).getByRole("button", { name: "Close" }).click();
  await host.keyboard.press("Escape");
  await press(host, "Manage Mal");
  await expect(host.getByRole("dialog")).toContainText("stays out for ten minutes");
  await press(host, "Remove from room");
  await expect(stranger.getByRole("heading", { name: "The host removed you" })).toBeVisible();
  await expect(person(host, "Mal")).toHaveCount(0);
  const friend = await newPage();
  await friend.goto(url);
  await knock(friend, "Bo");
  await expect(friend.getByRole("alert")).toContainText("locked");
  await useRoomTool(host, "Unlock room");
  await expect(host.getByRole("button", { name: "Lock room", exact: true })).toBeVisible();
  await knock(friend, "Bo");
  await awaitScreen(friend, "lobby");
  // The personal link was offered once, which is enough.
  for (const name of ["Lock room", "Unlock room", "Lock room"]) await press(host, name);
  await expect(personalLink(host)).toHaveCount(0);
  await press(host, "Continue on another device");
  await expect(personalLink(host)).toHaveCount(1);
});

test("the host can remove a racer mid-race, and hand the role over", async ({ page, server }) => {
  const room = await createRoom(server);
  await joinRoom(page, room.url, "Ada");
  const [bo] = await seatBots(server, room, ["Bo", "Mal"]);
  await startNow(page);
  for (const name of ["Host tools", "Mal", "Remove from room"]) await press(page, name);
  await expect(racerTile(page, "Mal")).toHaveCount(0);
  for (const name of ["Host tools", "Bo", "Make host"]) await press(page, name);
  const question = page.getByRole("dialog", { name: "Make them the host?" });
  await question.getByRole("button", { name: "Make host" }).click();
  await expect(page.getByRole("button", { name: "Host tools" })).toBeHidden();
  bo.send({ type: "end" });
  await press(page, "Room");
  await expect(person(page, "Bo")).toContainText("host");
});

test("every setting reaches the room", async ({ page, server }) => {
  const { room, url } = await createRoom(server);
  await joinRoom(page, url, "Ada");
  await press(page, "Change settings");
  await page.getByText("More settings").click();
  await page.getByRole("radio", { name: "Fewest moves" }).check();
  await page.getByLabel("Time limit").selectOption("5 minutes");
  await page.getByLabel("Countdown").selectOption("10 seconds");
  await page.getByLabel("Allow hints").uncheck();
  await press(page, "Save");
  await press(page, "Rules and room");
  await expect(page.getByText("Hints are off.")).toBeVisible();
  expect((await server.get(`api/rooms/${room}`)).settings).toMatchObject({
    puzzle: "hanoi-3",
    ranking: "fewest",
    covered: true,
    time_limit_ms: 300_000,
    countdown_ms: 10_000,
    auto_start: true,
  });
});

test("next week's class gets the old seats, and past results keep their names", async ({
  page,
  ownServer,
}) => {
  const server = await ownServer(["--max-players", "2", "--seat-hold", "1ms"]);
  const room = await createRoom(server);
  const [teacher, old] = await seatBots(server, room, ["Teacher", "Last week"]);
  teacher.send({ type: "sit_out", out: true });
  for (let race = 0; race < 7; race++) {
    teacher.send({ type: "start" });
    await old.next("started");
    await old.finish();
    await old.next("results");
  }
  await page.goto(room.url);
  await knock(page, "This week");
  await expect(page.getByRole("alert")).toContainText(/full|seats/);
  old.close();
  await expect
    .poll(() => server.get(`api/rooms/${room.room}`))
    .toMatchObject({
      players: [{ connected: true }, { connected: false }],
    });
  await knock(page, "This week");
  await awaitResults(page);
  await press(page, "Room");
  await expect(page.locator(".person .name")).toHaveText(["Teacher", "This week"]);
  await page.keyboard.press("Escape");
  await press(page, "History");
  await press(page, "Earlier races");
  await expect(page.locator(".past-race b")).toHaveText(Array(7).fill("Last week solved it"));
});

test("a class that is started from the results offers the personal link too", async ({
  page,
  server,
}) => {
  await joinRoom(page, (await createRoom(server)).url, "Teacher");
  await startNow(page);
  for (const name of ["Host tools", "End the race", "Room", "Change settings"]) {
    await press(page, name);
  }
  await page.getByLabel("Class", { exact: true }).check();
  await press(page, "Save");
  await expect(page.locator(".stage")).toBeVisible();
  await expect(personalLink(page)).toBeVisible();
});
