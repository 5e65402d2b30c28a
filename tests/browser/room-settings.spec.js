import { expectAccessible, PHONE } from "./support/play.js";
import {
  awaitBoard,
  awaitResults,
  createRoom,
  duel,
  finishRace,
  joinRoom,
  nextStep,
  person,
  playedRace,
  press,
  racerTile,
  seatBot,
  startNow,
} from "./support/race.js";
import { expect, test } from "./support/test.js";

const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
const lastCall = (page) => page.getByLabel("Last call");

async function hosting(server, page, settings) {
  const room = await createRoom(server, settings);
  await joinRoom(page, room.url, "Ada");
  const saved = async () => (await server.get(`api/rooms/${room.room}`)).settings;
  return { room, saved };
}

test("the host picks a game and a difficulty, and guests see it", async ({ newPage, server }) => {
  const [page, guest] = [await newPage(), await newPage()];
  const { room } = await hosting(server, page);
  await joinRoom(guest, room.url, "Bo");
  await press(page, "Change settings");
  await choose(page, "Words");
  await choose(page, "Hard");
  await press(page, "Save");
  await expect(guest.getByRole("heading", { level: 1 })).toHaveText("Hard words");
  await expect(guest.locator(".warm-up .board")).toHaveAttribute("data-game", "words");
  await expect(guest.getByRole("button", { name: /Change settings|Add computer/ })).toHaveCount(0);
});

test("the server takes every ready-made match, and the form knows it again", async ({
  page,
  server,
}) => {
  test.slow();
  const { saved } = await hosting(server, page);
  for (const theme of ["Towers", "Words", "Mix"]) {
    for (const rounds of [3, 5, 7]) {
      await press(page, "Change settings");
      await choose(page, "A match");
      await choose(page, theme);
      await choose(page, String(rounds));
      await press(page, "Save");
      await expect(page.locator("h1")).toHaveText(`A match of ${rounds} rounds`);
    }
  }
  await press(page, "Change settings");
  for (const name of ["A match", "Mix", "7"]) {
    await expect(page.getByRole("radio", { name, exact: true })).toBeChecked();
  }
  await choose(page, "One race");
  await press(page, "Save");
  await expect.poll(saved).toMatchObject({ match: null });
});

test("the host's own list has 2 to 15 rounds, and a newcomer sees what is first", async ({
  newPage,
  server,
}) => {
  test.slow();
  const page = await newPage(PHONE);
  const { room, saved } = await hosting(server, page);
  await press(page, "Change settings");
  await choose(page, "A match");
  await expectAccessible(page);
  await choose(page, "Custom");
  await press(page, "Remove round 1");
  await expect(page.getByRole("button", { name: "Remove round 1" })).toBeDisabled();
  await page.getByLabel("Round 2", { exact: true }).selectOption("hanoi-6");
  await expectAccessible(page);
  for (let rounds = 2; rounds < 15; rounds++) await press(page, "Add a round");
  await expect(page.getByRole("button", { name: "Add a round" })).toBeDisabled();
  await page.getByLabel("Even it up").check();
  await press(page, "Save");
  const rounds = ["words-easy", ...Array(14).fill("hanoi-6")];
  await expect.poll(saved).toMatchObject({ match: { rounds, handicap: true } });
  const guest = await newPage();
  await guest.goto(room.url);
  await expect(guest.locator(".gate")).toContainText(/15 rounds\s*First up: Easy words/);
});

test("the last call and Even it up follow who wins", async ({ page, server }) => {
  const match = { rounds: ["hanoi-3", "hanoi-3"], handicap: true };
  const { saved } = await hosting(server, page, { match, last_call_ms: 7000 });
  await press(page, "Change settings");
  await expect(lastCall(page)).toHaveValue("7000");
  await choose(page, "Fewest moves");
  await expect(page.getByLabel("Even it up")).toBeDisabled();
  await press(page, "Save");
  await expect.poll(saved).toMatchObject({ last_call_ms: null, match: { handicap: false } });
  // The form reads the page's state once, as it opens, and the page may hear after the server does.
  await expect(page.locator(".bill .summary")).toContainText("Fewest moves wins.");
  await press(page, "Change settings");
  await choose(page, "Fastest time");
  await press(page, "Save");
  await expect.poll(saved).toMatchObject({ ranking: "fastest", last_call_ms: 30_000 });
  await expect(page.locator(".bill .summary")).toContainText("First to finish wins.");
  await press(page, "Change settings");
  await lastCall(page).selectOption("None");
  await choose(page, "Towers");
  await press(page, "Save");
  await expect.poll(saved).toMatchObject({ ranking: "fastest", last_call_ms: null });
});

