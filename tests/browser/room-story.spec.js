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
import { expect, test } from "./support/test.js";

for (const [game, puzzle] of [
  ["Tower of Hanoi", "hanoi-3"],
  ["Words of Hanoi", "daily"],
]) {
  test(`${game}: two race, a third watches, and the results outlive a restart`, async ({
    newPage,
    ownServer,
    problems,
  }) => {
    problems.allow(/WebSocket connection/);
    const server = await ownServer();
    const [ada, bo, fan] = [await newPage(DESKTOP), await newPage(PHONE), await newPage()];

    await ada.goto(server.url);
    await ada.getByLabel("Puzzle").selectOption(puzzle);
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
    expect(await standings(fan)).toEqual(table);
    await expect(ada.getByRole("heading", { level: 1 })).toHaveText("You win!");
    await expect(bo.getByRole("heading", { level: 1 })).toHaveText("Ada wins");
    await expect(bo.getByText(`Ada found ${route.length} moves`)).toBeVisible();
    await expect(bo.locator(".strip")).toContainText("2nd of 2");

    await server.restart();
    for (const page of [ada, fan]) {
      await page.reload();
      expect(await standings(page)).toEqual(table);
      await expect(person(page, "Ada")).toContainText("1 win · 3 stars");
    }

    await expect(person(ada, "Bo")).toContainText("Not ready");
    await startRace(bo, ada);
    await expect(ownMoves(bo)).toHaveText("0");
    await press(ada, "Host tools");
    await press(ada, "End the race");
    await awaitResults(bo);
    await expect(bo.getByRole("heading", { level: 1 })).toHaveText("Nobody finished");
    const { race } = (await snapshot()).history[1];
    const replay = bo.getByRole("link", { name: "Replay race 1" });
    await expect(replay).toHaveAttribute("href", `replay/${race}`);
  });
}
