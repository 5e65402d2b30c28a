import { expectAccessible, PHONE } from "./support/play.js";
import {
  awaitResults,
  createRoom,
  finishInTurn,
  joinRoom,
  markWinnerTooFast,
  press,
  racerTile,
  seatBots,
  standings,
  startNow,
  useRoomTool,
} from "./support/race.js";
import { expect, test } from "./support/test.js";
import { awaitStage, lane, laneNames, line, lineNames, PROJECTOR } from "./support/watch.js";

const headline = (page) => page.getByRole("heading", { level: 1 });
const manage = (page, name) => page.getByRole("button", { name: `Manage ${name}`, exact: true });
const expectGone = (page, name) =>
  expect.poll(() => page.locator("main").innerHTML()).not.toContain(name);

test("a finisher who is removed mid-race wins on no screen, and not in the CSV", async ({
  page,
  newPage,
  server,
}) => {
  const room = await createRoom(server, { last_call_ms: 600_000 });
  const [host, eve, bo] = await seatBots(server, room, ["Host", "Eve", "Bo"]);
  await joinRoom(page, room.url, "Ada");
  const watcher = await newPage(PROJECTOR);
  await watcher.goto(room.watch_url);
  host.send({ type: "start" });
  await finishInTurn(eve);
  await expect(racerTile(page, "Eve")).toContainText("1st");
  await expect(watcher.locator(".closing-call")).toBeVisible();

  host.send({ type: "kick", player: eve.player });
  await expect(watcher.locator(".hud")).toContainText("Finished0/");
  await expect(watcher.locator(".closing-call")).toBeHidden();
  await finishInTurn(bo);
  await expect(racerTile(page, "Bo")).toContainText("1st");
  await expect(lane(watcher, "Bo").locator(".place")).toHaveText("1");
  await expect(watcher.locator(".closing-call")).toBeVisible();

  host.send({ type: "end" });
  for (const screen of [page, watcher]) {
    await expect(headline(screen)).toHaveText("Bo wins");
    await expect(screen.locator(".podium .name")).toHaveText(["Bo"]);
  }
  expect((await standings(page)).at(-1)).toMatchObject({ name: "Eve", rank: Number.NaN, stars: 0 });
  await expect(page.locator(".standings tbody tr").last()).toContainText("Disqualified");
  await expect(line(watcher, "Eve")).toHaveText("–EveDisqualified");
  await expect(watcher.locator(".line .place")).toHaveText(["1", "–", "–", "–"]);
  const csv = await (await page.request.get(`api/rooms/${room.watch}/export.csv`)).text();
  const [columns, ...rows] = csv
    .trim()
    .split(/\r?\n/)
    .map((row) => row.split(","));
  const namesWith = (column) =>
    rows
      .filter((row) => row[columns.indexOf(column)] === "true")
      .map((row) => row[columns.indexOf("name")]);
  expect([namesWith("won"), namesWith("disqualified")]).toEqual([["Bo"], ["Eve"]]);
});

test("a name that the host changes on the projector leaves every screen, and so does a place", async ({
  page,
  newPage,
  server,
}) => {
  const room = await createRoom(server, { auto_start: false });
  const teacher = await newPage(PROJECTOR);
  for (const screen of [teacher, page]) await markWinnerTooFast(screen);
  await joinRoom(teacher, room.url, "Teacher");
  await useRoomTool(teacher, "Sit out");
  await teacher.keyboard.press("Escape");
  const [rude, bo, gone] = await seatBots(server, room, ["Rudeword", "Bo", "Gone"]);
  gone.close();
  await joinRoom(page, room.url, "Ada");
  await expect(teacher.getByText("Gone is away")).toBeVisible();
  await startNow(teacher);
  await finishInTurn(rude, bo);
  async function rename(from, to) {
    await manage(teacher, from).click();
    await teacher.getByRole("dialog").getByLabel("Name").fill(to);
    await press(teacher, "Rename");
    for (const screen of [teacher, page]) await expectGone(screen, from);
    await expect(manage(teacher, to)).toBeFocused();
  }
  async function disqualify(name) {
    await manage(teacher, name).click();
    await press(teacher, "Disqualify");
    await teacher.getByRole("dialog").last().getByRole("button", { name: "Disqualify" }).click();
  }

  await expect(teacher.locator(".lead")).toContainText("Rudeword");
  await expectAccessible(teacher);
  await rename("Rudeword", "Worseword");
  await expect(lane(teacher, "Worseword").locator(".avatar")).toHaveAttribute("data-initial", "W");
  await disqualify("Bo");
  await expect(laneNames(teacher)).toHaveText(["Worseword", "Ada", "Bo"]);
  await expect(lane(teacher, "Bo").locator(".place")).toHaveText("");
  await expect(racerTile(page, "Bo")).toHaveText(/^Bo.*disqualified$/);

  await press(teacher, "Host tools");
  await press(teacher, "End the race");
  for (const screen of [teacher, page]) {
    await expect(headline(screen)).toHaveText("Worseword wins");
    await expect(screen.getByRole("main")).toContainText(/Fastest wins.*Away at the start: Gone\./);
    await expect(screen.getByRole("main")).toContainText("too fast");
    await expect(screen.getByRole("main")).not.toContainText("perfect");
  }
  const share = page.getByRole("button", { name: "Share" });
  await share.focus();
  await rename("Worseword", "Cy");
  await disqualify("Cy");
  for (const screen of [teacher, page]) {
    await expect(headline(screen)).toHaveText("No winner");
    await expect(screen.locator(".podium")).toHaveCount(0);
  }
  await expect(share).toBeFocused();
});

