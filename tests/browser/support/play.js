/** Playing a board as a person would, and checking a page as one with a disability meets it. */

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1440, height: 900 } };

const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

export function ownBoard(page) {
  return page.locator(".board:has(.board-stack)");
}

export function caption(page) {
  return ownBoard(page).locator(".board-caption");
}

export function position(page) {
  return ownBoard(page).getAttribute("data-position");
}

export async function shortestRoute(server, page) {
  const board = JSON.parse(await ownBoard(page).getAttribute("data-json"));
  return (await server.post("api/solve", { board })).route;
}

/** `by` is one of keys, click, drag, tap, swipe and tab. */
export async function play(page, route, by = "keys", board = ownBoard(page)) {
  await expect(board).toHaveClass(/\bopen\b/);
  await expect(board).toBeVisible();
  const stacks = board.locator(".board-stack");
  for (const [from, to] of route) await WAYS[by]({ page, stacks, from, to });
}

export function playMove(page, move, by) {
  return play(page, [move], by);
}

export async function centreOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

const WAYS = {
  async keys({ page, from, to }) {
    for (const stack of [from, to]) await page.keyboard.press(`Digit${stack + 1}`);
  },
  async click({ stacks, from, to }) {
    for (const stack of [from, to]) await stacks.nth(stack).click();
  },
  async tap({ stacks, from, to }) {
    for (const stack of [from, to]) await stacks.nth(stack).tap();
  },
  async drag({ page, stacks, from, to }) {
    const [start, end] = [await centreOf(stacks.nth(from)), await centreOf(stacks.nth(to))];
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 3 });
    await page.mouse.up();
  },
  async swipe({ page, stacks, from, to }) {
    const [start, end] = [await centreOf(stacks.nth(from)), await centreOf(stacks.nth(to))];
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", start);
    await touch("touchMove", { x: (start.x + end.x) / 2, y: start.y - 20 });
    await touch("touchMove", end);
    await touch("touchEnd");
    await screen.detach();
  },
  async tab({ page, stacks, from, to }) {
    await stacks.nth(from).focus();
    await page.keyboard.press("Enter");
    for (let step = 0; step < Math.abs(to - from); step++) {
      await page.keyboard.press(to > from ? "Tab" : "Shift+Tab");
    }
    await page.keyboard.press("Space");
  },
};

/** WCAG 2.2 AA by axe in both themes, and no sideways scroll. */
export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await finishAnimations(page);
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().withTags(WCAG).analyze();
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    );
    expect(faults, `axe, ${colorScheme} theme`).toEqual([]);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width, "the page's width").toBeLessThanOrEqual(page.viewportSize().width);
}

/** Colours caught halfway through a fade would be judged as if they stayed. */
function finishAnimations(page) {
  return page.evaluate(() => {
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    }
  });
}
