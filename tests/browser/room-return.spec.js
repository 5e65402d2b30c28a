import { openLine } from "./support/line.js";
import { play, playMove, position, shortestRoute } from "./support/play.js";
import {
  awaitBoard,
  awaitScreen,
  banner,
  createRoom,
  duel,
  finishRace,
  joinRoom,
  knock,
  ownMoves,
  person,
  press,
  racerTile,
  relaySocket,
  seatBot,
  standings,
  startNow,
  startRace,
} from "./support/race.js";
import { expect, LOST_WITH_THE_LINE, loadModule, test } from "./support/test.js";

const shuffle = (count) => Array.from({ length: count }, (_, i) => (i % 2 ? [1, 0] : [0, 1]));

/** Ada races alone, at the far end of a line that the test can break. */
async function raceOverLine(server, page) {
  const line = await openLine(server);
  const { room } = await createRoom(server);
  await joinRoom(page, `${line.url}r/${room}`, "Ada");
  await startNow(page);
  const seat = async () => (await server.get(`api/rooms/${room}`)).players[0];
  return { line, seat };
}

test.beforeEach(({ problems }) => problems.allow(LOST_WITH_THE_LINE));

test("200 moves and a finish made offline are sent, and counted once", async ({
  page,
  ownServer,
}) => {
  const server = await ownServer();
  const { line } = await raceOverLine(server, page);
  await play(page, shuffle(2));
  line.cut();
  await expect(banner(page)).toContainText("Reconnecting… Play on");
  await play(page, shuffle(200));
  await finishRace(server, page);
  await expect(page.getByText("Solved! Waiting for the server…")).toBeVisible();
  line.mend();
  expect(await standings(page)).toMatchObject([{ name: "Ada", moves: 209, stars: 1 }]);
  await expect(banner(page)).toBeEmpty();
});

test("a socket that dies without closing is noticed at both ends", async ({ page, server }) => {
  const { line, seat } = await raceOverLine(server, page);
  line.stall();
  await playMove(page, [0, 2]);
  await expect(banner(page)).toContainText("Reconnecting");
  await expect.poll(seat).toMatchObject({ connected: false, moves: 0 });
  line.mend();
  await expect.poll(seat).toMatchObject({ connected: true, moves: 1 });
});

test("coming online reconnects at once, with no timer", async ({ page, server }) => {
  const { line, seat } = await raceOverLine(server, page);
  await page.evaluate(() => {
    const last = setTimeout(() => {});
    for (let timer = 0; timer < last; timer++) clearTimeout(timer);
    window.setTimeout = () => 0;
  });
  line.cut();
  await expect(banner(page)).toContainText("Reconnecting");
  await playMove(page, [0, 2]);
  line.mend();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect.poll(seat).toMatchObject({ connected: true, moves: 1 });
});

test("a reload or a new tab has the same seat and board, unsent moves too", async ({
  page,
  context,
  server,
}) => {
  const { line, seat } = await raceOverLine(server, page);
  await playMove(page, [0, 2]);
  await page.reload();
  await expect(ownMoves(page)).toHaveText("1");
  line.cut();
  await playMove(page, [0, 1]);
  const url = page.url();
  await page.close();
  line.mend();
  const again = await context.newPage();
  await again.goto(url);
  await expect(ownMoves(again)).toHaveText("2");
  await press(again, "Undo");
  expect(await position(again)).toBe("23,,1");
  await expect.poll(seat).toMatchObject({ name: "Ada", moves: 3 });
});

test("a second tab plays, and the first can take over", async ({ page, context, server }) => {
  const { room } = await duel(server, page);
  const elsewhere = (tab) => tab.getByRole("heading", { name: "You are playing in another tab" });
  const second = await context.newPage();
  await second.goto(room.url);
  await expect(elsewhere(page)).toBeVisible();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await playMove(second, [0, 2]);
  await press(page, "Play here instead");
  await expect(ownMoves(page)).toHaveText("1");
  await expect(elsewhere(second)).toBeVisible();
});

