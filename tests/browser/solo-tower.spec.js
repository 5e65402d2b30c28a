/** The tower alone, and its solver. */

import { caption, ownBoard, play, position, shortestRoute } from "./support/play.js";
import {
  control,
  expectPosition,
  expectStars,
  openSolo,
  result,
  setTabHidden,
} from "./support/solo.js";
import { expect, test } from "./support/test.js";

const level = (page, disks) => page.getByRole("radio", { name: `${disks} disks` });

test("six levels are open, each with its best possible and its own round", async ({ page }) => {
  await openSolo(page, "hanoi");
  await play(page, [[0, 2]]);
  for (const disks of [8, 7, 6, 5, 4, 3]) {
    await level(page, disks).check();
    await expect(page.locator("#best-possible")).toHaveText(String(2 ** disks - 1));
  }
  await expectPosition(page, "23,,1");
});

test("a scramble survives a reload, and another can be drawn", async ({ page, server }) => {
  await openSolo(page, "hanoi?key=hanoi-8");
  await control(page, "Scramble").click();
  await expect(page).toHaveURL(/key=hanoi-8:\w+$/);
  const address = page.url();
  const route = await shortestRoute(server, page);
  await expect(page.locator("#best-possible")).toHaveText(String(route.length));
  await play(page, route.slice(0, 3));
  const left = await position(page);
  await openSolo(page, "hanoi");
  await expectPosition(page, left);
  await control(page, "Another scramble").click();
  await control(page, "Leave this board").click();
  await expect(page).not.toHaveURL(address);
  await expect(page.locator("#moves")).toHaveText("0");
});

test("undo counts, a hint caps the stars, and a restart clears both", async ({ page, server }) => {
  await openSolo(page, "hanoi");
  await play(page, [
    [0, 1],
    [0, 2],
  ]);
  await control(page, "Undo").click();
  await page.keyboard.press("u");
  await expectPosition(page, "123,,");
  await expect(page.locator("#moves")).toHaveText("4");
  await page.keyboard.press("h");
  await control(page, "Restart").click();
  await expect(page.locator("#moves")).toHaveText("0");
  await expect(page.locator("#star-goal")).toHaveText(/^★★★ in \d+ moves or fewer$/);

  await control(page, "Hint").click();
  await expect(ownBoard(page)).toHaveAttribute("data-hint", "0,2");
  await expect(caption(page)).toHaveText("Hint: move disk 1 from A to C.");
  await openSolo(page, "hanoi");
  await play(page, await shortestRoute(server, page));
  await expectStars(page, 2);
  await expect(page.locator("#best-moves")).toHaveText("–");
});

test("the stars in reach fall with the count, and the strip shows each slip", async ({
  page,
  server,
}) => {
  await openSolo(page, "hanoi");
  await expect(page.locator("#star-goal")).toHaveText("★★★ in 7 moves or fewer");
  await play(page, [
    [0, 1],
    [1, 2],
    [2, 0],
  ]);
  const route = await shortestRoute(server, page);
  await play(page, route.slice(0, 4));
  await expect(page.locator("#star-goal")).toHaveText("★★ in 10 moves or fewer");
  await play(page, route.slice(4));
  await expect(page.locator(".strip")).toContainText(`🟨🟩🟥${"🟩".repeat(7)}`);
});

test("a long round is not thrown away by one slip", async ({ page, server }) => {
  await openSolo(page, "hanoi?key=hanoi-5");
  await play(page, (await shortestRoute(server, page)).slice(0, 20));
  await control(page, "Restart").click();
  await control(page, "Keep playing").click();
  await expect(page.locator("#moves")).toHaveText("20");
  await control(page, "Restart").click();
  await control(page.getByRole("dialog"), "Restart").click();
  await expectPosition(page, "12345,,");
});

test("the clock runs from the first move, but not in a pause or a tab that is left", async ({
  page,
}) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await openSolo(page, "hanoi");
  const after = async (ms, shown) => {
    await page.clock.fastForward(ms);
    await expect(page.locator("#clock")).toHaveText(shown);
  };
  await after(5000, "0:00");
  await play(page, [[0, 2]]);
  await after(3000, "0:03");
  await control(page, "Pause").click();
  await expect(ownBoard(page)).toBeHidden();
  await page.keyboard.type("12");
  await after(60_000, "0:03");
  await page.keyboard.press("p");
  await expectPosition(page, "23,,1");
  await after(1000, "0:04");
  await setTabHidden(page, true);
  await after(60_000, "0:04");
  await setTabHidden(page, false);
  await after(2000, "0:06");
  await openSolo(page, "hanoi");
  await after(1000, "0:07");
});

