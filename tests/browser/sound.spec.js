import { SOUNDS } from "../../client-web/public/lib/tones.js";
import { expectAccessible, ownBoard, PHONE, play, shortestRoute } from "./support/play.js";
import {
  awaitBoard,
  awaitScreen,
  createRoom,
  joinRoom,
  relaySocket,
  seatBots,
} from "./support/race.js";
import { awaitAudio, listenTo } from "./support/sound.js";
import { expect, test } from "./support/test.js";
import { CLASS } from "./support/watch.js";

const muteSwitch = (page) => page.getByRole("button", { name: "Mute sound" });

/** Turns the switch off and on, which answers with a note: proof that the page can be heard. */
async function soundCheck(page, heard) {
  await expect(async () => {
    await muteSwitch(page).dblclick();
    await expect.poll(() => heard, { timeout: 2000 }).toContain("drop");
  }).toPass();
  heard.length = 0;
}

test("every sound is audible, short and quiet, and all at once do not clip", async ({ page }) => {
  await page.goto("guide");
  const render = (names) =>
    page.evaluate(async (names) => {
      const { sound } = await import("./lib/tones.js");
      const context = new OfflineAudioContext(1, 3 * 44_100, 44_100);
      for (const name of names) sound(context, name);
      const levels = (await context.startRendering()).getChannelData(0).map(Math.abs);
      const last = levels.findLastIndex((level) => level > 0);
      const peak = levels.reduce((a, b) => Math.max(a, b));
      return { peak, seconds: last / 44_100, edge: Math.max(levels[1], levels[last]) };
    }, names);
  for (const name of Object.keys(SOUNDS)) {
    const { peak, seconds, edge } = await render([name]);
    expect(peak, `${name}'s peak`).toBeGreaterThan(0.04);
    expect(peak, `${name}'s peak`).toBeLessThan(0.2);
    expect(seconds, `${name}'s length`).toBeLessThan(2);
    expect(edge, `a click at either end of ${name}`).toBeLessThan(0.002);
  }
  expect((await render(Object.keys(SOUNDS))).peak).toBeLessThan(1);
});

test("a solo board sounds a lift, a drop, a word and the win", async ({ page, server }) => {
  const heard = await listenTo(page);
  // A late sound is dropped, so the page's time stands still.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.goto("words?key=words-easy-e1:sound");
  await soundCheck(page, heard);
  await play(page, await shortestRoute(server, page), "click");
  await expect.poll(() => heard.at(-1)).toBe("win");
  expect(new Set(heard)).toEqual(new Set(["lift", "drop", "word", "win"]));
});

test("a racer hears the countdown, a rival, the last call and the champion", async ({
  page,
  server,
}) => {
  const heard = await listenTo(page);
  const room = await createRoom(server, {
    puzzle: undefined,
    match: { rounds: ["hanoi-3", "hanoi-3"] },
    countdown_ms: 4000,
    last_call_ms: 600_000,
  });
  const [ada] = await seatBots(server, room, ["Ada"]);
  const relay = await relaySocket(page);
  await page.clock.install();
  await joinRoom(page, room.url, "Bo");
  await soundCheck(page, heard);
  // A late sound is dropped, so the page's time stands still until each one is heard.
  await page.clock.pauseAt(Date.now() + 60_000);
  const release = relay.holdFrom("started");
  ada.send({ type: "start" });
  await expect(page).toHaveTitle(/^Get ready!/);
  // Each step then ends just after a count is due, however its timer was rounded.
  await page.clock.runFor(50);
  for (const counts of [1, 2, 3]) {
    await page.clock.runFor(1000);
    await expect.poll(() => heard).toEqual(Array(counts).fill("count"));
    // A sound that repeats at once is dropped too, by the audio's own clock.
    await page.evaluate(() => window.noteEnded);
  }
  await page.clock.runFor(1000);
  release();
  await expect.poll(() => heard).toEqual(["count", "count", "count", "go"]);
  await page.clock.resume();
  await ada.finish();
  await expect.poll(() => heard.slice(4)).toEqual(["rival", "lastCall"]);
  ada.send({ type: "end_match" });
  await expect.poll(() => heard.slice(6)).toEqual(["champion"]);
});

