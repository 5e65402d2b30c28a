import { DESKTOP } from "./support/play.js";
import {
  awaitScreen,
  createRoom,
  joinRoom,
  playedRace,
  press,
  racerTile,
  seatBots,
  standings,
} from "./support/race.js";
import { expect, test } from "./support/test.js";

async function raceUnderWay(server, settings) {
  const room = await createRoom(server, settings);
  const [ada, bo] = await seatBots(server, room, ["Ada", "Bo"]);
  ada.send({ type: "start" });
  await bo.play((await bo.route()).slice(0, 1));
  return { room, ada, bo };
}

test("a late spectator sees every board, the leader and the count", async ({ page, server }) => {
  const { room, ada } = await raceUnderWay(server);
  await page.goto(room.watch_url);
  await expect(racerTile(page, "Bo").locator(".board")).toHaveAttribute("data-position", "23,,1");
  await expect(racerTile(page, "Ada").locator(".board")).toHaveAttribute("data-position", "123,,");
  await expect(page.locator(".lead")).toContainText("Bo");
  await expect(page.locator(".hud")).toContainText("Watching1");
  await ada.play((await ada.route()).slice(0, 2));
  await expect(page.locator(".lead")).toContainText("Ada");
});

test("the focus stays on a player, or follows the leader", async ({ page, server }) => {
  const { room, ada } = await raceUnderWay(server);
  const inFocus = page.getByRole("list", { name: "In focus" });
  await page.goto(room.watch_url);
  await racerTile(page, "Ada").click();
  await page.reload();
  await expect(inFocus).toContainText("Ada");
  await press(page, "Follow the leader");
  await expect(inFocus).toContainText("Bo");
  await ada.finish();
  await expect(inFocus).toContainText("Ada");
  await press(page, "Follow the leader");
  await expect(inFocus).toBeHidden();
});

test("spectators see the letters, unless they hide them", async ({ page, server }) => {
  const { room } = await raceUnderWay(server, { puzzle: "words-easy" });
  const board = racerTile(page, "Bo").locator(".board");
  await page.goto(room.watch_url);
  await expect(board).toHaveAttribute("data-position", /^[A-Z,]+$/);
  await press(page, "Hide spoilers");
  await expect(board).toHaveAttribute("data-position", /^[?,]+$/);
});

test("between races a spectator sees the last results", async ({ page, server }) => {
  const { room } = await playedRace(server, {}, { Ada: "shortest", Bo: "resign" });
  await page.goto(room.watch_url);
  expect(await standings(page)).toMatchObject([{ name: "Ada", stars: 3 }, { name: "Bo" }]);
});

for (const view of ["", "?overlay"]) {
  test(`the watch page${view} never shows the play code`, async ({ page, server }) => {
    const room = await createRoom(server);
    const [ada] = await seatBots(server, room, ["Ada"]);
    const expectSecretOn = async (screen) => {
      await awaitScreen(page, screen);
      expect(page.url() + (await page.content())).not.toContain(room.room);
    };
    // Even when the streamer has opened it by that code.
    await page.goto(`w/${room.room}${view}`);
    await expectSecretOn("lobby");
    ada.send({ type: "start" });
    await expectSecretOn("gallery");
    await ada.finish();
    await expectSecretOn("results");
  });
}

test("the overlay is transparent, and has no controls", async ({ newPage, server }) => {
  const { room } = await raceUnderWay(server);
  const page = await newPage(DESKTOP);
  await page.goto(`${room.watch_url}?overlay`);
  await expect(racerTile(page, "Bo")).toBeVisible();
  await expect(page.getByRole("button")).toHaveCount(0);
  const png = await page.screenshot({ omitBackground: true });
  const cornerAlpha = await page.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return canvas.getImageData(0, 0, 1, 1).data[3];
  }, png.toString("base64"));
  expect(cornerAlpha).toBe(0);
});

test("a latecomer is not shown the words of the board that they race next", async ({
  page,
  server,
}) => {
  const room = await createRoom(server, { puzzle: "words-easy-e1:again" });
  const [ada] = await seatBots(server, room, ["Ada"]);
  ada.send({ type: "start" });
  await ada.next("started");
  await joinRoom(page, room.url, "Bo");
  await expect(page.locator(".tiles")).toHaveAttribute("data-sight", "face-down");
  await ada.finish();
  await awaitScreen(page, "results");
  await expect(page.locator(".standings .words")).toHaveCount(0);
});