test("two tabs of one browser can be two players", async ({ page, context, server }) => {
  const { url } = await createRoom(server);
  await joinRoom(page, url, "Ada");
  const second = await context.newPage();
  await second.goto(url);
  await press(page, "Join as another player");
  await knock(page, "Bo");
  await expect(person(second, "Bo")).toBeVisible();
  for (const [tab, name] of [
    [page, "Bo"],
    [second, "Ada"],
  ]) {
    await tab.reload();
    await expect(person(tab, name)).toContainText("you");
  }
});

test("a stand-in gets the host's tools until the host is back", async ({ newPage, ownServer }) => {
  const server = await ownServer(["--host-grace", "500ms"]);
  const { url } = await createRoom(server);
  const ada = await joinRoom(await newPage(), url, "Ada");
  const bo = await joinRoom(await newPage(), url, "Bo");
  const start = (page) => page.getByRole("button", { name: "Start now" });
  await expect(start(bo)).toBeHidden();
  await ada.goto("about:blank");
  await expect(person(bo, "Ada")).toContainText("Away");
  await expect(start(bo)).toBeVisible();
  await ada.goto(url);
  await expect(start(ada)).toBeVisible();
  await expect(start(bo)).toBeHidden();
});

test("the host starts and ends without one who walked away", async ({ page, server }) => {
  const { bo } = await duel(server, page);
  bo.close();
  await expect(racerTile(page, "Bo")).toContainText("away");
  await finishRace(server, page);
  await press(page, "Host tools");
  await press(page, "End the race");
  const caught = { time: expect.stringContaining("Host ended it") };
  expect(await standings(page)).toMatchObject([{ name: "Ada" }, caught]);
});

for (const way of ["stop", "kill"]) {
  test(`after a ${way} of the server, the race goes on with no click`, async ({
    newPage,
    ownServer,
  }) => {
    const server = await ownServer();
    const room = await createRoom(server);
    const [ada, fan] = [await joinRoom(await newPage(), room.url, "Ada"), await newPage()];
    await fan.goto(room.watch_url);
    await startNow(ada);
    const route = await shortestRoute(server, ada);
    await play(ada, route.slice(0, 3));
    await expect(racerTile(fan, "Ada")).toContainText("3 moves");
    await server[way]();
    for (const page of [ada, fan]) await expect(banner(page)).toContainText("Reconnecting");
    await play(ada, route.slice(3, 5));
    await server.restart();
    await expect(racerTile(fan, "Ada")).toContainText("5 moves");
    await play(ada, route.slice(5));
    expect(await standings(ada)).toMatchObject([{ name: "Ada", moves: 7, stars: 3 }]);
    await expect(fan.getByRole("heading", { name: "Ada solved it" })).toBeVisible();
    await expect(ada.getByText("The server was away for part of this race")).toBeVisible();
  });
}

test("one whose seat went while they were long away is asked to join again", async ({
  page,
  server,
}) => {
  const room = await createRoom(server);
  const host = await seatBot(server, room, "Bo");
  await joinRoom(page, room.url, "Ada");
  await page.goto("about:blank");
  host.send({ type: "kick", player: 1 });
  await host.next("left");
  await page.clock.setSystemTime(Date.now() + 600_000);
  await page.goto(room.url);
  await expect(page.getByRole("alert")).toContainText("seat has been given up");
  await press(page, "Join");
  await awaitScreen(page, "lobby");
});

test("players are told while saving is delayed, and play on", async ({ page, server }) => {
  const { bo } = await duel(server, page);
  const allowWrites = await server.blockWrites();
  await bo.finish();
  await expect(banner(page)).toContainText("Saving is delayed");
  await play(page, await shortestRoute(server, page));
  await expect(ownMoves(page)).toHaveText("7");
  allowWrites();
  await awaitScreen(page, "results");
  await expect(banner(page)).toBeEmpty();
});

