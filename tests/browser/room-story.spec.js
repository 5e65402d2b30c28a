import { DESKTOP, PHONE, play, position, shortestRoute } from "./support/play.js";
import {
  awaitBoard,
  awaitResults,
  awaitScreen,
  finishRace,
  joinRoom,
  knock,
  ownMoves,
  person,
  press,
  racerTile,
  standings,
  startRace,
} from "./support/race.js";
import { expect, RECONNECTING, test } from "./support/test.js";

for (const [game, puzzle, choices] of [
  ["Tower of Hanoi", "hanoi-3", ["Tower", "3 disks"]],
  ["Words of Hanoi", "daily", ["Words", "Today’s"]],
]) {
  test(`${game}: two race, a third watches, and the results outlive a restart`, async ({
    newPage,
    ownServer,
    problems,
  }) => {
    problems.allow(RECONNECTING);
    const server = await ownServer();
    const [ada, bo, fan] = [await newPage(DESKTOP), await newPage(PHONE), await newPage()];

    await ada.goto(server.url);
    for (const name of choices) await ada.getByRole("radio", { name, exact: true }).check();
    if (puzzle === "hanoi-3") await ada.getByLabel("Scrambled").uncheck();
    await press(ada, "Race a friend");
    await knock(ada, "Ada");
    const link = await ada.getByLabel("Room link").inputValue();
    await joinRoom(bo, link, "Bo");
    await fan.goto(link);
    await fan.getByRole("link", { name: "Just watch" }).click();
    await expect(ada.getByText("2 players · 1 watching")).toBeVisible();

    await press(bo, "Ready");
    await expect(person(ada, "Bo").getByText("Ready", { exact: true })).toBeVisible();
    await press(ada, "Ready");
    await Promise.all([awaitBoard(ada), awaitBoard(bo), awaitScreen(fan, "gallery")]);
    const route = await shortestRoute(server, ada);

    await play(bo, route.slice(0, 1), "tap");
    await expect(racerTile(ada, "Bo")).toContainText("1 move");
    const watched = racerTile(fan, "Bo").locator(".board");
    await expect(watched).toHaveAttribute("data-position", await position(bo));
    await press(bo, "Undo");
    await expect(ownMoves(bo)).toHaveText("2");

    await play(ada, route, "keys");
    await expect(ada.getByText("Finished! 1 rival still racing.")).toBeVisible();
    await expect(racerTile(bo, "Ada")).toHaveAttribute("data-status", "finished");
    await finishRace(server, bo, "tap");

    const table = await standings(ada);
    const snapshot = () => server.get(`api/rooms/${link.split("/").pop()}`);
    const { par } = (await snapshot()).race;
    expect(table).toMatchObject([
      { rank: 1, name: "Ada", moves: route.length, stars: 3 },
      { rank: 2, name: "Bo", moves: route.length + 2, stars: puzzle === "daily" ? 3 : 2 },
    ]);
    for (const row of table) {
      expect(row.time).toMatch(/^\d+:\d\d\.\d\d$/);
      expect(Number(row.par.replace("−", "-"))).toBe(row.moves - par);
    }
    expect(await standings(bo)).toEqual(table);
    await awaitResults(fan);
    await expect(fan.getByRole("heading", { level: 1 })).toHaveText("Ada wins");
    await expect(ada.getByRole("heading", { level: 1 })).toHaveText("You win!");
    await expect(bo.getByRole("heading", { level: 1 })).toHaveText("You came 2nd");
    await expect(bo.locator(".outcome")).toContainText(/[\d.]+ s behind Ada/);
    if (puzzle === "daily") {
      await expect(bo.locator(".standings .mine")).toContainText(/[A-Z•]{4} [A-Z•]{4} [A-Z•]{4}/);
      await expect(bo.locator(".race-facts")).toContainText(
        `Par ${par} · Best possible ${route.length}`,
      );
    }
    await expect(bo.getByText(`Ada found ${route.length} moves`)).toBeVisible();
    await press(bo, "Share");
    await expect(bo.locator(".strip")).toContainText("2nd of 2");
    await expect(bo.locator(".strip")).toContainText(`${route.length + 1} best`);
    await bo.keyboard.press("Escape");

    await server.restart();
    for (const page of [ada, fan]) await page.reload();
    expect(await standings(ada)).toEqual(table);
    await expect(fan.getByRole("heading", { level: 1 })).toHaveText("Ada wins");
    await press(ada, "Room");
    await expect(person(ada, "Ada")).toContainText("1 win · 3 stars");
    await ada.keyboard.press("Escape");

    await expect(ada.getByText("0 of 2 ready")).toBeVisible();
    await startRace(bo, ada);
    await expect(ownMoves(bo)).toHaveText("0");
    await press(ada, "Host tools");
    await press(ada, "End the race");
    await awaitResults(bo);
    await expect(bo.getByRole("heading", { level: 1 })).toHaveText("Nobody finished");
    const { race } = (await snapshot()).history[1];
    await expect(bo.locator(".outcome")).toContainText("The host ended the race");
    await press(bo, "History");
    const replay = bo.getByRole("link", { name: "Replay race 1" });
    await expect(replay).toHaveAttribute("href", `replay/${race}`);
  });
}
