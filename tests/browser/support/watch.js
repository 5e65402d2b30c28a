// What a watcher sees.
import { expect } from "@playwright/test";
import { named } from "./race.js";

export const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const LEGIBLE_PX = 14;

export const lane = (page, name) => page.locator(".lane").filter(named(page, name));
export const line = (page, name) => page.locator(".line").filter(named(page, name));
export const laneNames = (page) => page.locator(".lane .name");
export const lineNames = (page) => page.locator(".line .name");

export function awaitStage(page, kind) {
  return expect(page.locator(".stage")).toHaveAttribute("data-stage", kind);
}

/** Nothing scrolls, and each of `count` rows is whole, with its name uncut and large enough. */
export async function expectAllInView(page, selector, count) {
  await expect(page.locator(selector)).toHaveCount(count);
  await expect.poll(() => page.evaluate(faultsOf, [selector, LEGIBLE_PX])).toEqual([]);
}

function faultsOf([selector, legiblePx]) {
  const faults = [];
  const spills = (box) =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  const onScreen = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  };
  if (spills(document.documentElement)) faults.push("the page scrolls");
  for (const part of document.querySelectorAll("main :is(h1, .podium, .figures, .button)")) {
    if (!onScreen(part)) faults.push(`"${part.textContent}" is off the screen`);
  }
  for (const row of document.querySelectorAll(selector)) {
    const name = row.querySelector(".name");
    const fault = (text) => faults.push(`${name.textContent}: ${text}`);
    if (!onScreen(row)) fault("off the screen");
    if (spills(row.parentElement)) fault("in a list that scrolls");
    if (name.querySelector(".cut").offsetWidth > 1) fault("cut short");
    if (Number.parseFloat(getComputedStyle(name).fontSize) < legiblePx) fault("too small");
  }
  return faults;
}

/** As long as most first names, with a few that are longer. */
export const CLASS =
  `Amelia Noah Olivia Muhammad Isla George Ava Oliver Freya Arthur Priya Leo Sophia
Oscar Mei Theodore Zainab Henry Charlotte Kwame Evie Alexander Rosie Mateo Yuki Isabella Finn Aaliyah
Sebastian Nia`.split(/\s/);
