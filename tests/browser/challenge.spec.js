import { puzzle } from "../../client-web/public/hanoi-engine.js";
import { expectAccessible, PHONE, play } from "./support/play.js";
import * as race from "./support/race.js";
import { openTab, SLOPPY_TOWER, sloppyWords, WORDS_KEY } from "./support/replay.js";
import { expect, test } from "./support/test.js";

const { press } = race;
const linkIn = (page) => page.getByRole("dialog").getByLabel("Challenge link").inputValue();
const ghostRows = (page) => page.locator(".ghosts li");

async function accept(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: /^Race the ghosts?$/ }).click();
  await race.awaitBoard(page);
}

test("a race becomes a challenge, which a friend races and sends back", async ({
  page,
  newPage,
  server,
}) => {
  const room = await race.createRoom(server, { ranking: "fewest" });
  await race.joinRoom(page, room.url, "Ada");
  await race.startNow(page);
  await play(page, SLOPPY_TOWER);
  await press(page, "Share");
  await press(page, "Challenge a friend");
  const link = await linkIn(page);
  await expectAccessible(page);

  const friend = await newPage(PHONE);
  await friend.goto(link);
  await expect(friend.getByRole("heading", { level: 1 })).toHaveText("Can you beat Ada?");
  await expect(friend.locator(".challenge-head")).toContainText("Beat 10 moves");
  await expect(ghostRows(friend).locator(".badge")).toHaveText(["Ghost"]);
  await expectAccessible(friend);
  await accept(friend, "Bo");
  expect(friend.url()).not.toContain(room.room);
  await expect(race.racerTile(friend, "Ada")).toContainText(/ghost/i);
  await race.finishRace(server, friend, "tap");
  expect(await race.standings(friend)).toMatchObject([
    { rank: 1, name: "Bo", moves: 7 },
    { rank: 2, name: "Ada", moves: 10 },
  ]);

  await press(friend, "Share");
  await press(friend, "Send the challenge back");
  await page.goto(await linkIn(friend));
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Can you beat Bo");
  await expect(page.getByLabel("Your name")).toHaveValue("Ada");
  await accept(page, "Ada");
  await expect(race.racerTile(page, "Bo")).toContainText(/ghost/i);
});

const roomOf = (server, page) => server.get(`api/rooms/${page.url().match(/\/r\/([^#]+)/)[1]}`);

function soloChallenge(server, key, route, ms) {
  const log = route.map(([from, to], i) => ({
    from,
    to,
    ms: Math.round((ms * (i + 1)) / route.length),
  }));
  return server.post("api/challenges", { key, name: "Ada", log });
}

test("a ghost that took 20 minutes finishes, and is still there when sent back", async ({
  page,
  server,
}) => {
  await page.goto((await soloChallenge(server, "hanoi-3", SLOPPY_TOWER, 20 * 60_000)).url);
  await expect(page.locator("a[href^=solver], a[href^=verify]")).toHaveCount(0);
  await accept(page, "Bo");
  expect((await roomOf(server, page)).settings.covered).toBe(false);
  await race.finishRace(server, page);
  expect((await race.standings(page))[1]).toMatchObject({ name: "Ada", time: "20:00.00" });
  await press(page, "Share");
  await press(page, "Send the challenge back");
  await page.goto(await linkIn(page));
  await expect(ghostRows(page)).toHaveText([/^Bo/, /^Ada.*20:00\.00/]);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Race Bo’s ghost");
});

test("a solo word win is raced covered, and only a finisher sends it back, in their own name", async ({
  page,
  newPage,
  server,
}) => {
  await page.addInitScript(() => {
    navigator.share = async (message) => Object.assign(window, { shared: message });
  });
  const { route } = await server.post("api/solve", { key: WORDS_KEY });
  await page.goto((await soloChallenge(server, WORDS_KEY, route, 5000)).url);
  await expect(page.locator(".challenge-head")).toContainText("Fewest moves win");
  await accept(page, "Bo");
  expect((await roomOf(server, page)).settings).toMatchObject({ ranking: "fewest", covered: true });
  await race.resign(page);
  await press(page, "Share");
  await expect(page.getByRole("dialog")).toContainText("race again and finish");
  await expect(page.getByRole("button", { name: /challenge/i })).toHaveCount(0);
  await page.keyboard.press("Escape");

  await race.startNow(page);
  const slower = await sloppyWords(server, WORDS_KEY);
  await play(page, slower);
  await press(page, "Share");
  await press(page, "Send the challenge back");
  const link = await linkIn(page);
  const dialog = page.getByRole("dialog", { name: "Send the challenge back" });
  await dialog.getByRole("button", { name: "Share" }).click();
  expect(await page.evaluate(() => window.shared.text)).toBe(
    "Can you beat Bo’s ghost at Hanoi Race? Fewest moves win.",
  );
  const ada = await newPage();
  await ada.goto(link);
  await expect(ada.getByRole("heading", { level: 1 })).toHaveText("Can you beat Bo?");
  await expect(ada.locator(".challenge-head")).toContainText(`Beat ${slower.length} moves`);
  await expect(ghostRows(ada)).toHaveText([/^Ada/, /^Bo/]);
});