test("with storage blocked, a race is played and survives a drop", async ({ page, server }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get });
    }
  });
  const { line } = await raceOverLine(server, page);
  line.cut();
  await finishRace(server, page);
  line.mend();
  expect(await standings(page)).toMatchObject([{ name: "Ada", moves: 7 }]);
});

test("results that fail to load say so, and a reload shows them", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/views\/results\.js/);
  await page.route("**/views/results.js", (route) => route.abort(), { times: 1 });
  const room = await createRoom(server);
  const bo = await seatBot(server, room, "Bo");
  await joinRoom(page, room.url, "Ada");
  bo.send({ type: "ready", ready: true });
  await startRace(page);
  await awaitBoard(page);
  bo.send({ type: "end" });
  await press(page, "Reload");
  expect(await standings(page)).toHaveLength(2);
});

test("a teacher whose first welcome is lost has one seat, and is host", async ({
  page,
  server,
}) => {
  let welcomes = 0;
  await relaySocket(page, (message) =>
    message.type === "welcome" && ++welcomes === 1 ? null : message,
  );
  const room = await createRoom(server, { auto_start: false });
  await joinRoom(page, room.url, "Teacher");
  expect(welcomes).toBe(2);
  await expect(page.locator(".person")).toHaveCount(1);
  await startNow(page);
});

test("a teacher who reloads before the first welcome has one seat", async ({ page, server }) => {
  let isDeaf = true;
  await page.routeWebSocket(/\/ws\//, (socket) => {
    socket.connectToServer().onMessage((text) => isDeaf || socket.send(text));
  });
  const room = await createRoom(server, { auto_start: false });
  const players = async () => (await server.get(`api/rooms/${room.room}`)).players;
  await page.goto(room.url);
  await knock(page, "Teacher");
  await expect.poll(players).toHaveLength(1);
  await page.goto("about:blank");
  isDeaf = false;
  await page.goto(room.url);
  await startNow(page);
  expect(await players()).toMatchObject([{ name: "Teacher" }]);
});

test("results that were lost to a restart come with no click", async ({
  page,
  server,
  problems,
}) => {
  problems.allow(/views\/results\.js/);
  await page.route("**/views/results.js", (route) => route.abort(), { times: 1 });
  await joinRoom(page, (await createRoom(server)).url, "Ada");
  await startNow(page);
  await finishRace(server, page);
  await awaitScreen(page, "notice");
  await loadModule(page, "room/record-finishes.js");
  await server.restart();
  expect(await standings(page)).toMatchObject([{ name: "Ada" }]);
});

test("the banner leaves a spectator's clock and figures in view", async ({
  page,
  newPage,
  ownServer,
}) => {
  const server = await ownServer();
  const { room } = await duel(server, page);
  const fan = await newPage();
  await fan.goto(room.watch_url);
  await awaitScreen(fan, "gallery");
  await server.kill();
  await expect(banner(fan)).toContainText("Reconnecting");
  for (const [width, height] of [
    [360, 640],
    [1440, 900],
  ]) {
    await fan.setViewportSize({ width, height });
    const figures = await fan.locator(".hud").boundingBox();
    expect((await banner(fan).boundingBox()).y).toBeGreaterThan(figures.y + figures.height);
  }
});

for (const file of ["views/race.js", "race.css"]) {
  test(`${file}, if it failed to arrive in the lobby, is fetched again for the start`, async ({
    page,
    server,
    problems,
  }) => {
    problems.allow(new RegExp(file));
    const room = await createRoom(server, { countdown_ms: 1000 });
    const bo = await seatBot(server, room, "Bo");
    await page.route(`**/${file}`, (route) => route.abort(), { times: 1 });
    const lost = page.waitForEvent("requestfailed");
    await joinRoom(page, room.url, "Ada");
    await lost;
    bo.send({ type: "start" });
    await awaitBoard(page);
    await expect(page.locator(".race")).toHaveCSS("display", "grid");
  });
}