test("a challenge outlives other changes, and gives way to a match", async ({ page, server }) => {
  const { results } = await playedRace(server, {}, { Bo: "shortest" });
  const { challenge } = await server.post("api/challenges", { race: results.race });
  const { saved } = await hosting(server, page, { challenge, time_limit_ms: 1_860_000 });
  await press(page, "Rules and room");
  await expect(page.getByRole("region", { name: "Next race" })).toContainText("3 disks");
  await page.keyboard.press("Escape");
  await press(page, "Change settings");
  await choose(page, "Fewest moves");
  await choose(page, "Fastest time");
  await expect(lastCall(page)).toHaveValue("0");
  await lastCall(page).selectOption("10 seconds");
  await press(page, "Save");
  await expect
    .poll(saved)
    .toMatchObject({ challenge, last_call_ms: 10_000, time_limit_ms: 1_860_000, covered: false });
  await press(page, "Change settings");
  await choose(page, "A match");
  await press(page, "Save");
  await expect.poll(saved).toMatchObject({ challenge: null, match: { handicap: false } });
});

test("the host adds, tunes and removes computer rivals", async ({ newPage, server }) => {
  const page = await newPage(PHONE);
  const { saved } = await hosting(server, page);
  const levels = page.getByRole("dialog").getByRole("combobox");
  await press(page, "Add computer");
  for (let count = 1; count < 7; count++) {
    await expect(levels).toHaveCount(count);
    await press(page, "Add another");
  }
  await expect(page.getByRole("button", { name: "Add another" })).toBeDisabled();
  await levels.nth(1).selectOption("10");
  await expect.poll(saved).toMatchObject({ rivals: [3, 10, 3, 3, 3, 3, 3] });
  await expectAccessible(page);
  await press(page, "Done");
  await expectAccessible(page);
  await press(page, "Manage Bolt");
  await press(page, "Remove Bolt");
  await expect.poll(saved).toMatchObject({ rivals: [10, 3, 3, 3, 3, 3] });
  await press(page, "Done");
  await expect(page.locator(".person", { hasText: "computer level 10" })).toHaveCount(1);
  await expect(person(page, "Ada")).not.toContainText("computer");
  await startNow(page);
  await expect(page.locator('.racer [data-mark="computer"]')).toHaveCount(6);
});

test("End match asks first, in a round", async ({ page, server }) => {
  const { room } = await duel(server, page, { match: { rounds: ["hanoi-3", "hanoi-4"] } });
  await press(page, "Host tools");
  await press(page, "End match");
  await press(page, "Cancel");
  expect((await server.get(`api/rooms/${room.room}`)).match.over).toBe(false);
  await press(page, "End match");
  await press(page, "End the match");
  await awaitResults(page);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(nextStep(page)).toHaveText("New match");
});

test("in a break the settings are fixed, until the host ends the match", async ({
  page,
  server,
}) => {
  const match = { rounds: ["hanoi-3", "hanoi-3", "hanoi-3"], break_ms: 100_000 };
  const { room } = await hosting(server, page, { match });
  const bo = await seatBot(server, room, "Bo");
  await startNow(page);
  await bo.finish();
  await expect(racerTile(page, "Bo")).toHaveAttribute("data-status", "finished");
  await finishRace(server, page);
  const bar = page.locator(".start-bar");
  await expect(bar).toContainText(/Round 2 starts in \d+ s/);
  await expect(bar).not.toHaveText(await bar.textContent());
  await press(page, "Next round");
  bo.send({ type: "ready", ready: true });
  await awaitBoard(page);
  await expect(page.locator(".hud")).toContainText("Round 2 of 3");
  bo.send({ type: "resign" });
  await finishRace(server, page);
  await press(page, "Room");
  const change = page.getByRole("button", { name: "Change settings" });
  await expect(page.getByRole("button", { name: "End match" })).toBeVisible();
  await expect(change).toBeHidden();
  await expectAccessible(page);
  await press(page, "End match");
  await press(page, "End the match");
  await expect(nextStep(page)).toHaveText("New match");
  await press(page, "Room");
  await expect(change).toBeVisible();
});