test("a solo run is uploaded only when confirmed, and races as self-reported", async ({
  page,
  newPage,
  server,
}) => {
  const uploads = [];
  page.on("request", (request) => request.method() === "POST" && uploads.push(request.url()));
  await page.goto("hanoi?key=hanoi-3");
  await play(page, SLOPPY_TOWER);
  await press(page, "Challenge a friend");
  await page.getByLabel("Your name").fill("<b>Zoë</b>");
  await expectAccessible(page);
  expect(uploads).toEqual([]);
  await press(page, "Upload and get the link");
  const link = await linkIn(page);
  await page.keyboard.press("Escape");
  await press(page, "Challenge a friend");
  expect(await linkIn(page)).toBe(link);
  expect(uploads).toEqual([`${server.url}api/challenges`]);

  const friend = await newPage();
  await friend.goto(link);
  await expect(friend.getByRole("heading", { level: 1 })).toHaveText("Can you beat <b>Zoë</b>?");
  await expect(ghostRows(friend).locator(".badge")).toHaveText(["Ghost", "Self-reported"]);
  await accept(friend, "Bo");
  await race.finishRace(server, friend);
  const replay = await race.followLink(friend, "Watch the replay");
  const marks = (selector) => replay.locator(selector, { hasText: "Zoë" }).locator(".badge");
  await expect(marks(".racer")).toHaveText(["Ghost", "Self-reported"]);
  await expect(marks(".standings tr")).toHaveText(["Ghost", "Self-reported"]);
  await expect(replay.locator(".legend")).toContainText("<b>Zoë</b> (ghost, self-reported)");
  await openTab(replay, "Review");
  await expect(replay.getByLabel("Player")).toContainText("(ghost, self-reported)");
});

test("a refused name keeps the run, for another try", async ({ page, problems }) => {
  problems.allow(/status of 400/);
  await page.goto("hanoi?key=hanoi-3");
  await play(page, puzzle("hanoi-3").route);
  await press(page, "Challenge a friend");
  await page.getByLabel("Your name").fill("x".repeat(25));
  await press(page, "Upload and get the link");
  await expect(page.getByRole("dialog").locator(".notice.bad")).toContainText("24");
  await page.getByLabel("Your name").fill("Ada");
  await page.keyboard.press("Enter");
  expect(await linkIn(page)).toMatch(/\/c\/[0-9a-f]{32}$/);
});

test("the spoiler gate leads to the ghosts, and their page gives nothing away", async ({
  page,
  server,
}) => {
  const runs = { Ada: "shortest", Bo: await sloppyWords(server, WORDS_KEY), Cy: "resign" };
  const { room, results } = await race.playedRace(server, { puzzle: WORDS_KEY }, runs);
  await page.goto(`replay/${results.race}`);
  await press(page, "Race the ghosts");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Can you beat Ada?");
  await expect(ghostRows(page)).toHaveCount(2);
  const info = await server.get(`api/challenges/${page.url().split("/").at(-1)}`);
  const seen = (await page.content()) + JSON.stringify(info);
  for (const secret of [room.room, room.watch, results.race, WORDS_KEY]) {
    expect(seen).not.toContain(secret);
  }

  await press(page, "Invite others first");
  await race.awaitScreen(page, "door");
  await race.knock(page, "Di");
  await race.awaitScreen(page, "lobby");
  await expect(race.person(page, "Ada")).toContainText(/ghost/i);
  await expect(race.person(page, "Di")).toBeVisible();
});

test("an unknown challenge says so", async ({ page, problems }) => {
  problems.allow(/404/);
  await page.goto("c/cut-short");
  await expect(page.getByRole("heading", { name: "No such challenge" })).toBeVisible();
});

test("a challenge on a daily says that it is one, and not which", async ({ page, server }) => {
  const { results } = await race.playedRace(server, { puzzle: "daily" }, { Ada: "shortest" });
  const { url, challenge } = await server.post("api/challenges", { race: results.race });
  await page.goto(url);
  await expect(page.getByText("This board is a daily.")).toBeVisible();
  const info = await server.get(`api/challenges/${challenge}`);
  expect(JSON.stringify(info)).not.toContain(results.daily);
});
