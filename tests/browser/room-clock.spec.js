// What the race's clock brings to a player: late starts, the last call and the end.
import { expectAccessible, ownBoard, PHONE, position } from "./support/play.js";
import {
  awaitBoard,
  awaitResults,
  awaitScreen,
  createRoom,
  duel,
  finishRace,
  joinRoom,
  listen,
  ownMoves,
  press,
  racerTile,
  relaySocket,
  seatBot,
  standings,
  startNow,
} from "./support/race.js";
import { expect, test } from "./support/test.js";

const EVENED = { rounds: ["hanoi-3", "hanoi-4-scrambled"], handicap: true, break_ms: 100_000 };
const THREE_SECONDS_OR_MORE = /^(?!0:0[0-2])\d+:\d\d/;

/** Ada wins the first round by far, which earns her a wait of some seconds. */
async function winFirstRound(server, page) {
  const { room, bo } = await duel(server, page, { match: EVENED });
  await bo.next("countdown");
  await expect(page.getByRole("timer")).toHaveText(THREE_SECONDS_OR_MORE);
  await finishRace(server, page);
  await bo.next("finished");
  await press(page, "Host tools");
  await press(page, "End the race");
  await awaitResults(page);
  return { room, bo };
}

/** Gives Ada's wait. */
async function startSecondRound(page, bo) {
  await press(page, "Start now");
  const [wait] = (await bo.next("countdown")).waits;
  expect(wait.player).toBe(0);
  return wait.ms;
}

/** Moves the smallest disk in the very task in which the next board appears. */
function playAtOnce(page, moves) {
  return page.evaluate((moves) => {
    new MutationObserver((_, observer) => {
      const board = document.querySelector(".own .board");
      if (!board) return;
      observer.disconnect();
      const start = board.dataset.position.split(",").findIndex((peg) => peg.startsWith("1"));
      for (let from = start; from < start + moves; from++) {
        for (const peg of [from, from + 1])
          board.querySelector(`[data-stack="${peg % 3}"]`).click();
      }
    }).observe(document, { childList: true, subtree: true });
  }, moves);
}

/** A real wait is too short to look around in, so the page is told of a longer one. */
function stretchWaits(page, ms) {
  const stretch = (key, value) => (key === "wait_ms" && value > 0 ? ms : value);
  return relaySocket(page, (message) => ({
    ...JSON.parse(JSON.stringify(message, stretch)),
    ...(message.waits && { waits: message.waits.map((wait) => ({ ...wait, ms })) }),
  }));
}

test("a late start is shown, and keeps every board out of the page", async ({
  newPage,
  server,
}) => {
  test.slow();
  const page = await newPage(PHONE);
  const relay = await stretchWaits(page, 200_000);
  const { bo } = await winFirstRound(server, page);
  const release = relay.holdFrom("started");
  await startSecondRound(page, bo);
  await expect(page.locator(".countdown")).toContainText(/Round 2 of 2.*You wait 200 s/);
  release();
  for (const arrive of [() => awaitBoard(page), () => page.reload()]) {
    await arrive();
    await expect(page.locator(".cover")).toContainText(/You start in\d+/);
    await expect(racerTile(page, "Bo")).toBeVisible();
    await expect(page.locator(".board")).toHaveCount(0);
    for (const key of ["1", "2", "2", "3", "u", "h"]) await page.keyboard.press(key);
    await expect(ownMoves(page)).toHaveText("0");
  }
  await expectAccessible(page);
});

test("the board comes when the wait is over, and its first move counts", async ({
  page,
  server,
}) => {
  const { room, bo } = await winFirstRound(server, page);
  const heard = await listen(page);
  await playAtOnce(page, 1);
  const waitMs = await startSecondRound(page, bo);
  const seat = async () => (await server.get(`api/rooms/${room.room}`)).players[0];
  await expect.poll(seat, { timeout: waitMs + 10_000 }).toMatchObject({ moves: 1 });
  expect((await seat()).ms).toBeGreaterThanOrEqual(waitMs);
  expect(await heard()).toContain("Go!");
});

