import { DESKTOP, expectAccessible, PHONE } from "./support/play.js";
import {
  awaitScreen,
  createRoom,
  finishInTurn,
  joinRoom,
  playedRace,
  press,
  racerTile,
  relaySocket,
  seatBots,
} from "./support/race.js";
import { expect, test } from "./support/test.js";
import { awaitStage, lane, laneNames, line, lineNames } from "./support/watch.js";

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
  await expect(lane(page, "Bo").locator(".board")).toHaveAttribute("data-position", "23,,1");
  await expect(lane(page, "Ada").locator(".board")).toHaveAttribute("data-position", "123,,");
  await expect(page.locator(".lead")).toContainText("Bo");
  await expect(page.locator(".hud")).toContainText("Watching1");
  await ada.play((await ada.route()).slice(0, 2));
  await expect(page.locator(".lead")).toContainText("Ada");
});

test("the focus stays on a player, or follows the leader", async ({ page, server }) => {
  const { room, ada } = await raceUnderWay(server);
  const inFocus = page.getByRole("list", { name: "In focus" });
  await page.goto(room.watch_url);
  await lane(page, "Ada").click();
  await page.reload();
  await expect(inFocus).toContainText("Ada");
  await press(page, "Follow the leader");
  await expect(inFocus).toContainText("Bo");
  await ada.finish();
  await expect(inFocus).toContainText("Ada");
  await press(page, "Follow the leader");
  await expect(inFocus).toBeHidden();
});

test("without the large boards, a race is still watched in lanes", async ({
  page,
  server,
  problems,
}) => {
  const { room } = await raceUnderWay(server);
  problems.allow(/racer-cards\.js/);
  await page.route("**/racer-cards.js", (route) => route.abort());
  await page.goto(`${room.watch_url}?boards`);
  await expect(lane(page, "Ada")).toBeVisible();
  await press(page, "Big boards");
  await expect(page.locator(".toast")).toContainText("That did not arrive");
  await expect(page.getByRole("button", { name: "Big boards" })).toHaveAttribute(
    "aria-pressed",
    "false",
  );
});

test("spectators see the letters, unless they hide them", async ({ page, server }) => {
  const { room } = await raceUnderWay(server, { puzzle: "words-easy" });
  const board = lane(page, "Bo").locator(".board");
  await page.goto(room.watch_url);
  await expect(board).toHaveAttribute("data-position", /^[A-Z,]+$/);
  await press(page, "Hide spoilers");
  await expect(board).toHaveAttribute("data-position", /^[?,]+$/);
});

test("between races a spectator sees the last results", async ({ page, server }) => {
  const { room } = await playedRace(server, {}, { Ada: "shortest", Bo: "resign" });
  await page.goto(room.watch_url);
  await expect(lineNames(page)).toHaveText(["Ada", "Bo"]);
  await expect(line(page, "Ada").getByRole("img", { name: "3 of 3 stars" })).toBeVisible();
  await expect(line(page, "Bo")).toContainText(/Resigned.*7 to go/);
  await press(page, "History");
  await expect(page.getByRole("link", { name: "Download CSV" })).toBeVisible();
  await page.keyboard.press("Escape");
  await press(page, "Room");
  await expect(page.getByRole("dialog")).toContainText("Ada: 1 win · 3 stars");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Open the overlay" }).click();
  await expect(page.locator("html")).toHaveClass("overlay");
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
  await expect(lane(page, "Bo")).toBeVisible();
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
  await expect(page.locator(".lanes")).toHaveAttribute("data-sight", "face-down");
  const watcher = await page.context().newPage();
  await watcher.goto(room.watch_url);
  await ada.finish();
  for (const results of [page.locator(".standings"), watcher.locator(".finishes")]) {
    await expect(results).toContainText("Ada");
    await expect(results).not.toContainText(/[A-Z]{4}/);
  }
});