test("disqualifying a champion crowns the next, with no second unveiling", async ({
  page,
  newPage,
  server,
}) => {
  const match = { rounds: ["hanoi-3", "hanoi-3"] };
  const room = await createRoom(server, { match, auto_start: false, ranking: "fewest" });
  await joinRoom(page, room.url, "Ada");
  const [eve, bo] = await seatBots(server, room, ["Eve", "Bo"]);
  const watcher = await newPage(PROJECTOR);
  await watcher.goto(room.watch_url);
  for (const kind of ["break", "champion"]) {
    await startNow(page);
    for (const bot of [eve, bo]) await bot.next("started");
    await finishInTurn(eve, bo);
    await press(page, "Host tools");
    await press(page, "End the race");
    await awaitStage(watcher, kind);
    await awaitResults(page);
    if (kind === "champion") break;
    for (const screen of [page, watcher]) {
      await expect(screen.getByRole("main")).toContainText(
        /Fewest moves win.*Level on moves, so time decided it\./,
      );
    }
  }
  await expect(headline(page)).toHaveText("Eve is the champion!");
  await manage(page, "Eve").click();
  await press(page, "Disqualify");
  await page.getByRole("dialog").last().getByRole("button", { name: "Disqualify" }).click();
  for (const screen of [page, watcher]) {
    await expect(headline(screen)).toHaveText("Bo is the champion!");
    await expect(screen.locator(".podium .name")).toHaveText(["Bo", "Eve", "Ada"]);
  }
  await expect(lineNames(watcher)).toHaveText(["Bo", "Eve", "Ada"]);
  await expect(page.locator(".rounds b")).toHaveText(["Eve wins", "Bo wins"]);
  await expect(page.locator(".unveiling")).toHaveCount(0);
  await expect(manage(page, "Eve")).toBeFocused();
  await expectAccessible(page);
});

/** What can be read of each name: the whole, or what its two cut parts have room for. */
function legibleNames(tags) {
  const pen = document.createElement("canvas").getContext("2d");
  return tags.map((tag) => {
    const [cut, whole] = tag.children;
    if (whole.getBoundingClientRect().top < tag.getBoundingClientRect().top + 1) return tag.title;
    pen.font = getComputedStyle(tag).font;
    const widths = getComputedStyle(cut).gridTemplateColumns.split(" ").map(Number.parseFloat);
    const fit = (text, width) => {
      let shown = text;
      for (let n = text.length; n >= 0 && pen.measureText(shown).width > width + 0.5; n--) {
        shown = `${text.slice(0, n)}…`;
      }
      return shown;
    };
    return fit(cut.dataset.start, widths[0]) + fit(cut.dataset.end, widths[1]);
  });
}

test("names that begin alike can be told apart on a phone, and the stars fit", async ({
  newPage,
  server,
}) => {
  const room = await createRoom(server);
  const [page, watcher] = [await newPage(PHONE), await newPage(PHONE)];
  await joinRoom(page, room.url, "Ada");
  await watcher.goto(room.watch_url);
  const given = ["Maria Fernandez", "Maria Fernandez", "Maria Fernanda", "Maria Hernandez"];
  const names = given.with(1, "Maria Fernandez 2");
  const bots = await seatBots(server, room, given);
  async function expectApart(screen, list) {
    const tags = screen.locator(`${list} .name`).filter({ hasText: "Maria" });
    await expect(tags).toHaveText(names);
    for (const width of [390, 360]) {
      await screen.setViewportSize({ width, height: 640 });
      await expect.poll(async () => new Set(await tags.evaluateAll(legibleNames)).size).toBe(4);
    }
    return tags.evaluateAll(legibleNames);
  }
  expect(await expectApart(page, ".people")).toEqual(names.map(() => expect.stringContaining("…")));
  await startNow(page);
  await finishInTurn(...bots);
  await expectApart(page, ".tiles");
  await expectApart(watcher, ".lanes");
  await press(page, "Host tools");
  await press(page, "End the race");
  await expectApart(page, ".standings");
  await expectApart(watcher, ".finishes");
  for (const stars of await page.locator(".standings tr > :last-child").all()) {
    await expect(stars).toBeInViewport({ ratio: 1 });
  }
  await expect(watcher.getByRole("main")).toMatchAriaSnapshot(`- listitem: /Maria Fernandez 2/`);
  const copied = await line(watcher, names[1])
    .locator(".name")
    .evaluate((tag) => {
      getSelection().selectAllChildren(tag);
      return String(getSelection()).trim();
    });
  expect(copied).toBe(names[1]);
});
