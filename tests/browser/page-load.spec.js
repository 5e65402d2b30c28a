// How a page arrives. How soon it does is for load-benchmark.js.
import { createLeague, joinAll } from "./support/league.js";
import { expectAccessible, PHONE, play, shortestRoute } from "./support/play.js";
import {
  awaitScreen,
  createRoom,
  duel,
  finishRace,
  joinRoom,
  knock,
  person,
  press,
  standings,
} from "./support/race.js";
import { expect, LOST_WITH_THE_LINE, test } from "./support/test.js";

/** Keeps requests waiting, and gives the way to let them go. */
async function hold(page, isHeld) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(isHeld, (route) => released.then(() => route.continue()));
  return release;
}

/** Holds all that a page's HTML does not ask for at once, which would cost a round trip more. */
async function holdTheRest(page, url, early = []) {
  const html = (await (await fetch(url)).text()).replace(/<template.*<\/template>/s, "");
  const isEarly = ({ href, pathname }) =>
    href === url || html.includes(`"${pathname.slice(1)}"`) || early.includes(pathname);
  return hold(page, (address) => !isEarly(address));
}

async function leagueOfTwo(server) {
  const league = await createLeague(server);
  await joinAll(server, league, ["Ada", "Bo"]);
  return league;
}

test("a name can be typed and sent before the room's code arrives", async ({ page, server }) => {
  const { url } = await createRoom(server);
  const release = await holdTheRest(page, url);
  await page.goto(url, { waitUntil: "commit" });
  await expect(page.getByLabel("Your name")).toBeFocused();
  await knock(page, "Ada");
  await expect(page.getByRole("button", { name: "Joining…" })).toBeVisible();
  release();
  await expect(person(page, "Ada")).toBeVisible();
});

test("a half-typed name keeps its place when the room's code arrives", async ({ page, server }) => {
  const { url } = await createRoom(server);
  const release = await holdTheRest(page, url);
  await page.goto(url, { waitUntil: "commit" });
  await expect(page.getByLabel("Your name")).toBeFocused();
  await page.keyboard.type("Ad");
  release();
  await expect(page.getByText("Pick a name, and you get a link")).toBeVisible();
  await page.keyboard.type("a\n");
  await expect(person(page, "Ada")).toBeVisible();
});

test("nobody is shown a name box that would then go", async ({ page, server, problems }) => {
  problems.allow(/404/);
  const [seated, open] = [await createRoom(server), await createRoom(server)];
  const nicknamed = await createRoom(server, { nicknames: true });
  await joinRoom(page, seated.url, "Ada");
  await hold(page, /room-page\.js/);
  const others = [`${open.url}#now`, `r/${open.watch}`, "r/K7M-2QX-9PD", nicknamed.url];
  for (const url of [seated.url, ...others]) {
    await page.goto("about:blank");
    const asked = page.waitForRequest(/room-page\.js/);
    await page.goto(url, { waitUntil: "commit" });
    await asked;
    await expect(page.getByLabel("Your name"), url).toBeHidden();
  }
  await expect(page.getByText("This room gives you a nickname.")).toBeVisible();
});

test("the front page and a league need nothing but what they ask for at once", async ({
  newPage,
  server,
}) => {
  const front = await newPage();
  await holdTheRest(front, server.url);
  await front.goto(server.url, { waitUntil: "commit" });
  await expect(front.getByRole("button", { name: "Race a friend" })).toBeEnabled();

  const { url, league } = await leagueOfTwo(server);
  const page = await newPage();
  await holdTheRest(page, url, [`/api/leagues/${league}`]);
  const releaseScript = await hold(page, /league-page\.js/);
  const answered = page.waitForResponse(/api\/leagues/);
  await page.goto(url, { waitUntil: "commit" });
  await answered;
  await hold(page, /api\/leagues/);
  releaseScript();
  await expect(page.getByLabel("Your name")).toBeVisible();
});

test("the daily can be won before its result card arrives", async ({ page, server }) => {
  const url = `${server.url}words`;
  const release = await holdTheRest(page, url);
  await page.goto(url, { waitUntil: "commit" });
  await play(page, await shortestRoute(server, page));
  await expect(page.locator("#result")).toBeHidden();
  release();
  await expect(page.getByRole("heading", { name: "Perfect!" })).toBeFocused();
});