test("lanes rank a tower by the distance left, and slide to their new places", async ({
  page,
  server,
}) => {
  const { room, ada, bo } = await raceUnderWay(server);
  await page.goto(room.watch_url);
  await expect(laneNames(page)).toHaveText(["Bo", "Ada"]);
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    window.slid = [];
    Element.prototype.animate = function (...frames) {
      if (this.matches(".lane")) window.slid.push(this.querySelector(".name").textContent);
      return animate.apply(this, frames);
    };
  });
  await lane(page, "Ada").getByRole("button").focus();
  // More moves, but no nearer.
  await bo.play([
    [2, 1],
    [1, 2],
    [2, 1],
    [1, 2],
  ]);
  await ada.play((await ada.route()).slice(0, 3));
  await expect(laneNames(page)).toHaveText(["Ada", "Bo"]);
  await expect(page.locator(".lane .state")).toHaveText(["4 to go", "6 to go"]);
  await expect(page.locator(".lane .place")).toHaveText(["1", "2"]);
  await expect(lane(page, "Ada").getByRole("button")).toBeFocused();
  expect((await page.evaluate(() => window.slid)).sort()).toEqual(["Ada", "Bo"]);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await bo.finish();
  await expect(laneNames(page)).toHaveText(["Bo", "Ada"]);
  expect(await page.evaluate(() => window.slid)).toHaveLength(2);
});

test("lanes rank Words by the words made, unless spoilers are hidden", async ({ page, server }) => {
  const { room, bo } = await raceUnderWay(server, { puzzle: "words-easy-e1:lanes" });
  const { par, shortest } = await server.get("api/puzzles/words-easy-e1:lanes");
  await bo.play((await bo.route()).slice(0, -1));
  await page.goto(room.watch_url);
  await expect(laneNames(page)).toHaveText(["Bo", "Ada"]);
  await expect(lane(page, "Bo")).toContainText(/2 words.*[A-Z]{4} · [A-Z]{4}/);
  await expect(page.locator(".hud")).toContainText(`Par${par}Best possible${shortest}`);
  await press(page, "Hide spoilers");
  await expect(page.locator(".lanes")).not.toContainText(/words|[A-Z]{4}/);
  await expect(page.locator(".lane .place")).toHaveText(["", ""]);
});

test("the results show the words of a board that will not come again", async ({ page, server }) => {
  const { room } = await playedRace(server, { puzzle: "words-easy" }, { Ada: "shortest" });
  await page.setViewportSize(DESKTOP.viewport);
  await page.goto(room.watch_url);
  await expect(line(page, "Ada").getByText(/^[A-Z•]{4} [A-Z•]{4} [A-Z•]{4}$/)).toBeVisible();
});

test("big boards take the place of the lanes, and the address remembers it", async ({
  page,
  server,
}) => {
  const { room } = await raceUnderWay(server);
  await page.goto(room.watch_url);
  await press(page, "Big boards");
  await expect(page.locator(".tiles .name")).toHaveText(["Ada", "Bo"]);
  await page.reload();
  await expect(page.locator(".tiles .board")).toHaveCount(2);
  await expectAccessible(page);
  await press(page, "Big boards");
  await expect(laneNames(page)).toHaveText(["Bo", "Ada"]);
});

test("an overlay with a focus shows that board alone", async ({ page, server }) => {
  const { room } = await raceUnderWay(server);
  await page.goto(`${room.watch_url}?overlay&focus=leader`);
  await expect(page.getByRole("list", { name: "In focus" })).toContainText("Bo");
  await expect(page.locator(".board")).toHaveCount(1);
});

for (const [where, view, device] of [
  ["a phone", "", PHONE],
  ["the overlay", "?overlay", DESKTOP],
]) {
  test(`${where} follows a match with a computer in it`, async ({ newPage, server }) => {
    test.slow();
    const room = await createRoom(server, {
      puzzle: undefined,
      match: { rounds: ["hanoi-3", "hanoi-7", "hanoi-3"] },
      auto_start: false,
      last_call_ms: 600_000,
      rivals: [1],
    });
    const [ada, bo] = await seatBots(server, room, ["Ada", "Bo"]);
    const page = await newPage(device);
    await page.goto(room.watch_url + view);
    await expect(page.getByRole("heading", { name: "A match of 3 rounds" })).toBeVisible();
    await expect(page.locator(".line", { hasText: "computer" })).toHaveCount(1);
    await expectAccessible(page);

    ada.send({ type: "start" });
    await finishInTurn(bo, ada);
    await awaitStage(page, "break");
    await expect(line(page, "Bo")).toContainText("+33 points");
    await expect(line(page, "Ada")).toContainText("+22 points");
    await expect(page.getByText("Next: Classic tower, 7 disks")).toBeVisible();
    await expectAccessible(page);

    ada.send({ type: "start" });
    const table = page.getByRole("list", { name: "Match table" });
    await expect(table.locator(".total")).toHaveText(["3 points", "2 points", "1 point"]);
    await expect(page.locator(".hud")).toContainText("Round 2 of 3");
    await expect(page.locator(".lane", { hasText: "computer" })).toHaveCount(1);
    await expect(page.getByText(/Last call: /)).toBeHidden();
    await ada.finish();
    await expect(page.getByText(/Last call: \d+ s/)).toBeVisible();
    await page.reload();
    await expect(page.getByText(/Last call: \d+ s/)).toBeVisible();
    await expectAccessible(page);

    bo.send({ type: "resign" });
    await awaitStage(page, "break");
    await expect(line(page, "Ada").getByRole("img", { name: "up 1 place" })).toBeVisible();
    await expect(lineNames(page).first()).toHaveText("Ada");
    ada.send({ type: "end_match" });
    await expect(page.getByRole("heading", { name: "Ada is the champion!" })).toBeVisible();
    await expect(page.locator(".podium")).toContainText("computer");
    await expectAccessible(page);
  });
}

