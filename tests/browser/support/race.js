// What people do in a room, and what they see there.
import { expect } from "@playwright/test";
import { createRoom, seatBot } from "./bots.js";
import { play, shortestRoute } from "./play.js";

export { createRoom, finishInTurn, playedRace, seatBot, seatBots } from "./bots.js";

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const banner = (page) => page.locator("#banner");
export const ownMoves = (page) => page.locator(".own-moves");

export const named = (page, name) => ({ has: page.getByTitle(name, { exact: true }) });
export const racerTile = (page, name) =>
  page.locator(":is(.tiles .racer, .lane)").filter(named(page, name));
export const person = (page, name) => page.locator(".person").filter(named(page, name));

export function awaitScreen(page, name) {
  return expect(page.locator("body")).toHaveAttribute("data-screen", name);
}

export const awaitBoard = (page) => awaitScreen(page, "race");
export const awaitResults = (page) => awaitScreen(page, "results");

/** Gives a name at the door, which may refuse it. */
export async function knock(page, name) {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join");
}

export async function joinRoom(page, url, name) {
  await page.goto(url);
  await knock(page, name);
  await awaitScreen(page, /lobby|countdown|gallery|results/);
  return page;
}

/** The one clear button between races, whatever it says. */
export const nextStep = (page) => page.locator(".start-bar .button.large:visible");

export async function startRace(...pages) {
  for (const page of pages) {
    await page.getByRole("button", { name: /^(Ready|Rematch|Next round|New match)$/ }).click();
  }
  for (const page of pages) await awaitBoard(page);
}

export async function startNow(host) {
  // Beside Ready it is the lesser button, and for a host who races alone the only one.
  const name = /^(Start now|Rematch|Next round|New match)$/;
  await host.locator(".start-bar").getByRole("button", { name }).first().click();
  await awaitScreen(host, /race|gallery/);
}

/** Presses one of the buttons that the lobby keeps behind Rules and room. */
export async function useRoomTool(page, name) {
  await press(page, "Rules and room");
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

/** Starts a race between Ada, who hosts it in `page`, and Bo, on a bare socket. */
export async function duel(server, page, settings) {
  const room = await createRoom(server, settings);
  await joinRoom(page, room.url, "Ada");
  const bo = await seatBot(server, room, "Bo");
  await startNow(page);
  return { room, bo };
}

export async function resign(page) {
  await press(page, "Resign");
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
}

/** Follows a link out of a room, and gives the tab that it opens. */
export async function followLink(page, name) {
  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name }).click();
  return opened;
}

/** Stands between a page and the server, to edit what the page is told. Null is lost, with its socket. */
export async function relaySocket(page, edit = (message) => message) {
  let hold = null;
  await page.routeWebSocket(/\/ws\//, (socket) => {
    socket.connectToServer().onMessage((text) => {
      const message = edit(JSON.parse(text));
      const pass = () => (message ? socket.send(JSON.stringify(message)) : socket.close());
      const isHeld = hold && (hold.queue.length > 0 || message?.type === hold.type);
      // Without its pongs the page would give the socket up.
      if (isHeld && message?.type !== "pong") hold.queue.push(pass);
      else pass();
    });
  });
  return {
    /** Holds back the next message of a type, and all after it, until the result is called. */
    holdFrom(type) {
      const queue = [];
      hold = { type, queue };
      return () => {
        hold = null;
        for (const pass of queue) pass();
      };
    },
  };
}

/** Whether a bot really is that fast depends on the machine. */
export function markWinnerTooFast(page) {
  return relaySocket(page, (message) => {
    const [first] = (message.results ?? message).standings ?? [];
    if (first) first.too_fast = true;
    return message;
  });
}

export async function finishRace(server, page, by = "keys") {
  await play(page, await shortestRoute(server, page), by);
}

export async function standings(page) {
  await awaitResults(page);
  const table = page.locator(".standings tbody tr");
  // The screen is up before its style sheet, which the table waits for.
  await expect(table.first()).toBeAttached();
  return table.evaluateAll((rows) =>
    rows.map(({ cells }) => ({
      rank: Number(cells[0].textContent),
      name: cells[1].querySelector(".name").textContent,
      time: cells[2].textContent,
      moves: Number(cells[3].textContent),
      par: cells[4].textContent,
      stars: Number.parseInt(cells[5].firstElementChild.ariaLabel, 10),
    })),
  );
}

/** Collects what screen readers are told from now on; the result reads it back. */
export async function listen(page) {
  await page.evaluate(() => {
    window.heard = [];
    const note = (changes) => {
      for (const { addedNodes, target } of changes) {
        if (!target.closest?.("#announcer, #alerter")) continue;
        window.heard.push(...[...addedNodes].map((node) => node.textContent));
      }
    };
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  return () => page.evaluate(() => window.heard.join("\n"));
}

/** Collects the toasts from now on, since each removes itself; the result reads them back. */
export async function recordToasts(page) {
  await page.evaluate(() => {
    window.toasts = [];
    new MutationObserver((changes) => {
      for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
        if (!node.matches?.(".toast")) continue;
        for (const animation of node.getAnimations()) animation.finish();
        const { height, bottom } = node.getBoundingClientRect();
        if (height > 0) window.toasts.push({ text: node.textContent, bottom });
      }
    }).observe(document.body, { childList: true, subtree: true });
  });
  return () => page.evaluate(() => window.toasts);
}
