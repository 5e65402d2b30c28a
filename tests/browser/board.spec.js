/** The board's input, in both games. */

import {
  caption,
  centreOf,
  DESKTOP,
  ownBoard,
  PHONE,
  play,
  position,
  shortestRoute,
} from "./support/play.js";
import { control, expectPosition, expectStars, openSolo } from "./support/solo.js";
import { expect, test } from "./support/test.js";

const TOWER = "hanoi?key=hanoi-3";
const WORDS = "words?key=words-easy-e1:demo";

const stack = (page, index) => page.locator(".board-stack").nth(index);

test("a faint tower stands on the goal peg, and a word board has none", async ({ page }) => {
  await openSolo(page, "hanoi?key=hanoi-5");
  await expect(page.locator(".board-goal rect")).toHaveCount(5);
  const outline = await centreOf(page.locator(".board-goal rect").first());
  expect(outline.x).toBeCloseTo((await centreOf(stack(page, 2))).x, 0);
  await openSolo(page, WORDS);
  await expect(page.locator(".board-goal")).toHaveCount(0);
});

for (const by of ["keys", "tab", "click", "drag", "tap", "swipe"]) {
  test(`both games are won by ${by}`, async ({ newPage, server }) => {
    const page = await newPage(["tap", "swipe"].includes(by) ? PHONE : DESKTOP);
    for (const path of [TOWER, WORDS]) {
      await openSolo(page, path);
      await play(page, await shortestRoute(server, page), by);
      await expectStars(page, 3);
      await expect(page.locator("#moves")).toHaveText("7");
    }
  });
}

test("the same stack, Escape and a drop off the board each put a piece back", async ({ page }) => {
  await openSolo(page, TOWER);
  const { x, y } = await centreOf(stack(page, 0));
  const dropOutside = async () => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(1270, 5, { steps: 3 });
    await page.mouse.up();
  };
  for (const putBack of [
    () => stack(page, 0).click(),
    () => page.keyboard.press("Escape"),
    dropOutside,
  ]) {
    await stack(page, 0).click();
    await expect(stack(page, 0)).toHaveAttribute("aria-pressed", "true");
    await putBack();
    await expect(stack(page, 0)).toHaveAttribute("aria-pressed", "false");
  }
  await expect(page.locator("#moves")).toHaveText("0");
  await expect(page.locator(".board-piece.held")).toHaveCount(0);
});

test("a refused move says why, and is not counted", async ({ page }) => {
  await openSolo(page, TOWER);
  await page.keyboard.press("2");
  await expect(caption(page)).toHaveText("Peg B is empty.");
  await play(page, [
    [0, 1],
    [0, 1],
  ]);
  await expect(caption(page)).toHaveText(/Disk 2 .* smaller disk 1/);
  await expect(page.locator("#announcer")).toContainText("smaller disk 1");
  await expect(page.locator("#moves")).toHaveText("1");

  await openSolo(page, WORDS);
  await play(page, [[0, 1]], "drag");
  await expect(caption(page)).toHaveText(/Tube 2 is full/);
  await expectPosition(page, "YDSH,AENT,AS,DR,");
});

test("no input is lost while pieces are in the air, and each lands in its place", async ({
  page,
  server,
}) => {
  const places = () =>
    page.locator(".board-piece").evaluateAll(async (pieces) => {
      await Promise.allSettled(document.getAnimations().map((flight) => flight.finished));
      return pieces
        .map((piece) => `${piece.textContent} ${getComputedStyle(piece).translate}`)
        .sort();
    });
  await openSolo(page, "hanoi?key=hanoi-6");
  const route = (await shortestRoute(server, page)).slice(0, 45);
  // In one task, so that every move comes before any flight has ended.
  await page.evaluate((stacks) => {
    for (const stack of stacks) {
      const code = `Digit${stack + 1}`;
      document.body.dispatchEvent(new KeyboardEvent("keydown", { code, bubbles: true }));
    }
  }, route.flat());
  await expect(page.locator("#moves")).toHaveText("45");
  expect(await shortestRoute(server, page)).toHaveLength(63 - 45);
  const flown = await places();
  await openSolo(page, "hanoi?key=hanoi-6");
  expect(flown).toEqual(await places());
});

