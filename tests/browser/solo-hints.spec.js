/** Help in solo play: hints, the solver and shown routes, and that each says its cost first. */

import { caption, expectAccessible, ownBoard, PHONE, play, shortestRoute } from "./support/play.js";
import { control, expectPosition, expectStars, link, openSolo, result } from "./support/solo.js";
import { expect, test } from "./support/test.js";

const WORDS = "words?key=words-easy-e1:demo";
/** Its only best possible finish is a crude word. */
const CRUDE_DAILY = "words?date=2026-02-17";

const dialog = (page) => page.getByRole("dialog");

function expectStarsInReach(page, count) {
  return expect(page.locator("#star-goal")).toHaveText(new RegExp(`^★{${count}} `));
}

async function adviceFor(server, page) {
  const board = JSON.parse(await ownBoard(page).getAttribute("data-json"));
  return (await server.post("api/solve", { board, hint: true })).hint;
}

async function takeFirstHint(page) {
  await control(page, "Hint").click();
  await control(page, "Take a hint").click();
  await expect(caption(page)).toContainText("aim for");
}

test("a word hint says its cost, names a word, and then gives moves for free", async ({
  newPage,
  server,
}) => {
  const page = await newPage(PHONE);
  await openSolo(page, WORDS);
  const { route, word } = await adviceFor(server, page);
  await page.keyboard.press("h");
  await expect(dialog(page)).toHaveAccessibleDescription(/two stars is the most, so no Perfect/);
  await expectAccessible(page);
  await control(page, "Keep playing").tap();
  await page.reload();
  await expectStarsInReach(page, 3);

  await takeFirstHint(page);
  await expect(caption(page)).toHaveText(`Hint: aim for ${word}. Ask again for the move.`);
  await expectStarsInReach(page, 2);
  await page.reload();
  await expect(control(page, "Hint")).toContainText("Free now");
  await control(page, "Hint").tap();
  await expect(ownBoard(page)).toHaveAttribute("data-hint", route[0].join());
  await expect(caption(page)).toContainText(word);
  await play(page, route);
  await expectStars(page, 2);
});

test("a hint that comes after the next move is neither shown nor charged", async ({
  page,
  server,
}) => {
  await openSolo(page, WORDS);
  const route = await shortestRoute(server, page);
  const asked = new Promise((resolve) => page.route("**/api/solve", resolve, { times: 1 }));
  await control(page, "Hint").click();
  await control(page, "Take a hint").click();
  const request = await asked;
  await play(page, route.slice(0, 1));
  await request.continue();
  // The question comes back only once the first request is over, and only if that was free.
  await expect(async () => {
    await page.keyboard.press("h");
    await expect(dialog(page)).toBeVisible({ timeout: 500 });
  }).toPass();
  await expectStarsInReach(page, 3);
});

test("with the third star gone, a word hint still says what it costs a later try", async ({
  page,
  server,
}) => {
  await openSolo(page, WORDS);
  const [move] = await shortestRoute(server, page);
  await play(page, Array(5).fill([move, move.toReversed()]).flat());
  await expectStarsInReach(page, 2);
  await expect(control(page, "Hint")).toContainText("No record");
  await control(page, "Hint").click();
  await expect(dialog(page)).toContainText("A later try on this board can earn two stars at most");
  await control(page, "Keep playing").click();
  await control(page, "Reset").click();
  await expectStarsInReach(page, 3);
});

test("a tower's hint comes at one press, and its button has shown the cost", async ({
  newPage,
}) => {
  const page = await newPage(PHONE);
  await openSolo(page, "hanoi");
  await expect(control(page, "Hint").getByText("Costs a star")).toBeInViewport({ ratio: 1 });
  await expect(control(page, "Hint")).toHaveAccessibleDescription(/two stars is the most/);
  await control(page, "Hint").tap();
  await expect(ownBoard(page)).toHaveAttribute("data-hint", "0,2");
  await expect(control(page, "Hint")).toHaveAccessibleDescription(/cost nothing/);
});

test("the footer's solver asks before it gives a half-played tower away", async ({
  page,
  server,
}) => {
  await openSolo(page, "hanoi?key=hanoi-4");
  await play(page, [[0, 1]]);
  await openSolo(page, "words");
  await link(page, "Tower solver").click();
  await expect(page.locator("#gate")).toContainText(/4 disks.*two stars at most/);
  await expect(page.locator("#route li")).toHaveCount(0);
  await expect(control(page, "Step forward")).toBeHidden();
  await expectAccessible(page);
  await link(page, "Back to your game").click();
  await play(page, await shortestRoute(server, page));
  await expectStars(page, 3);
});

