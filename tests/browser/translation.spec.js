import { callAs, createLeague, giveMembership, joinAll, playAttempt } from "./support/league.js";
import { expect, test } from "./support/league-test.js";
import { caption, play, shortestRoute } from "./support/play.js";
import * as race from "./support/race.js";
import { comment, openReplay, openTab, sloppyWords, WORDS_KEY } from "./support/replay.js";
import { openSolo, result } from "./support/solo.js";

const { press } = race;

const NEVER_TRANSLATED = {
  name: /Zq/,
  word: /\b(?!JSON)[A-Z]{4}\b/,
  tile: /\b[A-Z] (from tube|lifted)/,
  move: /\w→\w|from [ABC] to/,
  key: /hanoi-\d|words-[a-z]+-e\d/,
  "room code": /\b[A-Z\d]{3}-[A-Z\d]{3}-[A-Z\d]{3}\b/,
  link: /https?:|127\.0\.0\.1|localhost/,
};

/**
 * Does to a page what Chrome's translator does: each text that is open to it, now or later, is
 * swapped for `<font>` elements with another text. This one adds a space of no width, which
 * locators ignore. Gives the texts that were taken.
 */
async function translate(page) {
  const taken = [];
  await page.exposeFunction("noteTaken", (texts) => taken.push(...texts));
  await page.addInitScript(() => {
    const isOpen = ({ data, parentElement: parent }) =>
      data.trim() &&
      !parent.closest("font, noscript") &&
      parent.closest("[translate]")?.getAttribute("translate") !== "no";
    function translateAll() {
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const nodes = [];
      while (walker.nextNode()) if (isOpen(walker.currentNode)) nodes.push(walker.currentNode);
      if (nodes.length === 0) return;
      window.noted = window.noteTaken(
        nodes.map(({ data, parentElement }) =>
          parentElement.matches(".board-piece") ? `${data} lifted` : data,
        ),
      );
      for (const node of nodes) {
        const font = document.createElement("font");
        font.append(`${node.data}\u200b`);
        node.replaceWith(font);
      }
    }
    addEventListener("DOMContentLoaded", () => {
      const all = { childList: true, characterData: true, subtree: true };
      new MutationObserver(translateAll).observe(document.body, all);
      translateAll();
    });
  });
  return {
    /** Waits until this prose has been translated, and checks all that has been so far. */
    async expectOnlyProse(prose) {
      await expect.poll(() => taken.join("\n")).toMatch(prose);
      await page.evaluate(() => window.noted);
      const wrong = Object.entries(NEVER_TRANSLATED).flatMap(([kind, pattern]) =>
        taken.filter((text) => pattern.test(text)).map((text) => `${kind}: ${text}`),
      );
      expect([...new Set(wrong)]).toEqual([]);
    },
    timesTaken: (text) => taken.filter((one) => one === text).length,
  };
}

test("a translated room keeps its names, words and code, and its clock runs", async ({
  page,
  newPage,
  server,
}) => {
  const watcher = await newPage();
  const [own, watched] = [await translate(page), await translate(watcher)];
  const match = { rounds: ["words-easy", "hanoi-3"] };
  const room = await race.createRoom(server, { match, countdown_ms: 1000 });
  await watcher.goto(room.watch_url);
  await race.joinRoom(page, room.url, "Zqada");
  const bo = await race.seatBot(server, room, "Zqbo");
  await own.expectOnlyProse(/ joined\./);
  await press(page, "QR code");
  await own.expectOnlyProse(/and enter/);
  await press(page, "Close");
  await race.startNow(page);
  await press(page, "Hint");
  await own.expectOnlyProse(/Aim for /);

  const timesTaken = own.timesTaken("Time");
  const clock = page.locator(".clock [role=timer]");
  for (let ticks = 0; ticks < 3; ticks++) {
    await expect(clock).not.toHaveText(await clock.textContent());
  }
  expect(own.timesTaken("Time"), "an unchanged label is not written again").toBe(timesTaken);

  await bo.finish();
  await watched.expectOnlyProse(/ finished /);
  const [first, ...rest] = await shortestRoute(server, page);
  await play(page, [first]);
  await expect(race.ownMoves(page)).toHaveText("1");
  await play(page, rest);
  for (const translator of [own, watched]) await translator.expectOnlyProse(/ the lead/);
  await race.awaitResults(page);
  await race.startNow(page);
  await bo.finish();
  await race.resign(page);
  for (const translator of [own, watched]) await translator.expectOnlyProse(/ is the champion/);
  await race.awaitResults(page);
  await page.goto("./");
  await own.expectOnlyProse(/^With $/m);
});

