// A page that nobody touches, or looks at: the screen stays on, and the start is heard.
import { createLeague, giveMembership, joinLeague } from "./support/league.js";
import { expect, test } from "./support/league-test.js";
import { play, shortestRoute } from "./support/play.js";
import * as race from "./support/race.js";
import { openSolo, result, setTabHidden } from "./support/solo.js";
import { listenTo } from "./support/sound.js";
import { loadModule, RECONNECTING } from "./support/test.js";

const { press } = race;

/** A wake lock as browsers have it, since a headless one has no screen. Gives a check of it. */
async function giveScreen(page) {
  await page.addInitScript(() => {
    const locks = [];
    window.locksHeld = () => locks.filter(({ released }) => !released).length;
    async function request() {
      if (document.hidden || window.refusesLock) throw new DOMException("No", "NotAllowedError");
      const lock = {
        released: false,
        release: async () => Object.assign(lock, { released: true }),
      };
      locks.push(lock);
      return lock;
    }
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) for (const lock of locks) lock.release();
    });
  });
  return async (state) => {
    await loadModule(page, "lib/wake-lock.js");
    await expect.poll(() => page.evaluate(() => window.locksHeld())).toBe(state === "on" ? 1 : 0);
  };
}

test("the screen is on from Ready to a match's end, and again after another tab", async ({
  page,
  server,
}) => {
  const expectScreen = await giveScreen(page);
  const room = await race.createRoom(server, { match: { rounds: ["hanoi-3", "hanoi-3"] } });
  const ada = await race.seatBot(server, room, "Ada");
  await race.joinRoom(page, room.url, "Bo");
  await expectScreen("free");
  await press(page, "Ready");
  await expectScreen("on");
  ada.send({ type: "start" });
  await race.awaitBoard(page);
  await setTabHidden(page, true);
  await expectScreen("free");
  await setTabHidden(page, false);
  await expectScreen("on");
  await Promise.all([ada.finish(), race.finishRace(server, page)]);
  await race.awaitResults(page);
  await expectScreen("on");
  ada.send({ type: "end_match" });
  await expectScreen("free");
});

test("a watcher's screen is let go when nothing happens, and a race brings it back", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(RECONNECTING);
  const expectScreen = await giveScreen(page);
  const room = await race.createRoom(server);
  const ada = await race.seatBot(server, room, "Ada");
  await page.clock.install();
  await page.goto(room.watch_url);
  await expectScreen("on");
  await page.clock.fastForward("10:01");
  await expectScreen("free");
  ada.send({ type: "start" });
  await race.awaitScreen(page, "gallery");
  await ada.play([[0, 2]]);
  await expectScreen("on");
});

test("the screen is on for a league's attempt, until its result", async ({ page, server }) => {
  const expectScreen = await giveScreen(page);
  const league = await createLeague(server);
  await giveMembership(page.context(), await joinLeague(server, league, "Ada"));
  await page.goto(league.url);
  await press(page, "Play today");
  await race.awaitBoard(page);
  await expectScreen("on");
  await race.finishRace(server, page);
  await expectScreen("free");
});

test("the screen is on for a solo board, unless it is paused, won or left", async ({
  page,
  server,
}) => {
  const expectScreen = await giveScreen(page);
  await page.clock.install();
  await openSolo(page, "hanoi");
  await expectScreen("on");
  await press(page, "Pause");
  await expectScreen("free");
  await press(page, "Resume");
  await page.clock.fastForward("09:00");
  await expectScreen("on");
  await page.clock.fastForward("01:01");
  await expectScreen("free");
  const [first, ...rest] = await shortestRoute(server, page);
  await play(page, [first]);
  await expectScreen("on");
  await play(page, rest);
  await expectScreen("free");
});

test("a lock that is refused is asked for again at the next touch", async ({ page }) => {
  const expectScreen = await giveScreen(page);
  await page.addInitScript(() => Object.assign(window, { refusesLock: true }));
  await openSolo(page, "hanoi");
  await expectScreen("free");
  await page.evaluate(() => Object.assign(window, { refusesLock: false }));
  await page.getByRole("heading", { level: 1 }).click();
  await expectScreen("on");
});

test("a browser without wake locks plays on", async ({ page, server }) => {
  await page.addInitScript(() => delete Navigator.prototype.wakeLock);
  await openSolo(page, "hanoi");
  await loadModule(page, "lib/wake-lock.js");
  await play(page, await shortestRoute(server, page));
  await expect(result(page)).toBeVisible();
});

for (const [how, losesStart] of [
  ["with no frames, and audio that is slow to wake", false],
  ["that lost its socket just then", true],
]) {
  test(`the start is heard in a hidden tab ${how}`, async ({ page, server }) => {
    const heard = await listenTo(page);
    await race.relaySocket(page, (message) =>
      losesStart && message.type === "started" ? null : message,
    );
    const room = await race.createRoom(server);
    const ada = await race.seatBot(server, room, "Ada");
    // Join is the last press before the tab is left.
    await Promise.all([page.waitForResponse(/tones\.js/), race.joinRoom(page, room.url, "Bo")]);
    await expect.poll(() => page.evaluate(() => window.audio?.state)).toBe("running");
    await setTabHidden(page, true);
    await page.evaluate(() => {
      window.requestAnimationFrame = () => 1;
      window.audio.resume = () => new Promise((resolve) => setTimeout(resolve, 500));
    });
    ada.send({ type: "start" });
    await expect.poll(() => heard).toEqual(["go"]);
  });
}
