import { DESKTOP, PHONE, play, position, shortestRoute } from "./support/play.js";
import {
  awaitScreen,
  createRoom,
  joinRoom,
  knock,
  nextStep,
  person,
  press,
  recordToasts,
  seatBot,
  seatBots,
  standings,
  useRoomTool,
} from "./support/race.js";
import { expect, RECONNECTING, test } from "./support/test.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const pasted = (page) => page.evaluate(() => navigator.clipboard.readText());

test("a preview says what the race is, and looking takes no seat", async ({ page, server }) => {
  const { room, url } = await createRoom(server, { puzzle: "hanoi-5" });
  await seatBot(server, room, "Ada");
  const preview = await (await fetch(url)).text();
  const texts = /property="og:(?:title|description)" content="([^"]+)"/g;
  const tags = [...preview.matchAll(texts)].map((tag) => tag[1]);
  expect(tags).toHaveLength(2);
  expect(tags.join(" ")).toMatch(/5[ -]disk/);
  await page.goto(url);
  await expect(page.getByText("Ada is here.")).toBeVisible();
  expect((await server.get(`api/rooms/${room}`)).players).toHaveLength(1);
});

test("the lobby has the link, its code and QR code, and the rules", async ({ newPage, server }) => {
  const settings = { ranking: "fewest", hints: false, time_limit_ms: 120_000 };
  const { room, url, watch_url } = await createRoom(server, settings);
  const page = await joinRoom(await newPage({ ...DESKTOP, ...CLIPBOARD }), url, "Ada");
  await expect(page.getByText(room, { exact: true })).toBeVisible();
  await expect(page.getByText(/opens only on this computer.*--listen/)).toBeVisible();
  await press(page, "Copy link");
  await expect.poll(() => pasted(page)).toBe(url);
  await useRoomTool(page, "Copy watch link");
  await expect.poll(() => pasted(page)).toBe(watch_url);
  await expect(page.locator(".rules")).toContainText(/Fewest moves wins.*Hints are off.*2 minutes/);
  await page.keyboard.press("Escape");
  await press(page, "QR code");
  const qr = page.getByRole("dialog").getByRole("img");
  await expect(qr).toHaveAttribute("src", `api/qr?url=${encodeURIComponent(url)}`);
  await qr.evaluate((image) => image.decode());
});

test("opened at localhost, the link is one that a friend can open", async ({
  page,
  ownServer,
  problems,
}) => {
  problems.allow(RECONNECTING);
  const server = await ownServer(["--public-url", "https://games.example/"]);
  const { room } = await createRoom(server);
  await joinRoom(page, `${server.url}r/${room}`, "Ada");
  await expect(page.getByLabel("Room link")).toHaveValue(`https://games.example/r/${room}`);
  await expect(page.getByText("only on this computer")).toBeHidden();
});

test("without a public URL, the link takes the network address", async ({ page, server }) => {
  const site = { version: "1", public_url: null, network_url: "http://192.0.2.7:8080/" };
  await page.route("**/api/site", (route) => route.fulfill({ json: site }));
  const { room, url } = await createRoom(server);
  await joinRoom(page, url, "Ada");
  await expect(page.getByLabel("Room link")).toHaveValue(`${site.network_url}r/${room}`);
});

test("where nothing can copy, Copy selects the link and says so", async ({ page, server }) => {
  await page.addInitScript(() => {
    delete Navigator.prototype.clipboard;
    document.execCommand = () => false;
  });
  const { url } = await createRoom(server);
  await joinRoom(page, url, "Ada");
  const toasts = await recordToasts(page);
  await press(page, "Copy link");
  await expect.poll(toasts).toMatchObject([{ text: expect.stringContaining("selected") }]);
  expect(await page.evaluate(() => getSelection().toString())).toBe(url);
});

test("Share opens the system's sheet with the link", async ({ newPage, server }) => {
  const page = await newPage(PHONE);
  await page.addInitScript(() => {
    navigator.share = async (message) => Object.assign(window, { shared: message });
  });
  const { url } = await createRoom(server);
  await joinRoom(page, url, "Ada");
  await press(page, "Share");
  expect(await page.evaluate(() => window.shared.url)).toBe(url);
});

