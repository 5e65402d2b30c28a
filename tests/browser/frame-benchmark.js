// How soon a player's own move is drawn while 63 rivals race.
// Usage: node tests/browser/frame-benchmark.js [moves a second by each rival, default 3]
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { puzzle } from "../../client-web/public/hanoi-engine.js";
import config from "./playwright.config.js";
import { DESKTOP, PHONE } from "./support/play.js";
import { createRoom, joinRoom, seatBots, startNow } from "./support/race.js";
import { startServer } from "./support/server.js";

const RIVAL_PACE = Number(process.argv[2] ?? 3);
const OWN_MOVES = 100;
const OWN_PAUSE_MS = 100;
const { route } = puzzle("hanoi-8");

/** In the page: for each key that changes the board, what the next frame holds, and when it ends. */
function probe() {
  const board = document.querySelector(".own .board");
  window.samples = [];
  window.frameGaps = [];
  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    window.frameGaps.push(now - last);
    last = now;
    requestAnimationFrame(frame);
  });
  let keys = 0;
  const onKey = ({ timeStamp }) => {
    if (++keys % 2 === 1) return;
    const before = board.dataset.position;
    requestAnimationFrame(() => {
      const inFrame = board.dataset.position !== before;
      // A task posted in a frame's callback runs once that frame has been painted.
      const note = () => window.samples.push({ inFrame, ms: performance.now() - timeStamp });
      scheduler.postTask(note, { priority: "user-blocking" });
    });
  };
  addEventListener("keydown", onKey, { capture: true });
}

function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1);
  return `median ${at(0.5)} ms, p95 ${at(0.95)} ms, worst ${at(1)} ms`;
}

async function measure(server, browser, device, options) {
  const room = await createRoom(server, { puzzle: "hanoi-8" });
  const page = await joinRoom(await browser.newPage(options), room.url, "Player");
  const names = Array.from({ length: 63 }, (_, i) => `Rival ${i + 1}`);
  const rivals = await seatBots(server, room, names);
  await startNow(page);
  let racing = true;
  let movesMade = 0;
  const runs = rivals.map(async (rival, i) => {
    await sleep((i / rivals.length / RIVAL_PACE) * 1000);
    for (const move of route) {
      if (!racing) break;
      await rival.play([move]);
      movesMade += 1;
      await sleep(1000 / RIVAL_PACE);
    }
  });
  await sleep(1000);
  await page.evaluate(probe);
  for (const move of route.slice(0, OWN_MOVES)) {
    for (const stack of move) await page.keyboard.press(`Digit${stack + 1}`);
    await sleep(OWN_PAUSE_MS);
  }
  while ((await page.evaluate(() => window.samples.length)) < OWN_MOVES) await sleep(100);
  const { samples, frameGaps } = await page.evaluate(() => ({
    samples: window.samples,
    frameGaps: window.frameGaps.slice(1),
  }));
  const shown = await page.locator(".racer .moves b").allTextContents();
  const made = movesMade;
  racing = false;
  await Promise.all(runs);
  for (const rival of rivals) rival.close();
  await page.close();
  console.log(`${device}, 63 rivals at ${RIVAL_PACE} moves a second each
  in the next frame: ${samples.filter(({ inFrame }) => inFrame).length} of ${samples.length} moves
  key to end of paint: ${spread(samples.map(({ ms }) => ms))}
  between frames: ${spread(frameGaps)}
  rivals' moves on show at the end: ${shown.reduce((sum, n) => sum + Number(n), 0)} of ${made}`);
}

const server = await startServer(["--no-rate-limits"]);
const browser = await chromium.launch(config.use.launchOptions);
try {
  await measure(server, browser, "360×640", PHONE);
  await measure(server, browser, "1440×900", DESKTOP);
} finally {
  await browser.close();
  await server.dispose();
}