test("two thumbs that overlap, and a tap that slides, still make their moves", async ({
  newPage,
}) => {
  const page = await newPage(PHONE);
  await openSolo(page, TOWER);
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const left = { ...(await centreOf(stack(page, 0))), id: 1 };
  const right = { ...(await centreOf(stack(page, 2))), id: 2 };
  await touch("touchStart", left);
  await touch("touchStart", left, right);
  await touch("touchEnd");
  await expectPosition(page, "23,,1");

  await touch("touchStart", left);
  await touch("touchMove", { ...left, y: left.y + 25 });
  await touch("touchEnd");
  await stack(page, 1).tap();
  await expectPosition(page, "3,2,1");
});

test("on AZERTY the number row picks pegs without Shift", async ({ page }) => {
  await openSolo(page, TOWER);
  const keyboard = await page.context().newCDPSession(page);
  for (const [code, key] of [
    ["Digit1", "&"],
    ["Digit2", "é"],
  ]) {
    await keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", code, key, text: key });
    await keyboard.send("Input.dispatchKeyEvent", { type: "keyUp", code, key });
  }
  await expectPosition(page, "23,1,");
});

test("a screen reader hears the stacks, each move and the result", async ({ page, server }) => {
  await openSolo(page, TOWER);
  const heard = page.locator("#announcer");
  // As a screen reader presses a button: a click, with no pointer.
  await control(page, "Peg A: disks 1, 2, 3").dispatchEvent("click");
  await expect(heard).toContainText("Disk 1 lifted.");
  await control(page, "Peg C: empty").dispatchEvent("click");
  await expect(heard).toContainText("Disk 1 from A to C.");
  await play(page, await shortestRoute(server, page));
  await expect(heard).toContainText(/Disk 1 from A to C\.Perfect! 3 of 3 stars\. 7 moves/);
  await expect(page.getByRole("heading", { name: "Perfect!" })).toBeFocused();
});

test("a tube that spells a word glows, and says so", async ({ page, server }) => {
  await openSolo(page, WORDS);
  await expect(page.locator(".lit")).toHaveCount(0);
  await play(page, (await server.get("api/puzzles/words-easy-e1:demo")).route);
  await expect(page.locator(".lit")).toHaveCount(3);
  await expect(control(page, "Tube 2: R, E, N, T, spelling RENT")).toBeVisible();
});

test("with less motion asked for, nothing moves by itself", async ({ newPage, server }) => {
  const page = await newPage({ reducedMotion: "reduce" });
  await page.addInitScript(() => {
    window.motions = 0;
    Element.prototype.animate = () => window.motions++;
    addEventListener("animationstart", () => window.motions++);
  });
  await openSolo(page, TOWER);
  await play(page, [[1, 1], ...(await shortestRoute(server, page))]);
  await expectStars(page, 3);
  expect(await page.evaluate(() => window.motions + document.getAnimations().length)).toBe(0);
});

test("game keys keep out of dialogs and fields, and can be confined to the board", async ({
  page,
}) => {
  await openSolo(page, "words");
  const start = await position(page);
  await page.getByText("Earlier dailies").click();
  await page.getByLabel("Date").pressSequentially("1234");
  await expect(ownBoard(page).locator("[aria-pressed=true]")).toHaveCount(0);
  await expectPosition(page, start);

  await openSolo(page, TOWER);
  await control(page, "Preferences").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await play(page, [[0, 1]]);
  await page.getByLabel("Game keys work anywhere").uncheck();
  await page.keyboard.press("Escape");
  await play(page, [[0, 1]]);
  await expectPosition(page, "123,,");
  await stack(page, 0).focus();
  await page.keyboard.press("ArrowRight");
  await expect(stack(page, 1)).toBeFocused();
  await play(page, [[0, 2]]);
  await expectPosition(page, "23,,1");
});

test("a drag that comes back to its stack puts the piece down", async ({ page }) => {
  await page.goto("words?key=words-easy-e1:demo");
  const before = await position(page);
  const tubes = before.split(",");
  const [regretted, from] = tubes.flatMap((tube, index) => (tube ? [index] : []));
  const to = tubes.findLastIndex((tube) => tube.length < 4);
  const stacks = ownBoard(page).locator("[data-stack]");
  const [home, away] = [await centreOf(stacks.nth(regretted)), await centreOf(stacks.nth(to))];
  await page.mouse.move(home.x, home.y);
  await page.mouse.down();
  for (const { x, y } of [away, home]) await page.mouse.move(x, y, { steps: 3 });
  await page.mouse.up();
  await play(page, [[from, to]], "drag");
  [tubes[to], tubes[from]] = [tubes[from][0] + tubes[to], tubes[from].slice(1)];
  expect(await position(page)).toBe(tubes.join(","));
});