test("a translated solo board keeps its tiles, hints, words and seed", async ({ page, server }) => {
  const translator = await translate(page);
  await openSolo(page, `words?key=${WORDS_KEY}`);
  await press(page, "Hint");
  await press(page, "Take a hint");
  await expect(caption(page)).toContainText("aim for");
  await press(page, "Hint");
  await expect(caption(page)).toContainText("from tube");
  const route = await shortestRoute(server, page);
  await play(page, route);
  await expect(result(page)).toBeVisible();
  await expect(page.locator("#moves")).toHaveText(`${route.length}`);
  await translator.expectOnlyProse(/Rebuild this board/);
});

test("translated replays, challenges and guides keep their names, routes and keys", async ({
  page,
  server,
}) => {
  const translator = await translate(page);
  const runs = { Zqada: await sloppyWords(server, WORDS_KEY), Zqbo: "shortest" };
  const results = await openReplay(page, server, { puzzle: WORDS_KEY }, runs);
  await translator.expectOnlyProse(/Lost ground/);
  await openTab(page, "Review");
  await expect(comment(page)).toContainText("Better was");
  await openTab(page, "Routes");
  await translator.expectOnlyProse(/Copy route/);

  const { url } = await server.post("api/challenges", { race: results.race });
  for (const [path, prose] of [
    [url, /Can you beat /],
    ["verify?key=hanoi-3&route=AC+AC", / is illegal/],
    ["solver", /Disk 1 from /],
    ["hanoi?key=hanoi-99", /no tower called/],
    ["boards", /sets three words/],
    ["guide", /One word made/],
    ["word-list", /accepts [\d,]+ words/],
  ]) {
    await page.goto(path);
    await translator.expectOnlyProse(prose);
  }
  await page.getByLabel("Look up a word").fill("cozy");
  await translator.expectOnlyProse(/ is accepted/);
});

test("a translated league keeps its names, and news changes only what is new", async ({
  page,
  server,
}) => {
  const translator = await translate(page);
  const league = await createLeague(server, { name: "Zqleague", puzzle: "words-easy" });
  const [ada, bo] = await joinAll(server, league, ["Zqada", "Zqbo", "Zqcy"]);
  await playAttempt(server, ada);
  await giveMembership(page.context(), ada);
  await page.goto(league.url);
  await translator.expectOnlyProse(/Yet to play/);

  const invite = page.getByRole("button", { name: "Invite" });
  await invite.focus();
  await callAs(server, bo, "PATCH", `/members/${bo.member}`, { name: "Zqbea" });
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(page.locator("#today")).toContainText(/Zqbea and .?Zqcy/);
  await expect(invite).toBeFocused();
  expect(translator.timesTaken("Daily league")).toBe(1);

  await press(page, "Manage Zqbea");
  await press(page, "New personal link");
  await translator.expectOnlyProse(/ keeps every result/);
  const { today } = await callAs(server, ada, "GET", "/me");
  await page.goto(`l/${league.league}/${today}/replay`);
  await translator.expectOnlyProse(/ raced alone/);
  await page.goto("./");
  await translator.expectOnlyProse(/Played today/);
});
