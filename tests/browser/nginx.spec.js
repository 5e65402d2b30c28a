import { once } from "node:events";
import { createServer } from "node:http";
import { TRUSTING, test } from "./support/nginx.js";
import { play, position, shortestRoute } from "./support/play.js";
import {
  awaitScreen,
  banner,
  createRoom,
  finishRace,
  followLink,
  joinRoom,
  knock,
  racerTile,
  standings,
  startRace,
} from "./support/race.js";
import { expect, RECONNECTING } from "./support/test.js";

/** Opens a page and notes every address that it asks for. */
async function visitor(newPage, asked = []) {
  const page = await newPage(TRUSTING);
  page.on("request", (request) => asked.push(request.url()));
  page.on("websocket", (socket) => asked.push(socket.url().replace(/^ws/, "http")));
  return page;
}

async function metric(node, name) {
  const text = await (await fetch(`${node.url}metrics`)).text();
  return Number(new RegExp(`^hanoi_race_${name} (\\S+)`, "m").exec(text)[1]);
}

test("pages, links and sockets work over TLS under /hanoi/", async ({
  nginx,
  ownServer,
  newPage,
}) => {
  const server = await ownServer(nginx.flags);
  await nginx.start(server);
  const asked = [];
  const [ada, bo, fan] = await Promise.all([1, 2, 3].map(() => visitor(newPage, asked)));

  await ada.goto(nginx.url.slice(0, -1));
  await expect(ada).toHaveURL(nginx.url);
  await ada.getByRole("button", { name: "Race a friend" }).click();
  await knock(ada, "Ada");
  await awaitScreen(ada, "lobby");
  const link = ada.url();
  expect(link).toContain(`${nginx.url}r/`);
  await expect(ada.getByLabel("Room link")).toHaveValue(link);
  const { room, watch } = await server.get(`api/rooms/${link.split("/").pop()}`);
  await joinRoom(bo, link, "Bo");
  await fan.goto(`${nginx.url}w/${watch}`);

  await startRace(ada, bo);
  await finishRace(server, ada);
  await finishRace(server, bo);
  for (const page of [ada, bo]) {
    expect(await standings(page)).toMatchObject([{ name: "Ada" }, { name: "Bo" }]);
  }
  await expect(fan.locator(".finishes")).toContainText(/Ada.*Bo/s);
  const replay = await followLink(ada, "Watch the replay");
  await expect(replay.getByRole("slider", { name: "Position" })).toBeVisible();
  await bo.goto(`${nginx.url}hanoi`);
  await expect(bo.locator(".board").first()).toBeVisible();

  expect(asked).toContain(`${nginx.url}ws/${room}`);
  const strays = asked.filter((url) => !url.startsWith(nginx.url) && !url.startsWith("data:"));
  expect(strays).toEqual([nginx.url.slice(0, -1)]);
  expect(nginx.accessLog()).not.toContain(room);
});

test("it speaks HTTP/2, and sends plain HTTP on to TLS", async ({ nginx, ownServer, newPage }) => {
  await nginx.start(await ownServer(nginx.flags));
  const page = await visitor(newPage);
  await page.goto(nginx.url);
  const [{ nextHopProtocol }] = await page.evaluate(() =>
    performance.getEntriesByType("navigation").map((entry) => entry.toJSON()),
  );
  expect(nextHopProtocol).toBe("h2");
  const plain = await fetch(`${nginx.plainUrl}words?tier=easy`, { redirect: "manual" });
  expect(plain.headers.get("location")).toBe("https://127.0.0.1/hanoi/words?tier=easy");
});

test("a node of another release leaves a page's files to the next", async ({
  nginx,
  ownServer,
}) => {
  const server = await ownServer(nginx.flags);
  let refusals = 0;
  const other = createServer(({ url }, response) => {
    const isFile = url.startsWith("/static/");
    refusals += isFile;
    response.writeHead(isFile ? 404 : 200).end();
  });
  await once(other.listen(0, "127.0.0.1").unref(), "listening");
  await nginx.start(server, other.address());
  const [file] = /static\/[^"]+/.exec(await (await fetch(server.url)).text());
  for (const _ of [1, 2, 3, 4]) expect((await nginx.call(file)).status).toBe(200);
  expect(refusals).toBeGreaterThan(0);
});

test("limits see each visitor's real address, and metrics stay inside", async ({
  nginx,
  ownServer,
}) => {
  await nginx.start(await ownServer([...nginx.flags, "--rooms-per-minute", "1"]));
  const create = async (localAddress, headers) =>
    (await nginx.call("api/rooms", { method: "POST", localAddress, headers })).status;
  expect(await create("127.0.0.2")).toBe(201);
  expect(await create("127.0.0.3")).toBe(201);
  expect(await create("127.0.0.2")).toBe(429);
  expect(await create("127.0.0.2", { "x-forwarded-for": "192.0.2.1" })).toBe(429);
  for (const path of ["metrics", "hanoi/metrics", "hanoi/%6detrics"]) {
    expect((await nginx.call(path)).status, path).toBe(404);
  }
});

test("a restart leaves no room's code and no visitor's address in the error log", async ({
  nginx,
  ownServer,
}) => {
  const server = await ownServer(nginx.flags);
  await nginx.start(server);
  const { room } = await createRoom(server, {});
  const status = async (path) => (await nginx.call(path, { localAddress: "127.0.0.2" })).status;

  await server.stop();
  for (const path of ["r", "ws", "api/rooms"]) expect(await status(`${path}/${room}`)).toBe(502);
  await server.restart();
  expect(await status(`r/${room}`)).toBe(200);

  expect(nginx.errorLog()).not.toContain(room);
  expect(nginx.errorLog()).not.toContain("127.0.0.2");
});

test("two browsers race on while their node is killed", async ({
  nginx,
  services,
  ownServer,
  newPage,
  problems,
}) => {
  problems.allow(RECONNECTING);
  const flags = [...nginx.flags, "--nats", services.nats];
  const nodes = await Promise.all(
    [1, 2, 3].map(() => ownServer(flags, { database: services.postgres })),
  );
  const [doomed, ...others] = nodes;
  // With the others down at first, nginx has to put both players on the same node.
  for (const node of others) await node.stop();
  await nginx.start(...nodes);
  const { url, room } = await createRoom(doomed, { puzzle: "hanoi-4" });
  const ada = await joinRoom(await visitor(newPage), url, "Ada");
  const bo = await joinRoom(await visitor(newPage), url, "Bo");
  for (const node of others) await node.restart();
  await startRace(ada, bo);
  const route = await shortestRoute(doomed, ada);
  for (const page of [ada, bo]) await play(page, route.slice(0, 5));
  expect([await metric(doomed, "rooms"), await metric(doomed, "sockets")]).toEqual([1, 2]);

  await doomed.kill();
  await play(ada, route.slice(5, 9));
  const adaAsBoSeesHer = racerTile(bo, "Ada").locator(".board");
  await expect(adaAsBoSeesHer).toHaveAttribute("data-position", await position(ada));
  await play(ada, route.slice(9));
  await play(bo, route.slice(5));

  const expected = ["Ada", "Bo"].map((name) => ({ name, moves: 15, stars: 3 }));
  for (const page of [ada, bo]) {
    expect(await standings(page)).toMatchObject(expected);
    await expect(banner(page)).toBeEmpty();
  }
  const { races } = JSON.parse((await nginx.call(`api/rooms/${room}/races`)).body);
  expect(races).toMatchObject([{ interrupted: true, standings: expected }]);
});
