/** Words in a race and after it: full tubes, hints in two steps, and crude words. */

import { caption, expectAccessible, ownBoard, PHONE, play, playMove } from "./support/play.js";
import {
  awaitScreen,
  createRoom,
  duel,
  joinRoom,
  listen,
  press,
  racerTile,
  relaySocket,
  seatBots,
  startNow,
} from "./support/race.js";
import { comment, expectFigures, openReplay, openTab, studyBoard } from "./support/replay.js";
import { expect, test } from "./support/test.js";

const NARROWEST = { ...PHONE, viewport: { width: 320, height: 568 } };
/** It starts as YDSH, AENT, AS, DR and an empty tube. */
const DEMO = "words-easy-e1:demo";
/** Its only shortest finish is KING, BANG and an obscenity. A clean one takes a move more. */
const CRUDE_KEY = "words-easy-e1:4";
const TO_CRUDE = tubeMoves("32 12 32 41 43 43");
const OBSCENITY = /ARSE|A, R, S, E/;

/** `"12 53"` as a route. Tubes count from 1. */
function tubeMoves(text) {
  return text.split(" ").map((move) => [...move].map((tube) => tube - 1));
}

const hintNote = (page) => page.locator("#hint-note");
const stageBox = (page) => ownBoard(page).locator(".board-stage").boundingBox();
const faces = async (board) => (await board.locator(".board-piece").allTextContents()).join("");

test("a full tube that is no word says so, and then a dead end, and nothing shifts", async ({
  newPage,
  server,
}) => {
  const page = await newPage(NARROWEST);
  await duel(server, page, { puzzle: DEMO });
  await play(page, tubeMoves("24 23 13"), "tap");
  await expect(caption(page)).toBeEmpty();
  const [heard, box] = [await listen(page), await stageBox(page)];
  await play(page, tubeMoves("21"), "tap");
  await expect(caption(page)).toHaveText("Tube 1 is not a word on our list.");
  await expect(caption(page)).not.toHaveClass(/refused/);
  await expect(page.getByLabel("Tube 1: N, D, S, H, not a word on our list")).toBeVisible();
  expect(await heard()).toBe(
    "N lifted.\nN from tube 2 to tube 1. Tube 1 is not a word on our list.",
  );
  expect(await stageBox(page)).toEqual(box);
  await play(page, tubeMoves("24"), "tap");
  await expect(caption(page)).toContainText("Try breaking up a word.");
  expect(await stageBox(page)).toEqual(box);
  await expectAccessible(page);
  await press(page, "Undo");
  await expect(caption(page)).toBeEmpty();
});

test("the warm-up has room for its remarks on a phone", async ({ newPage, server }) => {
  const page = await newPage({ ...PHONE, reducedMotion: "reduce" });
  await joinRoom(page, (await createRoom(server, { puzzle: "words-easy" })).url, "Ada");
  await play(page, tubeMoves("42"), "tap");
  await expect(caption(page)).toHaveText("Tube 2 is not a word on our list.");
  const box = await stageBox(page);
  await play(page, tubeMoves("13 51 21 32 43"), "tap");
  await expect(caption(page)).toContainText("Try breaking up a word.");
  expect(await stageBox(page)).toEqual(box);
});

test("a hint's cost is said first, and it names a word before it gives a move", async ({
  newPage,
  server,
}) => {
  const page = await newPage(NARROWEST);
  const room = await createRoom(server, { puzzle: DEMO });
  await joinRoom(page, room.url, "Ada");
  await seatBots(server, room, ["Bo"]);
  const heard = await listen(page);
  await startNow(page);
  const cost = "A hint drops you to the back: two stars at most.";
  await expect(page.getByRole("button", { name: "Hint" })).toHaveAccessibleDescription(cost);
  await expect(hintNote(page)).toBeInViewport({ ratio: 1 });
  expect(await heard()).toContain(cost);
  const box = await stageBox(page);

  const { hint } = await server.post("api/solve", { key: DEMO, hint: true });
  const firstHint = `Hint: aim for ${hint.word}. Ask again for the move.`;
  await page.keyboard.press("h");
  await expect(caption(page)).toHaveText(firstHint);
  await expect(ownBoard(page).locator(".hinted")).toHaveCount(0);
  expect(await stageBox(page)).toEqual(box);
  await page.reload();
  await expect(caption(page)).toHaveText(firstHint);

  await press(page, "Hint");
  await expect(ownBoard(page)).toHaveAttribute("data-hint", hint.route[0].join());
  await expect(caption(page)).toContainText(`and aim for ${hint.word}.`);
  await page.reload();
  await expect(ownBoard(page)).toHaveAttribute("data-hint", hint.route[0].join());
  await playMove(page, hint.route[0]);
  await expect(hintNote(page)).toHaveText(`Aim for ${hint.word}. More hints cost nothing.`);
  expect(await stageBox(page)).toEqual(box);
});