test("a second visit makes five requests at most", async ({ newPage, server }) => {
  const [room, league] = [await createRoom(server), await leagueOfTwo(server)];
  for (const [url, arrive, shown] of [
    [server.url, null, "#start-league:enabled"],
    [`${server.url}words`, null, ".board"],
    [league.url, null, "#members h2"],
    [room.url, (page) => knock(page, "Ada"), ".qr img"],
  ]) {
    const first = await newPage();
    await first.goto(url);
    await arrive?.(first);
    await first.locator(shown).waitFor();
    await first.waitForLoadState("networkidle");
    await first.goto("about:blank");

    const page = await first.context().newPage();
    const sockets = [];
    page.on("websocket", (socket) => sockets.push(socket.url()));
    await page.goto(url);
    await page.locator(shown).waitFor();
    await page.waitForLoadState("networkidle");
    const fetched = await page.evaluate(() =>
      performance.getEntries().flatMap(({ name, transferSize }) => (transferSize ? [name] : [])),
    );
    expect(fetched).toContain(url);
    expect([...fetched, ...sockets].length, fetched.join("\n")).toBeLessThanOrEqual(5);
  }
});

test("a page whose script does not arrive says so, and a reload mends it", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/screen-switcher\.js/);
  await page.route(/screen-switcher\.js/, (route) => route.abort());
  await page.goto((await createRoom(server)).url);
  await expect(page.getByRole("alert")).toContainText("did not arrive");
  await page.unrouteAll();
  await Promise.all([page.waitForEvent("load"), press(page, "Reload")]);
  await knock(page, "Ada");
  await awaitScreen(page, "lobby");
});

test("a race outlasts an upgrade, and the page then takes the new release", async ({
  page,
  ownServer,
  problems,
}) => {
  problems.allow(/404/);
  problems.allow(LOST_WITH_THE_LINE);
  const server = await ownServer();
  const { bo } = await duel(server, page);
  bo.send({ type: "resign" });
  await bo.next("resigned");
  let loads = 0;
  page.on("request", (request) => {
    loads += request.isNavigationRequest();
  });
  await page.route(/\/static\//, (route) =>
    loads > 0 ? route.continue() : route.fulfill({ status: 404 }),
  );
  const noticed = page.waitForResponse(/after-upgrade\.js/);
  await server.restart();
  await noticed;
  const route = await shortestRoute(server, page);
  await play(page, route.slice(0, 3));
  expect(loads).toBe(0);
  await finishRace(server, page);
  expect(await standings(page)).toMatchObject([{ name: "Ada", moves: route.length }, {}]);
  expect(loads).toBe(1);
});

test("a tab that has lost its seat does not take it back after an upgrade", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/404/);
  const { url } = await createRoom(server);
  await joinRoom(page, url, "Ada");
  await page.waitForLoadState("networkidle");
  await page.route(/\/static\//, (route) => route.fulfill({ status: 404 }));
  const noticed = page.waitForResponse(/after-upgrade\.js/);
  let loads = 0;
  page.on("request", (request) => {
    loads += request.isNavigationRequest();
  });
  const other = await page.context().newPage();
  await other.goto(url);
  await noticed;
  // By this answer the page has read the one before.
  await page.evaluate(async () => (await fetch("healthz")).text());
  await expect(page.getByRole("button", { name: "Reload" })).toBeVisible();
  expect(loads).toBe(0);
  await awaitScreen(other, "lobby");
});

for (const [browser, lacking] of [
  ["Chromium 110", "color-mix"],
  ["Firefox 120", ":has"],
  ["Safari 16.3", ">="],
]) {
  test(`a browser like ${browser} is told that it is too old`, async ({ newPage, server }) => {
    const room = await createRoom(server);
    const page = await newPage(PHONE);
    await page.addInitScript((lacking) => {
      const [supports, media] = [CSS.supports, matchMedia];
      CSS.supports = (...test) => !test.join().includes(lacking) && supports(...test);
      window.matchMedia = (query) => media(query.includes(lacking) ? "not all" : query);
    }, lacking);
    for (const url of [server.url, room.url, `${room.watch_url}?overlay`]) {
      await page.goto(url, { waitUntil: "commit" });
      await expect(page.getByRole("heading")).toHaveText(["This browser is too old"]);
      expect(page.url()).toBe(url);
      const painted = () => performance.getEntriesByName("first-contentful-paint").length;
      await expect.poll(() => page.evaluate(painted)).toBe(1);
    }
    await expectAccessible(page);
  });
}