test("a first round's table starts in the seats' order, which gives nothing away", async ({
  page,
  server,
}) => {
  const match = { rounds: ["hanoi-3", "hanoi-3"], break_ms: 120_000 };
  const room = await createRoom(server, { match });
  const [ada, bo] = await seatBots(server, room, ["Ada", "Bo"]);
  await page.goto(room.watch_url);
  await awaitStage(page, "lobby");
  await page.evaluate(() => {
    window.orders = new Set();
    new MutationObserver(() => {
      const names = [...document.querySelectorAll('[data-stage="break"] .match-points .name')];
      if (names.length > 0) window.orders.add(names.map((name) => name.textContent).join());
    }).observe(document.body, { childList: true, subtree: true });
  });
  ada.send({ type: "start" });
  await bo.finish();
  ada.send({ type: "resign" });
  await expect.poll(() => page.evaluate(() => [...window.orders])).toEqual(["Ada,Bo", "Bo,Ada"]);
});

test("a wait is shown to watchers and rivals, and covers every board that its racer can see", async ({
  newPage,
  server,
}) => {
  const room = await createRoom(server, {
    puzzle: undefined,
    match: { rounds: ["hanoi-3", "hanoi-3"], handicap: true },
    auto_start: false,
  });
  const [ada] = await seatBots(server, room, ["Ada"]);
  const [rival, watcher, covered] = [await newPage(PHONE), await newPage(), await newPage()];
  // A real wait of a minute would take minutes of racing to earn.
  for (const page of [rival, watcher, covered]) {
    await relaySocket(page, (message) =>
      message.type === "countdown"
        ? { ...message, waits: [{ player: ada.player, ms: 300_000 }] }
        : message,
    );
  }
  await joinRoom(rival, room.url, "Bo");
  await watcher.goto(room.watch_url);
  await covered.goto(`${room.watch_url}?covered`);
  for (const page of [watcher, covered]) await awaitStage(page, "lobby");
  ada.send({ type: "start" });
  await expect(racerTile(rival, "Ada")).toContainText(/waits \d+ s/);
  await expect(lane(watcher, "Ada")).toContainText(/waits \d+ s/);
  await expect(lane(watcher, "Bo")).toContainText("7 to go");
  await expect(watcher.locator(".board")).toHaveCount(2);
  await expect(lane(covered, "Ada")).toContainText(/waits \d+ s/);
  await expect(covered.locator(".board")).toHaveCount(0);
  await expectAccessible(watcher);
});

test("a racer's cards say which rivals are computers, even on a narrow phone", async ({
  newPage,
  server,
}) => {
  const room = await createRoom(server, { puzzle: "hanoi-7", rivals: [1, 2, 3] });
  const [ada] = await seatBots(server, room, ["Ada"]);
  const page = await joinRoom(await newPage(PHONE), room.url, "Bo");
  ada.send({ type: "start" });
  const labels = page.locator('.racer [data-mark="computer"]');
  await expect(labels).toHaveCount(3);
  for (const label of await labels.all()) {
    await label.scrollIntoViewIfNeeded();
    await expect(label).toBeInViewport({ ratio: 0.95 });
  }
  await expect(page.locator(".tiles")).not.toContainText(/ghost|bot/);
});
