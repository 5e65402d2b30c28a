import { expect } from "@playwright/test";
import { ownBoard } from "./play.js";

/** Opens a solo page and waits for its board. */
export async function openSolo(page, path) {
  await page.goto(path);
  await expect(ownBoard(page)).toBeVisible();
}

export function expectPosition(page, position) {
  return expect(ownBoard(page)).toHaveAttribute("data-position", position);
}

export function control(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export function link(page, name) {
  return page.getByRole("link", { name });
}

export function subtitle(page) {
  return page.locator("#subtitle");
}

export function result(page) {
  return page.getByRole("region", { name: "Result" });
}

export function expectStars(page, count) {
  return expect(result(page).getByRole("img", { name: `${count} of 3 stars` })).toBeVisible();
}

/** The number above a label in a row of figures. */
export function figure(scope, label) {
  return scope.locator(`.figures > div:has(> dt:text-is("${label}")) dd`);
}

/** A day's daily as the server has it, with its board and par's route. */
export async function dailyOf(server, date) {
  const daily = await server.get(date ? `api/daily?date=${date}` : "api/daily");
  return { ...daily, ...(await server.get(`api/puzzles/${daily.puzzle_id}:${daily.seed}`)) };
}

/** Makes a past date the page's today: the server's own answer for it, and the device's clock. */
export async function travelTo(page, server, moment) {
  const daily = await server.get(`api/daily?date=${moment.slice(0, 10)}`);
  await page.route("**/api/daily", (route) => route.fulfill({ json: daily }));
  await page.clock.setFixedTime(moment);
}

export function setTabHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}
