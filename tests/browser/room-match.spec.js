import { DESKTOP, expectAccessible, PHONE, play, shortestRoute } from "./support/play.js";
import {
  awaitBoard,
  awaitResults,
  createRoom,
  finishInTurn,
  finishRace,
  followLink,
  joinRoom,
  nextStep,
  ownMoves,
  press,
  resign,
  seatBot,
  seatBots,
  startNow,
} from "./support/race.js";
import { expect, test } from "./support/test.js";

/** A break that no test sits out: each round is started by a tap. */
const matchOf = (...rounds) => ({ match: { rounds, break_ms: 120_000 } });
const headline = (page) => page.getByRole("heading", { level: 1 });
const row = (page, name) => page.locator(".ranked tbody tr", { hasText: name });

async function expectTable(page, rows) {
  await expect(page.locator(".match-table .name")).toHaveText(rows.map(([name]) => name));
  await expect(page.locator(".match-table .points")).toHaveText(rows.map(([, n]) => String(n)));
}

/** Waits for each finish to be seen, so that the order is certain. */
async function finishInOrder(server, ...pages) {
  for (const page of pages) await awaitBoard(page);
  for (const page of pages) {
    await finishRace(server, page);
    if (page !== pages.at(-1)) await expect(page.getByText(/still racing/)).toBeVisible();
  }
  for (const page of pages) await awaitResults(page);
}

/** Winds the scoreboard's animations to a time, and reads the names from top to bottom. */
function orderAt(page, ms) {
  return page.locator(".match-table").evaluate((table, ms) => {
    window.wound ??= table.getAnimations({ subtree: true });
    for (const animation of window.wound) {
      animation.pause();
      animation.currentTime = ms;
    }
    const top = (name) => name.getBoundingClientRect().top;
    const names = [...table.querySelectorAll(".name")].sort((a, b) => top(a) - top(b));
    return names.map((name) => name.textContent);
  }, ms);
}

test("two play a whole match, through reloads, to a champion and a new match", async ({
  newPage,
  server,
}) => {
  test.slow();
  const { url } = await createRoom(server, matchOf("hanoi-3", "words-easy", "hanoi-3"));
  const ada = await joinRoom(await newPage(DESKTOP), url, "Ada");
  const bo = await joinRoom(await newPage(PHONE), url, "Bo");
  const bothPress = (label) => Promise.all([press(ada, label), press(bo, label)]);

  await bothPress("Ready");
  await finishInOrder(server, ada, bo);
  await expect(headline(ada)).toHaveText("You take the lead!");
  await expect(headline(bo)).toHaveText("Ada takes the lead");
  await expect(bo.locator(".results .eyebrow")).toContainText("Round 1 of 3");
  await expect(bo.locator(".gained")).toHaveText(["+2", "+1"]);
  await expect(bo.locator(".match-table")).toHaveClass(/scoring/);
  await expectAccessible(ada);
  await expectAccessible(bo);

  await bo.reload();
  await expectTable(bo, [
    ["Ada", 2],
    ["Bo", 1],
  ]);
  await expect(bo.locator(".match-table"), "a reload replays nothing").not.toHaveClass(/scoring/);
  await expect(bo.locator(".start-bar")).toContainText(/\d+ s/);
  await expect(bo.locator(".up-next")).toHaveText("Next: Easy words");

  await bothPress("Next round");
  await awaitBoard(bo);
  await play(bo, (await shortestRoute(server, bo)).slice(0, 2), "tap");
  await bo.reload();
  await expect(ownMoves(bo)).toHaveText("2");
  await finishInOrder(server, bo, ada);
  await bothPress("Next round");
  await finishInOrder(server, bo, ada);

  await expect(headline(bo)).toHaveText("You are the champion!");
  await expect(headline(ada)).toHaveText("Bo is the champion!");
  await expect(ada.locator(".outcome")).toHaveText("You came 2nd of 2 with 4 points.");
  await expect(ada.locator(".podium li")).toHaveText([/Bo.*1st.*5 points/, /Ada.*2nd.*4 points/]);
  await expect(ada.locator(".by-round")).toHaveText(["1 2 2", "2 1 1"]);
  await expect(ada.locator(".rounds b")).toHaveText(["Ada wins", "Bo wins", "Bo wins"]);
  await expectAccessible(ada);
  await expectAccessible(bo);

  await press(ada, "Share");
  await expect(ada.locator(".strip")).toContainText("🥇 Bo · 5 points\n🥈 Ada · 4 points");
  await ada.keyboard.press("Escape");
  await press(ada, "History");
  await expect(ada.locator(".past-match h3")).toHaveText("Bo is the champion!");
  await expect(ada.locator(".past-match .past-race")).toHaveCount(3);
  await expectAccessible(ada);
  await ada.keyboard.press("Escape");
  const replay = await followLink(ada, /^Round 2/);
  await expect(replay.locator(".replay-head")).toContainText("Round 2 of 3");
  await replay.close();

  await bothPress("New match");
  await finishInOrder(server, ada, bo);
  await expectTable(bo, [
    ["Ada", 2],
    ["Bo", 1],
  ]);
});

