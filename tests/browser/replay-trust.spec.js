// What the host amends, and what the server marks, reaches the replay and all that is shared.
import { CLIPBOARD, copy } from "./support/clipboard.js";
import { expectAccessible, PHONE } from "./support/play.js";
import * as race from "./support/race.js";
import { pegMoves, SLOPPY_TOWER } from "./support/replay.js";
import { expect, test } from "./support/test.js";

const { press } = race;
const MARIAS = ["Maria Fernandez", "Maria Fernandez 2"];

/** Whether any of the texts is cut short, or runs off the screen. */
function anyCut(locator) {
  return locator.evaluateAll((nodes) =>
    nodes.some(
      (node) =>
        node.scrollWidth > node.clientWidth + 1 || node.getBoundingClientRect().right > innerWidth,
    ),
  );
}

test("a replay and its challenge follow a disqualification and a new name", async ({
  newPage,
  server,
}) => {
  const room = await race.createRoom(server, { ranking: "fewest" });
  const [maria, other, cheat, quitter] = await race.seatBots(server, room, [
    MARIAS[0],
    "Rude",
    "Cy",
    "Di",
  ]);
  maria.send({ type: "start" });
  await cheat.finish();
  await maria.next("finished");
  await maria.finish();
  await other.play(SLOPPY_TOWER);
  await quitter.play(pegMoves("AB"));
  quitter.send({ type: "resign" });
  const { race: id } = await maria.next("results");
  maria.send({ type: "disqualify", player: cheat.player, race: id });
  await maria.next("amended");
  maria.send({ type: "rename", player: other.player, name: MARIAS[0] });
  await maria.next("renamed");

  const page = await newPage(PHONE);
  // How fast a bot finishes depends on the machine, so the mark is set here.
  await page.route(`**/api/races/${id}`, async (route) => {
    const json = await (await route.fetch()).json();
    for (const run of json.standings) run.too_fast = run.player === maria.player;
    await route.fulfill({ json });
  });
  await page.goto(`replay/${id}`);
  await press(page, "Watch anyway");
  await press(page, "Go to the end");
  await expect(page.locator(".racer-name")).toHaveText([
    `1${MARIAS[0]}`,
    `2${MARIAS[1]}`,
    "–Di",
    "–Cy",
  ]);
  await expect(page.locator(".racer-state")).toHaveText([/✓/, /✓/, "Resigned", "Disqualified"]);
  await expect(page.locator(".chart-end")).toHaveText(["2", "–", "–", "1"]);
  await expect(page.locator(".race-verdict")).toHaveText(/Maria Fernandez won on moves/);
  const rows = page.locator(".standings tbody tr");
  await expect(rows.first().locator("th")).toHaveText(`${MARIAS[0]}Too fast for a person`);
  await expect(rows.last().locator("td")).toHaveText(["–", "Disqualified", "7", "", "–"]);
  await expect(rows.last().getByRole("img")).toHaveAccessibleName("0 of 3 stars");
  expect(await anyCut(page.locator(".racer-name bdi, .table-wrap"))).toBe(false);
  await expect(page.locator("a[href^=solver], a[href^=verify]")).toHaveCount(0);
  await expectAccessible(page);

  await press(page, "Challenge a friend");
  await expect(page.getByRole("dialog")).toContainText("Maria Fernandez’s ghost and 1 more");
  await page.goto(await page.getByLabel("Challenge link").inputValue());
  await expect(page.locator(".ghosts strong")).toHaveText(MARIAS);
  expect(await anyCut(page.locator(".ghosts strong"))).toBe(false);
});

test("Share gives the key that verify asks for, and drops a result that is disqualified", async ({
  page,
  server,
}) => {
  await page.context().grantPermissions(CLIPBOARD.permissions);
  const room = await race.createRoom(server, { puzzle: "hanoi-3:key" });
  const host = await race.seatBot(server, room, "Bo");
  await race.joinRoom(page, room.url, "Ada");
  host.send({ type: "start" });
  await race.awaitBoard(page);
  await race.finishRace(server, page);
  await host.next("finished");
  host.send({ type: "resign" });
  const { race: id, standings } = await host.next("results");

  await press(page, "Share");
  const dialog = page.getByRole("dialog");
  await expect(dialog.locator(".strip")).toContainText("1st of 2 · Fastest wins");
  await expect(page.locator("a[href^=solver], a[href^=verify]")).toHaveCount(0);
  await expectAccessible(page);
  host.send({ type: "disqualify", player: standings[0].player, race: id });
  await expect(dialog.getByRole("button")).toHaveText(["", "Copy replay link", "Copy key"]);
  await expect(dialog.locator(".strip")).toHaveCount(0);

  await copy(page, "Copy key");
  await page.goto("verify");
  await page.getByLabel("Board", { exact: true }).focus();
  await page.keyboard.press("ControlOrMeta+V");
  await expect(page.getByLabel("Board", { exact: true })).toHaveValue("hanoi-3:key");
});