test("stars, fewest moves and fastest time are kept apart, for each level", async ({
  page,
  server,
}) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await openSolo(page, "hanoi");
  const route = await shortestRoute(server, page);
  const win = async (moves, ms) => {
    await play(page, moves.slice(0, -1));
    await page.clock.fastForward(ms);
    await play(page, moves.slice(-1));
  };
  await win(route, 9000);
  await control(page, "Play again").click();
  await win([[0, 1], [1, 0], [0, 1], [1, 0], ...route], 4000);
  await expectStars(page, 1);
  await expect(result(page)).toContainText("11 moves in 0:04.0, 4 more than the best possible");
  await expect(result(page)).toContainText("Fastest yet");

  await openSolo(page, "hanoi");
  await expect(level(page, 3)).toHaveAccessibleName("3 disks, best 3 of 3 stars");
  await expect(page.locator("#best-moves")).toHaveText("7");
  await expect(page.locator("#best-time")).toHaveText("0:04.0");
  await level(page, 4).check();
  await expect(page.locator("#best-time")).toHaveText("–");
});

test("a win leads on to a review, a challenge and the next level", async ({ page, server }) => {
  await openSolo(page, "hanoi");
  await play(page, [[0, 1], [1, 0], ...(await shortestRoute(server, page))]);
  await expect(control(page, "Challenge a friend")).toBeVisible();
  const review = await page.getByRole("link", { name: "Review my moves" }).getAttribute("href");
  await control(page, "Try 4 disks").click();
  await expectPosition(page, "1234,,");
  await page.goto(review);
  await expect(page.locator("main")).toContainText("9 moves");
});

test("two tabs on one round keep in step", async ({ page, context }) => {
  const other = await context.newPage();
  await openSolo(page, "hanoi");
  await openSolo(other, "hanoi");
  await play(other, [[0, 2]]);
  await expectPosition(page, "23,,1");
  await play(page, [[0, 1]]);
  await expectPosition(other, "3,2,1");
});

test("a key that names no tower is said to be so, as text", async ({ page }) => {
  await openSolo(page, "hanoi?key=<b>hanoi-9</b>");
  await expect(page.locator("#notice")).toContainText("no tower called “<b>hanoi-9</b>”");
  await expectPosition(page, "123,,");
});

test("the solver takes the game's position by one link, as a hint", async ({ page, server }) => {
  await openSolo(page, "hanoi");
  await play(page, [[0, 2]]);
  await page.getByRole("link", { name: "Open this position in the solver" }).click();
  await expect(page.locator(".play-main .board")).toHaveAttribute("data-position", "23,,1");
  await expect(page.locator("#route li")).toHaveCount(6);
  await page.getByRole("link", { name: "Back to your game" }).click();
  await play(page, await shortestRoute(server, page));
  await expectStars(page, 2);
});

test("the solver opened in another tab is a hint too", async ({ page, context }) => {
  await openSolo(page, "hanoi?key=hanoi-4");
  await play(page, [[0, 1]]);
  const solver = await context.newPage();
  await solver.goto("solver?board=234,1,");
  await control(solver, "Show it anyway").click();
  await expect(page.locator("#star-goal")).toHaveText(/^★★ in \d+ moves or fewer$/);
});

test("the solver lists, steps, plays and pauses a position set by hand", async ({ page }) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto("solver");
  const board = page.locator(".play-main .board");
  const typed = page.getByLabel("Or type the pegs");
  await typed.fill("21,3,");
  await typed.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("Disk 2 cannot sit on the smaller disk 1.");
  await typed.fill("5,124,3");
  await typed.press("Enter");
  await expect(page.locator("#length")).toHaveText("Best possible: 23 moves");

  await page.getByRole("group", { name: "Disks" }).getByLabel("3").check();
  await page.getByRole("group", { name: "Disk 3" }).getByLabel("A").check();
  await expect(page).toHaveURL(/board=3,12,$/);
  await expect(page.locator("#preview .board")).toHaveAttribute("data-position", "3,12,");
  await expect(page.locator("#route li")).toHaveText([
    "Disk 3 from A to C",
    "Disk 1 from B to A",
    "Disk 2 from B to C",
    "Disk 1 from A to C",
  ]);
  await control(page, "Step forward").click();
  await expect(board).toHaveAttribute("data-position", ",12,3");
  await control(page, "Play").click();
  await page.clock.runFor(900);
  await control(page, "Pause").click();
  await page.clock.runFor(5000);
  await expect(board).toHaveAttribute("data-position", "1,2,3");
  await page.getByLabel("Speed").selectOption("16");
  await control(page, "Play").click();
  await page.clock.runFor(300);
  await expect(board).toHaveAttribute("data-position", ",,123");
});

test("a won tower keeps its result through a reload, and is fresh on a new visit", async ({
  page,
  server,
}) => {
  await openSolo(page, "hanoi?key=hanoi-3");
  await play(page, await shortestRoute(server, page));
  await page.reload();
  await expectStars(page, 3);
  await openSolo(page, "hanoi");
  await expect(page.locator("#moves")).toHaveText("0");
});
