import { expectAccessible } from "./support/play.js";
import {
  awaitResults,
  createRoom,
  finishRace,
  joinRoom,
  racerTile,
  seatBots,
  startNow,
} from "./support/race.js";
import { expect, test } from "./support/test.js";
import { lane, laneNames, PROJECTOR } from "./support/watch.js";

const WORDS = /[A-Z•]{4} (· )?[A-Z•]{4}/;
const used = (page, name) =>
  lane(page, name)
    .locator(".tally")
    .evaluate((tally) => Number(tally.style.getPropertyValue("--used")));

test("a covered race shows moves, times and finishes, and its boards only with the results", async ({
  page,
  newPage,
  server,
}) => {
  const room = await createRoom(server, { puzzle: "words-easy", covered: true });
  await joinRoom(page, room.url, "Ada");
  const [bo, cy] = await seatBots(server, room, ["Bo", "Cy"]);
  const watcher = await newPage(PROJECTOR);
  await watcher.goto(`${room.watch_url}?boards&focus=leader`);
  await startNow(page);
  const route = await cy.route();
  await cy.play(route.slice(0, 2));
  await expect(lane(watcher, "Cy")).toContainText("2 moves");
  expect(await used(watcher, "Cy")).toBeGreaterThan(await used(watcher, "Bo"));
  // More moves are no lead.
  await expect(laneNames(watcher)).toHaveText(["Ada", "Bo", "Cy"]);
  await expect(watcher.locator(".lane .place")).toHaveText(["", "", ""]);
  await expect(watcher.locator(".board")).toHaveAccessibleName(/^The starting board/);
  await expect(watcher.getByRole("main").getByRole("button")).toHaveCount(1);
  await expect(watcher.locator('a[href*="solver"]')).toHaveCount(0);

  await cy.play(route.slice(2));
  await finishRace(server, page);
  await expect(racerTile(page, "Cy")).toContainText(`${route.length} moves`);
  await expect(page.locator(".own-place")).toHaveText("2nd");
  await expect(page.locator(".tiles .board")).toHaveCount(0);
  const late = await joinRoom(await newPage(), room.url, "Di");
  await watcher.reload();
  for (const onlooker of [watcher, late]) {
    await expect(laneNames(onlooker)).toHaveText(["Cy", "Ada", "Bo"]);
    await expect(lane(onlooker, "Cy")).toContainText(/^1Cy\d:\d\d\.\d/);
    await expect(lane(onlooker, "Cy").getByRole("img", { name: "3 of 3 stars" })).toBeVisible();
    await expect(onlooker.locator(".hud")).toContainText("Finished2/3");
    await expect(onlooker.locator(".lane .board")).toHaveCount(0);
  }
  await expectAccessible(watcher);

  bo.send({ type: "resign" });
  await awaitResults(page);
  await expect(page.locator(".standings tbody tr").first()).toContainText(WORDS);
  await expect(watcher.locator(".winning-words")).toHaveText(WORDS);
  await expect(watcher.locator(".reveal .board")).toHaveClass([/won/, /won/, /^(?!.*won)/]);
});

test("an overlay spells no word while others race, unless its address asks", async ({
  page,
  server,
}) => {
  const room = await createRoom(server, { puzzle: "words-easy" });
  const [ada, bo] = await seatBots(server, room, ["Ada", "Bo"]);
  ada.send({ type: "start" });
  await bo.finish();
  const spelled = /[A-Z•]{4}/;
  for (const view of ["", "&focus=leader", "&boards"]) {
    await page.goto(`${room.watch_url}?overlay${view}`);
    await expect(page.locator(".board.won")).toHaveAttribute("data-position", /^[?,]+$/);
    expect(await page.locator("main").innerHTML()).not.toMatch(spelled);
  }
  await page.goto(`${room.watch_url}?overlay&words`);
  await expect(lane(page, "Bo")).toContainText(WORDS);
  await expect(page).toHaveURL(/\?overlay&words$/);
  await page.goto(`${room.watch_url}?overlay`);
  await expect(lane(page, "Ada")).toContainText(/\d word/);
  ada.send({ type: "resign" });
  await expect(page.locator(".winning-words")).toHaveText(WORDS);
});
