/** Playing one's own board, and seeing that it is drawn. */

import { expect } from "@playwright/test";
import { PNG } from "pngjs";

/** Not the lobby's warm-up, which takes moves too. */
const BOARD = '[data-screen="race"] .board:has(.board-stack)';
const stack = (index) => `${BOARD} [data-stack="${index}"]`;

/** Of 255, in one channel. It is small, since the light theme has cream tiles in pale glass. */
const VISIBLE_DIFFERENCE = 8;

const WAYS = {
  keys: (tab, from, to) => tab.type(`${from + 1}${to + 1}`),
  drag: (tab, from, to) => tab.drag(stack(from), stack(to)),
  async click(tab, from, to) {
    await tab.click(stack(from));
    await tab.click(stack(to));
  },
};

export function awaitBoard(tab) {
  const isOpen = (board) => document.querySelector(board).classList.contains("open");
  return tab.expect(isOpen, BOARD).toBe(true);
}

export function readBoard(tab) {
  return tab.evaluate((board) => JSON.parse(document.querySelector(board).dataset.json), BOARD);
}

export async function shortestRoute(server, tab) {
  return (await server.post("api/solve", { board: await readBoard(tab) })).route;
}

/** `by` is one of keys, click and drag. */
export async function play(tab, route, by) {
  for (const [from, to] of route) await WAYS[by](tab, from, to);
}

/** By the screen's pixels, since a browser drops a style that it does not know without a word. */
export async function expectDrawn(tab, counts) {
  await expect(async () => {
    await tab.evaluate(finishAnimations);
    try {
      await expectPainted(tab, `${BOARD} .board-piece`, counts.pieces);
      await expectPainted(tab, `${BOARD} .board-glass`, counts.stacks);
    } finally {
      await tab.evaluate(setVisibility, `${BOARD} :is(.board-piece, .board-glass)`, "");
    }
  }).toPass({ timeout: 45_000 });
}

/** Hides the matches, and expects that to change more of each box than a letter or an edge could. */
async function expectPainted(tab, selector, count) {
  const boxes = await tab.evaluate(boxesOf, selector);
  const shown = PNG.sync.read(await tab.screenshot());
  await tab.evaluate(setVisibility, selector, "hidden");
  const hidden = PNG.sync.read(await tab.screenshot());
  expect(boxes, selector).toHaveLength(count);
  for (const box of boxes) {
    expect(Math.min(box.width, box.height), `the size of ${selector}`).toBeGreaterThanOrEqual(8);
    expect(changedShare(shown, hidden, box), `the paint on ${selector}`).toBeGreaterThan(0.5);
  }
}

function changedShare(one, other, { left, top, width, height }) {
  let changed = 0;
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      const pixel = 4 * (y * one.width + x);
      const differs = (at) => Math.abs(one.data[at] - other.data[at]) >= VISIBLE_DIFFERENCE;
      if ([pixel, pixel + 1, pixel + 2].some(differs)) changed++;
    }
  }
  return changed / (width * height);
}

function boxesOf(selector) {
  return [...document.querySelectorAll(selector)].map((node) => {
    const box = node.getBoundingClientRect();
    const [left, top, width, height] = [box.x, box.y, box.width, box.height].map(Math.round);
    return { left, top, width, height };
  });
}

function setVisibility(selector, value) {
  for (const node of document.querySelectorAll(selector)) node.style.visibility = value;
}

/** A fade between two screenshots would pass for paint. */
function finishAnimations() {
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
  }
}