test("a page whose clock runs ahead loses no move to the wait", async ({ page, server }) => {
  const refusals = [];
  await relaySocket(page, (message) => {
    if (message.type === "error") refusals.push(message.code);
    return { ...message, waits: message.waits?.map((wait) => ({ ...wait, ms: 1 })) };
  });
  const { room, bo } = await winFirstRound(server, page);
  await playAtOnce(page, 2);
  const waitMs = await startSecondRound(page, bo);
  const seat = async () => (await server.get(`api/rooms/${room.room}`)).players[0];
  await expect.poll(seat, { timeout: waitMs + 10_000 }).toMatchObject({ moves: 2 });
  expect(refusals).toContain("not_racing");
  await expect(ownMoves(page)).toHaveText("2");
});

test("the others see who waits, and for how long", async ({ newPage, server }) => {
  const page = await newPage(PHONE);
  const relay = await stretchWaits(page, 200_000);
  const room = await createRoom(server, { match: EVENED });
  const bo = await seatBot(server, room, "Bo");
  await joinRoom(page, room.url, "Ada");
  bo.send({ type: "start" });
  await expect(page.locator(".hud [role=timer]")).toHaveText(THREE_SECONDS_OR_MORE);
  await bo.finish();
  bo.send({ type: "end" });
  await awaitResults(page);
  const release = relay.holdFrom("started");
  bo.send({ type: "start" });
  await expect(page.locator(".waits")).toHaveText("Bo waits 200 s");
  release();
  await awaitBoard(page);
  await expect(ownBoard(page)).toBeVisible();
  await expect(racerTile(page, "Bo")).toContainText(/waits \d+ s/);
});

test("the last call is shown and spoken, outlives a reload and moves no board", async ({
  newPage,
  server,
}) => {
  const page = await newPage(PHONE);
  const { bo } = await duel(server, page, { last_call_ms: 90_000 });
  const heard = await listen(page);
  const box = await ownBoard(page).boundingBox();
  await bo.finish();
  await expect(page.locator(".callout")).toHaveText(/^Last call! (8\d|90) s left$/);
  expect(await ownBoard(page).boundingBox()).toEqual(box);
  expect(await heard()).toMatch(/Last call! (8\d|90) seconds left/);
  await page.reload();
  await expect(page.locator(".callout")).toContainText("Last call!");
  await expectAccessible(page);
});

test("the board stops with the clock, though the results are late", async ({ page, server }) => {
  await page.routeWebSocket(/\/ws\//, (socket) => {
    socket.connectToServer().onMessage((text) => {
      if (JSON.parse(text).type !== "results") socket.send(text);
    });
  });
  const { bo } = await duel(server, page, { last_call_ms: 1000 });
  await bo.finish();
  await expect(page.locator(".verdict")).toHaveText("Time’s up!");
  for (const key of ["1", "3"]) await page.keyboard.press(key);
  expect(await position(page)).toBe("123,,");
  await page.reload();
  expect(await standings(page)).toMatchObject([{ name: "Bo" }, { name: "Ada", moves: 0 }]);
});

test("Par, Best possible and what three stars need come before the first move", async ({
  newPage,
  server,
}) => {
  const page = await newPage(PHONE);
  const { bo } = await duel(server, page, { puzzle: "words-easy" });
  const { par, shortest } = await bo.next("started");
  await expect(page.locator(".figures")).toContainText(`Par${par}Best possible${shortest}`);
  await expect(page.locator(".callout")).toContainText(/★★★.* in \d+ moves or fewer/);
  await expect(page.locator(".callout")).toBeInViewport({ ratio: 1 });
});

for (const [ranking, others] of [
  ["fastest", "1 rival still racing"],
  ["fewest", "1 rival could still pass you"],
]) {
  test(`${ranking}: a finisher sees their place at once`, async ({ page, server }) => {
    const room = await createRoom(server, { ranking });
    await joinRoom(page, room.url, "Ada");
    const bo = await seatBot(server, room, "Bo");
    await seatBot(server, room, "Cy");
    await startNow(page);
    const heard = await listen(page);
    await bo.finish();
    await bo.next("finished");
    await finishRace(server, page);
    await expect(page.locator(".verdict")).toHaveText(`2ndFinished! ${others}.`);
    expect(await heard()).toContain("You are 2nd.");
    await awaitScreen(page, "race");
  });
}