test("a hidden link leaves the page and the address bar, for good", async ({ newPage, server }) => {
  const { room, url } = await createRoom(server);
  const page = await joinRoom(await newPage({ ...DESKTOP, ...CLIPBOARD }), url, "Ada");
  await useRoomTool(page, "Hide link");
  await expect(page.locator(".code")).not.toContainText(room);
  await page.reload();
  await expect(person(page, "Ada")).toContainText("you");
  const field = await page.getByLabel("Room link").inputValue();
  expect([page.url(), field, await page.content()].join()).not.toContain(room);
  await press(page, "Copy link");
  await expect.poll(() => pasted(page)).toBe(url);

  const viewer = await newPage();
  await viewer.goto(page.url());
  await expect(viewer).toHaveURL(/\/w\//);
  await useRoomTool(page, "Show link");
  await expect(page).toHaveURL(url);
});

test("a code in lower case with spaces, or a whole link, opens the room", async ({
  page,
  server,
}) => {
  const [first, second] = [await createRoom(server), await createRoom(server)];
  const goTo = async (text) => {
    await press(page, "Rules and room");
    await page.getByText("Join another room").click();
    await page.getByLabel("Room code or link").fill(text);
    await page.keyboard.press("Enter");
  };
  await joinRoom(page, first.url, "Ada");
  await goTo(` ${second.room.toLowerCase().replaceAll("-", " ")} `);
  await expect(page.getByLabel("Your name")).toHaveValue("Ada");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Room link")).toHaveValue(second.url);
  await goTo(first.url);
  await expect(page.getByLabel("Room link")).toHaveValue(first.url);
});

test("any name stays text, twins are told apart, and a bad one is refused", async ({
  page,
  server,
}) => {
  const names = ["李明", "Zoë", "مريم", "👨‍👩‍👧‍👦", "<b>x</b>", "=1+1", "Sam"];
  const room = await createRoom(server);
  const [host] = await seatBots(server, room, names);
  await page.goto(room.url);
  await knock(page, "x".repeat(25));
  await expect(page.getByRole("alert")).toContainText("24");
  await knock(page, "   ");
  await expect(page.getByRole("alert")).not.toContainText("24");
  await expect(page.getByLabel("Your name")).toHaveAttribute("aria-invalid", "true");
  await knock(page, "Sam");
  await expect(page.locator(".person .name")).toHaveText([...names, /^Sam.*2/]);
  host.send({ type: "start" });
  await expect(page.locator(".racer .name")).toHaveText(names);
  host.send({ type: "end" });
  const shown = (await standings(page)).map(({ name }) => name);
  expect(shown).toEqual(expect.arrayContaining(names));
});

test("a host whom nobody can replace is warned before leaving", async ({ page, server }) => {
  const room = await createRoom(server, { auto_start: false });
  await joinRoom(page, room.url, "Teacher");
  await useRoomTool(page, "Leave room");
  const question = page.getByRole("dialog", { name: "Leave this room?" });
  await expect(question).toContainText("make them host before you go");
});

test("leaving gives up the seat for good", async ({ page, server }) => {
  const room = await createRoom(server);
  const bo = await seatBot(server, room, "Bo");
  await joinRoom(page, room.url, "Ada");
  await useRoomTool(page, "Leave room");
  await press(page, "Leave");
  await bo.next("left");
  await awaitScreen(page, "door");
  await page.reload();
  await expect(page.getByText("Bo is here.")).toBeVisible();
});

test("an expired room says so, and offers a new one", async ({ page, problems }) => {
  problems.allow(/404/);
  for (const path of ["w/B4XW9-T2MNC", "r/K7M-2QX-9PD"]) {
    await page.goto(path);
    await expect(page.getByRole("heading", { name: "This room is gone" })).toBeVisible();
  }
  await press(page, "Open a new room");
  await knock(page, "Ada");
  await awaitScreen(page, "lobby");
});

/** A phone never opens a room at localhost, and so never sees the warning about that. */
async function phoneInLobby(newPage, server, settings) {
  const page = await newPage({ ...PHONE, ...CLIPBOARD });
  const json = { version: "1", public_url: "https://games.example/", network_url: null };
  await page.route("**/api/site", (route) => route.fulfill({ json }));
  const room = await createRoom(server, settings);
  await joinRoom(page, room.url, "Ada");
  return { page, room };
}

test("a phone's first screen has the players, the invitation, a board and one button", async ({
  newPage,
  server,
}) => {
  const match = { rounds: ["words-easy", "hanoi-4"], handicap: true };
  const { page, room } = await phoneInLobby(newPage, server, { match, rivals: [3] });
  await seatBots(server, room, ["Bo", "Cy"]);
  await expect(page.locator(".person")).toHaveCount(4);
  const parts = [".people", ".code", ".send", ".warm-up .board", ".start-bar"];
  for (const part of parts) await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(640);
  await expect(page.locator("main .primary:visible")).toHaveText(["Ready"]);
});

test("a toast covers none of a phone's lobby buttons", async ({ newPage, server }) => {
  const { page } = await phoneInLobby(newPage, server);
  const toasts = await recordToasts(page);
  await press(page, "Copy link");
  await expect.poll(toasts).toHaveLength(1);
  const [{ bottom }] = await toasts();
  const first = await page.getByRole("button", { name: "Change settings" }).boundingBox();
  expect(bottom).toBeLessThanOrEqual(first.y);
});

test("the one button starts a host who is alone, and readies one who has company", async ({
  page,
  server,
}) => {
  const room = await createRoom(server);
  await joinRoom(page, room.url, "Ada");
  await expect(page.locator(".start-bar .button:visible")).toHaveText(["Start now"]);
  const bo = await seatBot(server, room, "Bo");
  await expect(nextStep(page)).toHaveText("Ready");
  await nextStep(page).click();
  await expect(person(page, "Ada")).toHaveAttribute("data-state", "Ready");
  await expect(nextStep(page)).toHaveText("Not ready");
  bo.send({ type: "ready", ready: true });
  await awaitScreen(page, "race");
});

for (const puzzle of ["hanoi-5", "words-hard"]) {
  test(`${puzzle}: the warm-up plays itself to a win, and is the player's once touched`, async ({
    page,
    server,
  }) => {
    const sent = [];
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
    await page.clock.install();
    await joinRoom(page, (await createRoom(server, { puzzle })).url, "Ada");
    const board = page.locator(".warm-up .board");
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await expect(async () => {
      await page.clock.runFor(800);
      expect(await board.getAttribute("class")).toContain("won");
    }).toPass({ intervals: [0] });
    await board.click();
    await expect(page.locator(".finger")).toHaveCount(0);
    await press(page, "Start the warm-up again");
    const start = await position(page);
    await page.clock.runFor(3000);
    expect(await position(page)).toBe(start);
    await play(page, await shortestRoute(server, page), "click");
    await expect(board).toContainText("ready to race");
    expect(sent.filter((text) => text.includes('"move"'))).toEqual([]);
  });
}

test("with less motion, the warm-up only points at the first move", async ({ newPage, server }) => {
  const page = await newPage({ reducedMotion: "reduce" });
  await page.clock.install();
  await joinRoom(page, (await createRoom(server)).url, "Ada");
  await page.clock.runFor(3000);
  await expect(page.locator(".finger")).toBeVisible();
  expect(await position(page)).toBe("123,,");
});

test("#now asks no name, and starts at once", async ({ page, server }) => {
  const room = await createRoom(server, { rivals: [1, 2, 3] });
  await page.goto(`${room.url}#now`);
  await awaitScreen(page, "race");
  await expect(page).toHaveURL(room.url);
  const { players } = await server.get(`api/rooms/${room.room}`);
  expect(players.filter(({ level }) => !level)).toMatchObject([{ name: "Player" }]);
  await expect(page.locator('.racer [data-mark="computer"]')).toHaveCount(3);
  await expect(page.locator(".race")).not.toContainText(/ghost|bot\b/);
  expect(await page.evaluate(() => localStorage["hanoi-race:profile"] ?? "")).not.toMatch(/Player/);
});

test("#now in somebody else's lobby starts nothing", async ({ page, server }) => {
  const room = await createRoom(server);
  await seatBot(server, room, "Bo");
  await page.goto(`${room.url}#now`);
  await awaitScreen(page, "lobby");
  await expect(nextStep(page)).toHaveText("Ready");
});
