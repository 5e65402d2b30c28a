/** Pages as they are met by a reader who has made the text larger, or zoomed in. */

import { expect } from "@playwright/test";

/** Zoom leaves a page fewer pixels, and a larger text size makes its `rem` more of them. */
export const ENLARGED = {
  "125% text on a phone": { width: 360, height: 640, text: 20 },
  "200% text on a phone": { width: 360, height: 640, text: 32 },
  "200% zoom on a phone": { width: 195, height: 332, text: 16 },
  "200% text on a phone on its side": { width: 640, height: 360, text: 32 },
  "200% text on a laptop": { width: 1280, height: 720, text: 32 },
  "200% zoom on a laptop": { width: 640, height: 360, text: 16 },
};

const sessions = new WeakMap();

/** Sets the browser's own text size, which media queries follow, unlike a style on the root. */
export async function enlarge(page, { width, height, text }) {
  if (!sessions.has(page)) sessions.set(page, await page.context().newCDPSession(page));
  await sessions.get(page).send("Page.setFontSizes", { fontSizes: { standard: text } });
  await page.setViewportSize({ width, height });
  await expect(page.locator("html")).toHaveCSS("font-size", `${text}px`);
}

export async function expectNoOverflow(page, label) {
  await expect.poll(() => page.evaluate(overflows), label).toEqual([]);
}

/** Text and controls that leave the screen or their box, unless something there scrolls to them. */
function overflows() {
  const faults = new Set();
  for (const box of document.querySelectorAll("html, dialog")) {
    if (box.scrollWidth > box.clientWidth) faults.add(`${box.localName} scrolls sideways`);
  }
  const check = (element, rect, name) => {
    if (rect.width === 0 || !element.checkVisibility({ visibilityProperty: true })) return;
    if (element.closest(".visually-hidden, .board-stage, svg, option")) return;
    let [across, down] = [true, true];
    for (let box = element; box && (across || down); box = box.parentElement) {
      const { overflowX, overflowY, textOverflow } = getComputedStyle(box);
      if (overflowX === "auto" || textOverflow === "ellipsis" || box.matches(".name"))
        across = false;
      if (overflowY === "auto" || box.matches(".name, body")) down = false;
      if (!box.matches("html, .card, .button, .racer, .lane, .line, .block, .hud, header, dialog"))
        continue;
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const slack = rect.height / 4;
      if (
        (across && (rect.left < left - 1 || rect.right > right + 1)) ||
        (down && (rect.top < top - slack || rect.bottom > bottom + slack))
      ) {
        return faults.add(`"${name.trim().slice(0, 30)}" leaves ${box.className || box.localName}`);
      }
    }
  };
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (texts.nextNode()) {
    const { parentElement, data } = texts.currentNode;
    range.selectNode(texts.currentNode);
    if (data.trim()) check(parentElement, range.getBoundingClientRect(), data);
  }
  for (const control of scope.querySelectorAll(".button, input, select, textarea")) {
    const name = control.ariaLabel || control.textContent || control.localName;
    check(control, control.getBoundingClientRect(), name);
  }
  return [...faults];
}
