import { DESKTOP, expectAccessible, PHONE } from "./support/play.js";
import {
  awaitScreen,
  createRoom,
  finishRace,
  knock,
  press,
  racerTile,
  seatBots,
  startNow,
} from "./support/race.js";
import { expect, test } from "./support/test.js";

const NARROWEST = { ...PHONE, viewport: { width: 320, height: 568 } };
const LONGEST_NAME = "Wolfeschlegelsteinhausen";

async function expectAccessibleDialog(page, opener) {
  await press(page, opener);
  await expect(page.getByRole("dialog")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
}

for (const [device, options, puzzle] of [
  ["a 320 px phone", NARROWEST, "words-easy"],
  ["a desktop", DESKTOP, "hanoi-3"],
]) {
  test(`a player's every phase is accessible on ${device}`, async ({ newPage, server }) => {
    test.slow();
    const room = await createRoom(server, { puzzle });
    const page = await newPage(options);
    await page.goto(room.url);
    await knock(page, " ");
    await expect(page.getByRole("alert")).toBeVisible();
    await expectAccessible(page);
    await knock(page, "Ada");
    await awaitScreen(page, "lobby");
    const [bo, cy] = await seatBots(server, room, ["Bo", LONGEST_NAME]);
    bo.send({ type: "ready", ready: true });
    await expect(page.getByText("1 of 3 ready")).toBeVisible();
    await expectAccessible(page);
    await expectAccessibleDialog(page, "Change settings");
    await expectAccessibleDialog(page, "QR code");
    await expectAccessibleDialog(page, "Rules and room");
    await expectAccessibleDialog(page, "Manage Bo");
    await startNow(page);
    await cy.finish();
    await expect(racerTile(page, LONGEST_NAME)).toHaveAttribute("data-status", "finished");
    await expectAccessible(page);
    await expectAccessibleDialog(page, "Host tools");
    await finishRace(server, page);
    await expect(page.getByText("Finished!")).toBeVisible();
    await expectAccessible(page);
    bo.send({ type: "resign" });
    await awaitScreen(page, "results");
    await expectAccessible(page);
  });

  test(`a spectator's every phase is accessible on ${device}`, async ({ newPage, server }) => {
    test.slow();
    const room = await createRoom(server, { puzzle });
    const [ada, bo] = await seatBots(server, room, [LONGEST_NAME, "Bo"]);
    const page = await newPage(options);
    await page.goto(room.watch_url);
    await awaitScreen(page, "lobby");
    await expectAccessible(page);
    ada.send({ type: "start" });
    await ada.finish();
    await press(page, "Follow the leader");
    await expectAccessible(page);
    await bo.finish();
    await awaitScreen(page, "results");
    await expectAccessible(page);
    ada.send({ type: "configure", settings: { countdown_ms: 30_000 } });
    ada.send({ type: "start" });
    await awaitScreen(page, "countdown");
    await expectAccessible(page);
  });
}

test("the notices and the overlay are accessible", async ({ page, server, problems }) => {
  problems.allow(/404/);
  await page.goto("r/K7M-2QX-9PD");
  await expect(page.getByText("This room is gone")).toBeVisible();
  await expectAccessible(page);
  const room = await createRoom(server);
  const [ada] = await seatBots(server, room, ["Ada"]);
  ada.send({ type: "start" });
  await page.goto(`${room.watch_url}?overlay`);
  await awaitScreen(page, "gallery");
  await expectAccessible(page);
});