test("the scoreboard goes from the old order to the new, unless motion is unwanted", async ({
  page,
  server,
}) => {
  const room = await createRoom(server, matchOf("hanoi-3", "hanoi-3", "hanoi-3"));
  await joinRoom(page, room.url, "Ada");
  const [bo, cy] = await seatBots(server, room, ["Bo", "Cy"]);
  await expect(page.getByText("0 of 3 ready")).toBeVisible();
  await startNow(page);
  await bo.finish();
  await bo.next("finished");
  await finishRace(server, page);
  cy.send({ type: "resign" });
  await expect(headline(page)).toHaveText("Bo takes the lead");
  await expect(row(page, "Cy")).toContainText("Resigned, 7 to go");

  // A busy machine must not let the animations end before they are looked at.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await startNow(page);
  await finishRace(server, page);
  for (const bot of [bo, cy]) bot.send({ type: "resign" });
  await expect(headline(page)).toHaveText("You take the lead!");
  await expect(row(page, "Ada").getByRole("img", { name: "up 1 place" })).toBeAttached();
  expect(await orderAt(page, 0)).toEqual(["Bo", "Ada", "Cy"]);
  expect(await orderAt(page, 3000)).toEqual(["Ada", "Bo", "Cy"]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.evaluate(() => {
    window.wound = null;
  });
  expect(await orderAt(page, 0)).toEqual(["Ada", "Bo", "Cy"]);

  await press(page, "Last round");
  await expect(page.getByRole("dialog").locator(".stopped")).toHaveText(["Resigned", "Resigned"]);
});

test("a match that is ended in a break has its champions, and keeps them in the history", async ({
  page,
  server,
}) => {
  const room = await createRoom(server, matchOf("hanoi-3", "hanoi-3", "hanoi-3"));
  const [bo, cy] = await seatBots(server, room, ["Bo", "Cy"]);
  for (const [first, second] of [
    [bo, cy],
    [cy, bo],
  ]) {
    bo.send({ type: "start" });
    for (const bot of [first, second]) await bot.next("started");
    await finishInTurn(first, second);
    await bo.next("results");
  }
  await joinRoom(page, room.url, "Ada");
  await expect(headline(page)).toHaveText("Bo and Cy share the lead");

  bo.send({ type: "end_match" });
  await expect(headline(page)).toHaveText("Bo and Cy share the title");
  await expect(page.locator(".results header")).toContainText("Ended after round 2 of 3");
  await expect(page.locator(".podium .step")).toHaveText(["1st", "1st"]);
  await expect(nextStep(page)).toHaveText("New match");

  bo.send({ type: "start" });
  await awaitBoard(page);
  bo.send({ type: "end_match" });
  await expect(headline(page)).toHaveText("No champion this time");
  await press(page, "History");
  await expect(page.locator(".past-match h3")).toHaveText([
    "No champion this time",
    "Bo and Cy share the title",
  ]);
});

test("a computer is called one, and its finish alone makes no challenge", async ({
  page,
  server,
}) => {
  await joinRoom(page, (await createRoom(server, { rivals: [10] })).url, "Ada");
  await startNow(page);
  await play(page, [[0, 2]]);
  await expect(page.locator('.racer[data-status="finished"]')).toBeVisible();
  await resign(page);
  await expect(headline(page)).toHaveText(/\(computer\) wins$/);
  await expect(page.locator(".outcome")).toHaveText(
    "You resigned after 1 move, 6 moves from the finish.",
  );
  await expect(page.locator(".standings .place")).toHaveText(["1", "–"]);
  await expect(page.locator(".standings")).toContainText("computer, level 10");
  await press(page, "Share");
  await expect(page.getByRole("button", { name: "Copy replay link" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Challenge a friend" })).toHaveCount(0);
  await page.keyboard.press("Escape");

  const replay = await followLink(page, "Watch the replay");
  await press(replay, "Watch anyway");
  await expect(replay.locator(".standings .badge").first()).toHaveText("Computer, level 10");
  await expect(replay.getByRole("button", { name: "Challenge a friend" })).toHaveCount(0);
});

test("a wait is shown on the scoreboard and in the replay", async ({ page, server }) => {
  const { match } = matchOf("hanoi-3", "hanoi-3", "hanoi-3");
  const room = await createRoom(server, { match: { ...match, handicap: true } });
  const bo = await seatBot(server, room, "Bo");
  await joinRoom(page, room.url, "Ada");
  bo.send({ type: "start" });
  await awaitBoard(page);
  await expect(page.getByRole("timer")).not.toHaveText(/^0:0[01]/);
  await finishRace(server, page);
  bo.send({ type: "resign" });
  await expect(headline(page)).toHaveText("You take the lead!");
  bo.send({ type: "start" });
  await awaitBoard(page);
  bo.send({ type: "end" });
  await expect(row(page, "Ada")).toContainText(/Host ended it, 7 to go · waited [\d.]+ s/);
  const replay = await followLink(page, "Watch the replay");
  await expect(replay.locator(".standings tr", { hasText: "Ada" })).toContainText("waited");
});

for (const [racers, whole] of [
  [8, true],
  [30, false],
]) {
  for (const [what, settings] of [
    ["a race", {}],
    ["a round", matchOf("hanoi-3", "hanoi-4")],
  ]) {
    test(`after ${what} of ${racers}, a phone's first screen has the place, the standings and the next step`, async ({
      newPage,
      server,
    }) => {
      const room = await createRoom(server, settings);
      const page = await joinRoom(await newPage(PHONE), room.url, "Ada");
      const names = Array.from({ length: racers - 1 }, (_, i) => `Wolfeschlegelstein ${i}`);
      const bots = await seatBots(server, room, names);
      await expect(page.getByText(`0 of ${racers} ready`)).toBeVisible();
      await startNow(page);
      for (const bot of bots) await bot.finish();
      for (const _ of bots) await bots[0].next("finished");
      await finishRace(server, page, "tap");
      await awaitResults(page);

      await expect(page.locator(".results header")).toContainText(`You came ${racers}th`);
      const rows = await page.locator(".ranked tbody tr").all();
      expect(rows).toHaveLength(racers);
      const seen = whole ? rows : [...rows.slice(0, 5), row(page, "Ada")];
      for (const part of [headline(page), ...seen, nextStep(page)]) {
        await expect(part).toBeInViewport({ ratio: 0.98 });
      }
      // One's own row sticks to the edge, where it could cover the one before.
      const gapAboveOwn = async () => {
        const [above, own] = await Promise.all(seen.slice(-2).map((each) => each.boundingBox()));
        return own.y - above.y - above.height;
      };
      await expect.poll(gapAboveOwn).toBeGreaterThanOrEqual(0);
      expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(640);
    });
  }
}
