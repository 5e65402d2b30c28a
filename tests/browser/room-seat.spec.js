// Whose seat it is: personal links, removals, tabs and nicknames.
import { expectAccessible, PHONE } from "./support/play.js";
import {
  awaitScreen,
  createRoom,
  joinRoom,
  knock,
  person,
  press,
  recordToasts,
  seatBot,
  useRoomTool,
} from "./support/race.js";
import { expect, test } from "./support/test.js";

const expectHeading = (page, name) => expect(page.getByRole("heading", { name })).toBeVisible();
const expectToBe = (page, name) => expect(person(page, name)).toContainText("you");

async function personalLink(page, room) {
  const stored = await page.evaluate(() => localStorage.getItem("hanoi-race:seats"));
  return `${room.url}#seat=${JSON.parse(stored).seats[0].seat.token}`;
}

test("a personal link is hidden until asked for, moves the seat, and is in no request's address", async ({
  page,
  newPage,
  server,
}) => {
  const room = await createRoom(server);
  const phone = await newPage(PHONE);
  const addresses = [];
  for (const device of [page, phone]) {
    device.on("request", (request) => addresses.push(request.url().split("#")[0]));
  }
  await joinRoom(page, room.url, "Ada");
  const link = await personalLink(page, room);
  const token = link.split("=")[1];
  await useRoomTool(page, "Continue on another device");
  await expect(page.getByText("Keep it private.")).toBeVisible();
  expect(await page.content()).not.toContain(token);
  await press(page, "Show link and QR code");
  await expect(page.getByLabel("Your personal link", { exact: true })).toHaveValue(link);
  await page.getByAltText("QR code of your personal link").evaluate((image) => image.decode());
  await expectAccessible(page);

  await phone.goto(link);
  await expectToBe(phone, "Ada");
  expect(phone.url()).toBe(room.url);
  await expectHeading(page, "You are playing on another device");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await phone.goto("about:blank");
  await phone.goto(room.url);
  await expectToBe(phone, "Ada");
  expect(addresses.filter((address) => address.includes(token))).toEqual([]);
});

test("no link costs a browser the seat that it has, unless its owner agrees", async ({
  page,
  context,
  newPage,
  server,
}) => {
  const room = await createRoom(server);
  await joinRoom(page, room.url, "Ada");
  const link = await personalLink(await joinRoom(await newPage(), room.url, "Bo"), room);

  await page.goto(link.slice(0, -3));
  await expect(page.getByText("Part of it is missing")).toBeVisible();
  await page.goto(`${room.url}#seat=${"0".repeat(32)}`);
  await press(page, "Switch for good");
  await expect(page.getByText("It opens no seat in this room")).toBeVisible();
  await press(page, "Go on to the room");
  await expectToBe(page, "Ada");

  await page.goto(link);
  await expect(page.getByText("This browser plays as Ada, the host")).toBeVisible();
  expect(page.url()).toBe(room.url);
  await expectAccessible(page);
  await press(page, "Use the link in this tab only");
  await expectToBe(page, "Bo");
  await page.reload();
  await expectToBe(page, "Bo");
  const second = await context.newPage();
  await second.goto(room.url);
  await expectToBe(second, "Ada");

  await second.goto(link);
  await press(second, "Switch for good");
  await expectToBe(second, "Bo");
  expect(await personalLink(second, room)).toBe(link);
});

test("a removed player's browser stays out for ten minutes, online or not", async ({
  page,
  context,
  server,
}) => {
  const room = await createRoom(server);
  const host = await seatBot(server, room, "Host");
  const expectOut = (tab) => expect(tab.getByText(/You can join again at \d+:\d\d/)).toBeVisible();
  await joinRoom(page, room.url, "Mal");
  const second = await context.newPage();
  await second.goto(room.url);
  await expectToBe(second, "Mal");
  host.send({ type: "kick", player: 1 });
  await expectOut(second);
  await press(page, "Join as another player");
  await expectOut(page);
  await second.close();
  await page.goto("about:blank");
  await page.goto(`${room.url}#now`);
  await expectOut(page);

  await page.clock.setSystemTime(Date.now() + 600_000);
  await knock(page, "Mal");
  await awaitScreen(page, "lobby");
  await page.goto("about:blank");
  host.send({ type: "kick", player: 2 });
  await expect.poll(() => server.get(`api/rooms/${room.room}`)).toMatchObject({ players: [{}] });
  await page.goto(room.url);
  await expectOut(page);
});

test("two tabs at the name form take one seat, and a nickname is told to its player", async ({
  page,
  context,
  server,
}) => {
  const room = await createRoom(server, { nicknames: true });
  const second = await context.newPage();
  for (const tab of [page, second]) {
    await tab.goto(room.url);
    await expect(tab.getByText("This room gives you a nickname.")).toBeVisible();
  }
  await expect(page.getByLabel("Your name")).toBeHidden();
  const toasts = await recordToasts(page);
  for (const tab of [page, second]) {
    await press(tab, "Join");
    await awaitScreen(tab, "lobby");
  }
  await expectHeading(page, "You are playing in another tab");
  const { players } = await server.get(`api/rooms/${room.room}`);
  expect(players).toHaveLength(1);
  expect(await toasts()).toMatchObject([{ text: `You are ${players[0].name} in this room.` }]);
});
