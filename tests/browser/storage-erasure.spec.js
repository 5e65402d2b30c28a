// WebKit erases a site's storage after a week without a visit, and the pages say so there alone.
import { createLeague, giveMembership, joinAll } from "./support/league.js";
import { expect, test } from "./support/league-test.js";
import { expectAccessible, PHONE, play, shortestRoute } from "./support/play.js";
import { createRoom, joinRoom, press } from "./support/race.js";
import { link, openSolo, result } from "./support/solo.js";

const WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)";
const IPHONE = `Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) ${WEBKIT}`;
const SAFARI = `${IPHONE} Version/16.4 Mobile/15E148 Safari/604.1`;
const IN_SAFARI = { ...PHONE, userAgent: SAFARI };

const warning = (scope) => scope.getByText(/if you stay away for a week/);

test("the scores page warns in every WebKit browser, and in no other", async ({ newPage }) => {
  async function warns(userAgent, prepare) {
    const page = await newPage({ userAgent });
    if (prepare) await page.addInitScript(prepare);
    await page.goto("scores");
    await expect(page.locator("#bests table").first()).toBeVisible();
    return warning(page).isVisible();
  }
  const mac = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)";
  expect({
    macSafari: await warns(`${mac} ${WEBKIT} Version/17.0 Safari/605.1.15`),
    iosChrome: await warns(`${IPHONE} CriOS/120.0.6099.119 Mobile/15E148 Safari/604.1`),
    homeScreen: await warns(SAFARI, () => Object.assign(navigator, { standalone: true })),
    macChrome: await warns(`${mac} AppleWebKit/537.36 Chrome/120.0.0.0 Safari/537.36`),
    firefox: await warns(`${mac} Gecko/20100101 Firefox/121.0`),
  }).toEqual({
    macSafari: true,
    iosChrome: true,
    homeScreen: false,
    macChrome: false,
    firefox: false,
  });
});

test("a solo win leads to the export, and nothing is said before it", async ({
  newPage,
  server,
}) => {
  const page = await newPage(IN_SAFARI);
  await openSolo(page, "hanoi");
  await expect(warning(page)).toHaveCount(0);
  await play(page, await shortestRoute(server, page));
  await expect(warning(result(page))).toBeVisible();
  await link(page, "Export a copy").click();
  await expect(warning(page)).toBeVisible();
  await expectAccessible(page);
  await Promise.all([page.waitForEvent("download"), press(page, "Export scores")]);
});

test("a host is offered the personal link, until it has been taken", async ({
  newPage,
  server,
}) => {
  const [host, guest] = [await newPage(IN_SAFARI), await newPage(IN_SAFARI)];
  const room = await createRoom(server);
  await joinRoom(host, room.url, "Ada");
  await joinRoom(guest, room.url, "Bo");
  for (const page of [host, guest]) {
    await press(page, "Rules and room");
    await expect(page.getByRole("button", { name: "Leave room" })).toBeVisible();
  }
  await expect(warning(guest)).toBeHidden();
  await expect(warning(host)).toBeVisible();
  await expectAccessible(host);
  await press(host, "Save my link");
  await press(host, "Show link and QR code");
  await host.reload();
  await press(host, "Rules and room");
  await expect(host.getByRole("button", { name: "Leave room" })).toBeVisible();
  await expect(warning(host)).toBeHidden();
  await press(host, "Lock room");
  await expect(warning(host.getByRole("dialog", { name: /another device/ }))).toBeVisible();
});

test("a league's member is asked once to save the personal link", async ({ newPage, server }) => {
  const league = await createLeague(server);
  const [, bo] = await joinAll(server, league, ["Ada", "Bo"]);
  const [page, elsewhere] = [await newPage(IN_SAFARI), await newPage()];
  for (const one of [page, elsewhere]) {
    await giveMembership(one.context(), bo);
    await one.goto(league.url);
    await expect(one.getByRole("button", { name: "Play today" })).toBeInViewport({ ratio: 1 });
  }
  await expect(elsewhere.locator(".nudge").or(warning(elsewhere))).toHaveCount(0);
  await expect(warning(page.locator(".nudge"))).toBeVisible();
  await press(page, "Save my link");
  await expect(page.getByRole("dialog", { name: "Your personal link" })).toBeVisible();
  await page.reload();
  await expect(warning(page.locator("#tools"))).toBeVisible();
  await expect(page.locator(".nudge")).toHaveCount(0);
});
