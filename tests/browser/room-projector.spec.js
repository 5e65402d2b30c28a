import { expectAccessible } from "./support/play.js";
import {
  awaitScreen,
  createRoom,
  finishInTurn,
  joinRoom,
  press,
  relaySocket,
  seatBots,
  useRoomTool,
} from "./support/race.js";
import { expect, test } from "./support/test.js";
import { awaitStage, CLASS, expectAllInView, PROJECTOR } from "./support/watch.js";

/** A teacher who sits out on the room page, a watch page, and thirty pupils. */
async function classroom(server, newPage, settings) {
  const room = await createRoom(server, { auto_start: false, countdown_ms: 1000, ...settings });
  const [teacher, watcher] = [await newPage(PROJECTOR), await newPage(PROJECTOR)];
  const relays = [await relaySocket(teacher), await relaySocket(watcher)];
  await joinRoom(teacher, room.url, "Teacher");
  await useRoomTool(teacher, "Sit out");
  await teacher.keyboard.press("Escape");
  await watcher.goto(room.watch_url);
  await awaitStage(watcher, "lobby");
  const pupils = await seatBots(server, room, CLASS);
  for (const pupil of pupils.slice(10)) pupil.send({ type: "ready", ready: true });
  const expectOnBoth = (selector) =>
    Promise.all([teacher, watcher].map((page) => expectAllInView(page, selector, 30)));

  /** Runs a race to its results, with finishers, one who resigns and some who are caught. */
  async function race(button) {
    const releases = relays.map((relay) => relay.holdFrom("started"));
    await press(teacher, button);
    await expectOnBoth(".starters .line");
    for (const release of releases) release();
    await Promise.all(pupils.map((pupil) => pupil.next("started")));
    await finishInTurn(pupils[5]);
    await Promise.all(pupils.slice(6).map((pupil) => pupil.finish()));
    pupils[0].send({ type: "resign" });
    await expect(watcher.locator(".hud")).toContainText("25/30");
    await expectOnBoth(".lane");
    await press(teacher, "Host tools");
    await press(teacher, "End the race");
    await awaitScreen(teacher, "results");
  }
  return { teacher, watcher, race, expectOnBoth };
}

test("thirty players fit a 720p projector in the lobby", async ({ newPage, server }) => {
  const match = { rounds: Array(15).fill("hanoi-5-scrambled") };
  const { teacher, watcher } = await classroom(server, newPage, { puzzle: undefined, match });
  await expectAllInView(watcher, ".line", 31);
  await expectAllInView(teacher, ".person", 31);
  await expectAccessible(watcher);
});

test("thirty players fit a 720p projector in a covered race and its results", async ({
  newPage,
  server,
}) => {
  test.slow();
  const { teacher, watcher, race, expectOnBoth } = await classroom(server, newPage, {
    puzzle: "words-easy",
    covered: true,
  });
  await race("Start now");
  await awaitStage(watcher, "race");
  await expectOnBoth(".finishes .line");
  await expectAccessible(teacher);
});

test("thirty players fit a 720p projector through a match", async ({ newPage, server }) => {
  test.slow();
  const { teacher, watcher, race, expectOnBoth } = await classroom(server, newPage, {
    puzzle: undefined,
    match: { rounds: ["hanoi-3", "words-easy"] },
    last_call_ms: 600_000,
  });
  await race("Start now");
  await awaitStage(watcher, "break");
  await expect(watcher.locator(".line .total").first()).toHaveText("30 points");
  await expectOnBoth(".match-points .line");
  await expectAccessible(teacher);
  await race("Next round");
  await awaitStage(watcher, "champion");
  await expectOnBoth(".match-points .line");
  for (const page of [teacher, watcher]) await expect(page.locator(".podium")).toBeVisible();
  await expect(teacher.getByRole("button", { name: "New match" })).toBeVisible();
  await expectAccessible(watcher);
});