test("a first hint that a move overtakes still names its word", async ({ page, server }) => {
  const relay = await relaySocket(page);
  await joinRoom(page, (await createRoom(server, { puzzle: DEMO })).url, "Ada");
  await startNow(page);
  await expect(hintNote(page)).toHaveText("With a hint, you get two stars at most.");
  const release = relay.holdFrom("hinted");
  await press(page, "Hint");
  await play(page, tubeMoves("15"));
  release();
  await expect(caption(page)).toHaveText(/^Hint: aim for [A-Z]{4}\./);
});

test("hints lead round the crude word that ends the shortest route", async ({ page, server }) => {
  await joinRoom(page, (await createRoom(server, { puzzle: CRUDE_KEY })).url, "Ada");
  const heard = await listen(page);
  await startNow(page);
  await press(page, "Hint");
  await expect(caption(page)).toContainText("Ask again");
  const { hint } = await server.post("api/solve", { key: CRUDE_KEY, hint: true });
  for (const _ of hint.route) {
    await press(page, "Hint");
    await expect(ownBoard(page)).toHaveAttribute("data-hint", /^\d,\d$/);
    await playMove(page, (await ownBoard(page).getAttribute("data-hint")).split(",").map(Number));
  }
  await awaitScreen(page, "results");
  expect(await heard()).toContain("spelling");
  expect(await heard()).not.toContain("•");
});

test("a crude word stays readable to its player, and is masked for those who watch", async ({
  page,
  newPage,
  server,
}) => {
  const { room, bo } = await duel(server, page, { puzzle: CRUDE_KEY });
  const fan = await newPage();
  await fan.goto(room.watch_url);
  const heard = await listen(page);
  await play(page, TO_CRUDE);
  await expect(ownBoard(page)).toHaveClass(/won/);
  expect(await faces(ownBoard(page))).not.toContain("•");
  expect(await heard()).toContain("spelling A•••");

  await expect(racerTile(fan, "Ada")).toContainText("KING · BANG · A•••");
  expect(await faces(racerTile(fan, "Ada"))).toMatch(/^[^•]*(•[^•]*){3}$/);
  expect(await fan.getByRole("main").ariaSnapshot()).not.toMatch(OBSCENITY);

  await bo.play(TO_CRUDE);
  await awaitScreen(page, "results");
  await expect(page.getByRole("main")).not.toContainText(OBSCENITY);
});

test("a replay masks a crude finish, and shows the way round it", async ({ page, server }) => {
  const { length, hint } = await server.post("api/solve", { key: CRUDE_KEY, hint: true });
  await openReplay(page, server, { puzzle: CRUDE_KEY }, { Ada: TO_CRUDE }, "#review-0");
  await expect(page.locator(".word-tile:visible")).toHaveText(["KING", "BANG", "A•••"]);
  await page.keyboard.press("Shift+ArrowRight");
  await expect(comment(page)).toContainText("KING, BANG, A•••");
  expect(await faces(studyBoard(page))).toMatch(/^[^•]*(•[^•]*){3}$/);
  await page.keyboard.press("ArrowLeft");
  await expect.poll(() => faces(studyBoard(page))).not.toContain("•");

  await openTab(page, "Routes");
  const route = page.getByRole("button", { name: /^Nearly the best possible/ });
  await expect(route).toContainText(`${hint.route.length} moves`);
  await expect(route).not.toContainText("•");
  await expect(page.getByText(`Best possible is ${length} moves, but`)).toBeVisible();
});

test("a replay leaves par's route where it would spell a crude word", async ({ page, server }) => {
  const key = "words-easy-e2:149";
  const { route } = await server.post("api/solve", { key });
  await openReplay(page, server, { puzzle: key }, { Ada: route });
  await openTab(page, "Routes");
  await page.getByRole("button", { name: /^Nearly par’s way/ }).click();
  await expect(page.getByText("from move 14 this takes another way")).toBeVisible();
});

test("a race that was won with a hint is no rehearsal for Perfect", async ({ page, server }) => {
  await joinRoom(page, (await createRoom(server, { puzzle: DEMO })).url, "Ada");
  await startNow(page);
  await press(page, "Hint");
  await expect(caption(page)).toContainText("Ask again");
  await play(page, (await server.post("api/solve", { key: DEMO })).route);
  await awaitScreen(page, "results");
  await page.waitForFunction(() => localStorage.getItem("hanoi-race:scores")?.includes("demo"));
  await page.goto(`words?key=${DEMO}`);
  await expect(page.locator("#star-goal")).toHaveText(/^★★ /);
});

test("verify counts by the true shortest, though it is crude", async ({ page }) => {
  const route = TO_CRUDE.map((move) => move.map((tube) => tube + 1).join("-")).join("+");
  await page.goto(`verify?key=${CRUDE_KEY}&route=${route}`);
  await expect(page.locator(".verdict")).toContainText("That is the best possible");
  await expect(page.locator(".word-tile")).toHaveText(["KING", "BANG", "A•••"]);
  await press(page, "Review each move");
  await expectFigures(page, ["100%", "6", "0", "0"]);
});
