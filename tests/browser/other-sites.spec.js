// The client module on somebody else's page.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { openLine } from "./support/line.js";
import { createRoom, press, seatBot } from "./support/race.js";
import { test as base, expect, RECONNECTING } from "./support/test.js";

const MANUAL = readFileSync(new URL("../../docs/protocol.md", import.meta.url), "utf8");
const MANUAL_PAGE = MANUAL.match(/```html\n(.*?)```/s)[1];

const test = base.extend({
  /** Another origin, which serves the manual's page. It imports from the `?server=` of its address. */
  otherSite: async ({ browserName: _ }, use) => {
    const site = createServer((request, response) => {
      const server = new URL(request.url, "http://localhost").searchParams.get("server");
      response.setHeader("content-type", "text/html");
      response.end(server ? MANUAL_PAGE.replace("http://127.0.0.1:8080/", server) : "");
    });
    await once(site.listen(0, "127.0.0.1"), "listening");
    await use(`http://127.0.0.1:${site.address().port}`);
    site.close();
    site.closeAllConnections();
  },
});

const news = (page) => page.getByRole("status");

async function join(page, link) {
  await page.getByLabel("Room link").fill(link);
  await page.getByLabel("Name").fill("Ada");
  await press(page, "Join");
}

async function play(page, route) {
  for (const stack of route.flat()) await page.locator("#board button").nth(stack).click();
}

test("the manual's page races from another origin, through a lost connection", async ({
  page,
  otherSite,
  ownServer,
  problems,
}) => {
  problems.allow(RECONNECTING);
  const server = await ownServer(["--allow-origin", otherSite]);
  const line = await openLine(server);
  const room = await createRoom(server);
  const bo = await seatBot(server, room, "Bo");
  await page.goto(`${otherSite}/?server=${line.url}`);
  await join(page, `${line.url}r/${room.room}`);
  await press(page, "Ready");
  bo.send({ type: "ready", ready: true });
  const route = await bo.route();
  await play(page, route.slice(0, 3));
  await expect(page.getByText("Ada: 3 moves")).toBeVisible();

  const askedInVain = page.waitForEvent("requestfailed", (asked) => /healthz/.test(asked.url()));
  line.cut();
  await askedInVain;
  await expect(news(page)).toHaveText("reconnecting");
  await play(page, route.slice(3));
  await expect(page.locator("#board button")).toHaveText(["[]", "[]", "[1 2 3]"]);
  line.mend();
  await bo.next("finished");
  bo.send({ type: "resign" });
  await expect(page.getByRole("listitem")).toHaveText(["1 Ada: 7 moves", "2 Bo: 0 moves"]);
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
});

test("a page that the server does not allow is told of the flag", async ({
  page,
  otherSite,
  server,
  ownServer,
  problems,
}) => {
  problems.allow(/hanoi-client\.js|WebSocket connection|api\/site/);
  await page.goto(`${otherSite}/?server=${server.url}`);
  await expect(news(page)).toContainText("needs --allow-origin");

  const lender = await ownServer(["--allow-origin", otherSite]);
  await page.goto(`${otherSite}/?server=${lender.url}`);
  await join(page, (await createRoom(server)).url);
  await expect(news(page)).toContainText(`only with --allow-origin ${otherSite}.`);
});