test("a crowd's finishes make three sounds at most", async ({ page, server }) => {
  const heard = await listenTo(page);
  const room = await createRoom(server);
  const pupils = await seatBots(server, room, CLASS);
  await page.goto(room.watch_url);
  await awaitScreen(page, "lobby");
  await soundCheck(page, heard);
  pupils[0].send({ type: "start" });
  for (const [i, pupil] of pupils.slice(1).entries()) {
    await pupil.finish();
    await expect(page.locator(".hud")).toContainText(`${i + 1}/30`);
  }
  await pupils[0].finish();
  await awaitScreen(page, "results");
  expect(heard.slice(0, 2)).toEqual(["go", "win"]);
  expect(heard.length).toBeLessThanOrEqual(4);
});

test("the switch is at hand in a race on a phone, in step across tabs, and remembered", async ({
  newPage,
  server,
}) => {
  const page = await newPage(PHONE);
  const heard = await listenTo(page);
  const solo = await page.context().newPage();
  await solo.goto("hanoi");
  const room = await createRoom(server);
  const [ada] = await seatBots(server, room, ["Ada"]);
  await joinRoom(page, room.url, "Bo");
  await soundCheck(page, heard);
  ada.send({ type: "start" });
  await awaitBoard(page);
  await expect(muteSwitch(page)).toBeInViewport({ ratio: 1 });
  await muteSwitch(page).tap();
  await expect(muteSwitch(solo)).toHaveAttribute("aria-pressed", "true");
  await expectAccessible(page);

  heard.length = 0;
  await page.reload();
  await awaitBoard(page);
  await expect(muteSwitch(page)).toHaveAttribute("aria-pressed", "true");
  await play(page, [[0, 2]], "tap");
  await expect(page.locator(".own-moves")).toHaveText("1");
  expect(heard).toEqual([]);
  await muteSwitch(solo).click();
  await expect(muteSwitch(page)).toHaveAttribute("aria-pressed", "false");
  const pegs = ownBoard(page).locator(".board-stack");
  await pegs.nth(0).tap();
  await awaitAudio(page);
  await pegs.nth(1).tap();
  await expect.poll(() => heard).toContain("drop");
});

test("before any gesture, a page neither warns nor saves its sounds for later", async ({
  page,
  server,
}) => {
  const heard = await listenTo(page);
  const warnings = [];
  page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  await page.addInitScript(() => {
    const tell = () => console.debug(`screen ${document.body.dataset.screen}`);
    new MutationObserver(tell).observe(document, {
      subtree: true,
      attributeFilter: ["data-screen"],
    });
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        if (!navigator.userActivation.hasBeenActive) console.warn("Audio was opened too soon.");
      }
    };
  });
  const screen = (name) =>
    page.waitForEvent("console", (message) => message.text() === `screen ${name}`);
  const room = await createRoom(server, { countdown_ms: 1500 });
  const [ada] = await seatBots(server, room, ["Ada"]);
  await Promise.all([screen("lobby"), page.goto(room.watch_url)]);
  ada.send({ type: "start" });
  await Promise.all([screen("results"), ada.finish()]);
  await Promise.all([page.waitForResponse(/tones\.js/), page.mouse.click(5, 300)]);
  await awaitAudio(page);
  ada.send({ type: "configure", settings: { countdown_ms: 0 } });
  ada.send({ type: "start" });
  await expect.poll(() => heard).toEqual(["go"]);
  expect(warnings).toEqual([]);
});

test("a browser without Web Audio plays on", async ({ page, server }) => {
  await page.addInitScript(() => delete window.AudioContext);
  await page.goto("hanoi");
  await play(page, await shortestRoute(server, page));
  await expect(page.locator(".board.won").first()).toBeVisible();
});

test("the overlay is silent unless it is asked for sound", async ({ newPage, server }) => {
  const room = await createRoom(server, { countdown_ms: 2000 });
  const [ada] = await seatBots(server, room, ["Ada"]);
  const [silent, loud] = [await newPage(), await newPage()];
  const [unheard, heard] = [await listenTo(silent), await listenTo(loud)];
  await silent.goto(`${room.watch_url}?overlay`);
  await loud.goto(`${room.watch_url}?overlay&sound`);
  for (const page of [silent, loud]) await page.locator(".news").click();
  await awaitAudio(loud);
  ada.send({ type: "start" });
  await ada.finish();
  await awaitScreen(silent, "results");
  await expect.poll(() => heard).toContain("win");
  expect(unheard).toEqual([]);
  expect(loud.url()).toContain("?overlay&sound");
});
