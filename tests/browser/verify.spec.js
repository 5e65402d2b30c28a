import { expectAccessible, PHONE } from "./support/play.js";
import { press } from "./support/race.js";
import {
  comment,
  expectFigures,
  expectPosition,
  sloppyWords,
  studyBoard,
  WORDS_KEY,
} from "./support/replay.js";
import { expect, test } from "./support/test.js";

const verdict = (page) => page.locator(".verdict");

async function check(page, board, route) {
  await page.getByLabel("Board", { exact: true }).fill(board);
  await page.getByLabel("Route", { exact: true }).fill(route);
  await press(page, "Check");
}

test.beforeEach(({ page }) => page.goto("verify"));

test("a route is played and judged, and the address keeps the claim", async ({ page }) => {
  await expectAccessible(page);
  await check(
    page,
    "hanoi-3",
    "1. a-c\r\n2. a-b\r\n3. c-b\r\n4. a-c\r\n5. b-a\r\n6. b-c\r\n7. a-c",
  );
  await expect(page.getByRole("heading", { name: "Solved in 7 moves" })).toBeFocused();
  await expect(verdict(page)).toContainText("That is the best possible.");
  await expect(verdict(page).getByRole("img")).toHaveAccessibleName("3 of 3 stars");
  await expectPosition(studyBoard(page), ",,123");
  await expectAccessible(page);
  await page.reload();
  await expect(verdict(page)).toContainText("Solved in 7 moves");
});

test("an illegal move is named with its reason, and play stops before it", async ({ newPage }) => {
  const page = await newPage({ ...PHONE, viewport: { width: 320, height: 640 } });
  await page.goto("verify");
  await check(page, "123,,", "1>3 1>3 1>2");
  await expect(verdict(page)).toContainText("Move 2, A→C, is illegal");
  await expect(comment(page)).toContainText("Disk 2 cannot go on the smaller disk 1.");
  await expectPosition(studyBoard(page), "23,,1");
  await expect(page.locator(".move")).toHaveCount(2);
  await expectAccessible(page);

  await check(page, "123,,", "1>4");
  await expect(verdict(page)).toContainText("Move 1, A→D, is illegal");
  await expect(comment(page)).toContainText("There is no such peg");
  await expect(page.locator("main")).not.toContainText("undefined");
});

test("a legal route that does not win is not solved", async ({ page }) => {
  await check(page, "ozy,,jobs,cf,its", "4→1");
  await expect(verdict(page)).toContainText("Not solved after 1 move");
  await expect(comment(page)).toContainText("The win was 1 move away.");
  await check(page, "ozy,,jobs,cf,its", "4→1 4→5");
  await expect(verdict(page).locator(".word-tile")).toHaveText(["COZY", "JOBS", "FITS"]);
});

test("better moves for an unfinished board are shown only on request", async ({ page, server }) => {
  const route = await sloppyWords(server, WORDS_KEY);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await check(page, `${server.url}words?key=${WORDS_KEY}`, JSON.stringify(route));
  await expect(verdict(page)).toContainText("2 more than the best possible");
  await expect(page.getByText("counts as a hint")).toBeVisible();
  await expect(comment(page)).not.toContainText("Better was");
  await press(page, "Review each move");
  await expect(comment(page)).toContainText("Better was");
});

test("the example shows a mistake", async ({ page }) => {
  await press(page, "Try an example");
  await expect(verdict(page)).toContainText("Solved in 8 moves");
  await expectFigures(page, ["87%", "7", "1", "0"]);
});

test("what cannot be read is refused with the cause, and nothing typed is lost", async ({
  page,
  problems,
}) => {
  problems.allow(/status of 4(00|22)/);
  await check(page, "hanoi-3", "AC");
  await expect(verdict(page)).toBeVisible();
  for (const [board, route] of [
    ["hanoi-9", "AC"],
    ["hanoi-3", "AC <b>x</b>"],
  ]) {
    const answer = page.waitForResponse("**/api/read");
    await check(page, board, route);
    const { message } = await (await answer).json();
    await expect(page.locator("#problem")).toHaveText(message);
    await expect(page.getByLabel("Route", { exact: true })).toHaveValue(route);
    await expect(verdict(page)).toHaveCount(0);
  }
  await check(page, "QQQQ,XXXX,ZZZZ,,", "1>4");
  await expect(verdict(page)).toContainText("No route can win this board");
});