test("the solver costs nothing to a tower that is not on its route", async ({ page }) => {
  await openSolo(page, "hanoi?key=hanoi-4");
  await play(page, [[0, 2]]);
  await page.goto("solver");
  await expect(page.locator("#route li")).toHaveCount(15);
  await openSolo(page, "hanoi?key=hanoi-4");
  await expectStarsInReach(page, 3);
});

test("the solver keeps its way back over a reload, and never charges twice", async ({
  page,
  context,
}) => {
  await openSolo(page, "hanoi?key=hanoi-3");
  await play(page, [[0, 2]]);
  const address = await link(page, "Open this position").getAttribute("href");
  const solver = await context.newPage();
  await solver.goto(address);
  await expectStarsInReach(page, 2);
  await control(page, "Restart").click();
  await expectStarsInReach(page, 3);
  for (const open of [() => solver.reload(), () => solver.goto(address)]) {
    await open();
    await expect(solver.locator("#route li")).toHaveCount(6);
    await link(solver, "Back to your game").click();
    await expectPosition(solver, "123,,");
    await expectStarsInReach(solver, 3);
  }
});

const LOOKS = {
  "the best possible route": async (page) => {
    await control(page, "Watch: Best possible").click();
    await control(dialog(page), "Close").click();
  },
  "a review": async (page) => {
    await link(page, "Review my moves").click();
    await expect(page.getByRole("region", { name: "Verdict" })).toContainText("two stars at most");
    await openSolo(page, WORDS);
  },
};

for (const [what, look] of Object.entries(LOOKS)) {
  test(`after ${what}, no later round on that board is Perfect`, async ({ page, server }) => {
    await openSolo(page, WORDS);
    const route = await shortestRoute(server, page);
    await play(page, [route[0], route[0].toReversed(), ...route]);
    for (const way of [control(page, "Watch: Best possible"), link(page, "Review my moves")]) {
      await expect(way).toHaveAccessibleDescription(/again earns two stars at most/);
    }
    await look(page);
    await page.reload();
    await expectStars(page, 3);
    for (const _ of ["second", "third"]) {
      await control(page, "Play again").click();
      await expect(caption(page)).toContainText("two stars is the most");
      await play(page, route);
      await expectStars(page, 2);
    }
    await page.goto("scores");
    await expect(page.getByRole("row", { name: /Easy/ }).getByRole("cell").nth(1)).toHaveText("9");
  });
}

test("with no look at a route, a second try can be Perfect", async ({ page, server }) => {
  await openSolo(page, WORDS);
  const route = await shortestRoute(server, page);
  await play(page, [route[0], route[0].toReversed(), ...route]);
  await control(page, "Play again").click();
  await play(page, route);
  await expect(result(page)).toContainText("Perfect!");
});

test("a crude finish is masked, and the route that is shown goes round it", async ({
  page,
  server,
}) => {
  await openSolo(page, CRUDE_DAILY);
  const [crude, clean] = [await shortestRoute(server, page), (await adviceFor(server, page)).route];
  await play(page, crude);
  await expect(page.locator(".found li", { hasText: /^[A-Z]•••$/ })).toHaveCount(1);
  await control(page, "Watch: Best possible").click();
  await expect(dialog(page)).toContainText(
    `The ${crude.length}-move way spells a word that we’d rather not show, so here is one in ${clean.length}.`,
  );
  await control(page, "Go to the end").click();
  await expect(page.getByLabel("Position", { exact: true })).toHaveValue(String(clean.length));
});

test("par's route is left where it would spell a crude word", async ({ page, server }) => {
  await openSolo(page, "words?key=words-easy-e2:149");
  await play(page, await shortestRoute(server, page));
  await control(page, "Watch: Par").click();
  await expect(dialog(page)).toContainText("from move 14 this takes another way");
  await expect(dialog(page).getByRole("combobox")).toBeInViewport({ ratio: 1 });
  const length = Number(await page.getByLabel("Position", { exact: true }).getAttribute("max"));
  for (let step = 1; step <= length; step++) {
    await control(page, "Step forward").click();
    await expect(page.getByLabel("Position", { exact: true })).toHaveValue(String(step));
    await expect(dialog(page).locator(".board")).not.toContainText("•");
  }
  await expect(dialog(page).locator(".board")).toHaveClass(/won/);
});
