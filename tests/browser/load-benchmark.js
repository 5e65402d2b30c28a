// How soon a page can be used on a slow link behind HTTP/2, against one 100 KB file on that link.
// Usage: HANOI_RACE_BIN=target/release/hanoi-race node tests/browser/load-benchmark.js [runs, default 7]
import { createHash, randomBytes, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import config from "./playwright.config.js";
import { createLeague, joinAll } from "./support/league.js";
import { prepareNginx } from "./support/nginx.js";
import { PHONE } from "./support/play.js";
import { createRoom, seatBots } from "./support/race.js";
import { startServer } from "./support/server.js";

const RUNS = Number(process.argv[2] ?? 7);
const LINK = {
  offline: false,
  latency: 150,
  downloadThroughput: 200_000,
  uploadThroughput: 94_000,
};

/** In the page: notes the end of the first frame that shows the element, which scripts make or enable. */
function awaitUsable(selector) {
  window.usableAt = new Promise((resolve) => {
    requestAnimationFrame(function look() {
      if (!document.querySelector(selector)?.checkVisibility()) return requestAnimationFrame(look);
      scheduler.postTask(() => resolve(performance.now()), { priority: "user-blocking" });
    });
  });
}

async function slowPage(context) {
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", LINK);
  return page;
}

async function timeFile(browser, url) {
  const context = await browser.newContext(PHONE);
  const page = await slowPage(context);
  await page.goto(url);
  const ms = await page.evaluate(() => performance.getEntriesByType("navigation")[0].responseEnd);
  await context.close();
  return ms;
}

async function visit(context, url, selector) {
  const page = await slowPage(context);
  await page.addInitScript(awaitUsable, selector);
  await page.goto(url, { waitUntil: "commit" });
  const ms = await page.evaluate(() => window.usableAt);
  await page.waitForLoadState("networkidle");
  const sent = await page.evaluate(() =>
    performance
      .getEntries()
      .filter(({ transferSize }) => transferSize > 0)
      .map(({ responseEnd, encodedBodySize }) => ({ responseEnd, encodedBodySize })),
  );
  await page.close();
  const early = sent.filter(({ responseEnd }) => responseEnd <= ms);
  const kb = early.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0) / 1000;
  return { ms, kb, early: early.length, requests: sent.length };
}

/** The 100 KB file, behind an nginx of its own with the same settings. */
async function serveFile() {
  const body = randomBytes(50_000).toString("hex");
  const files = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end(`<!--${body.slice(7)}-->`),
  );
  await once(files.listen(0, "127.0.0.1").unref(), "listening");
  const nginx = await prepareNginx();
  await nginx.start(files.address());
  return nginx;
}

/** Chromium caches nothing from a site whose certificate it merely overlooks. */
function trusting(...sites) {
  const hashes = sites.map(({ ca }) => {
    const key = new X509Certificate(ca).publicKey.export({ type: "spki", format: "der" });
    return createHash("sha256").update(key).digest("base64");
  });
  return `--ignore-certificate-errors-spki-list=${hashes}`;
}

function spread(values, digits = 0) {
  const sorted = values.toSorted((a, b) => a - b).map((value) => value.toFixed(digits));
  return `${sorted[Math.floor(sorted.length / 2)]} (${sorted[0]} to ${sorted.at(-1)})`;
}

const [nginx, file] = [await prepareNginx(), await serveFile()];
const server = await startServer(["--no-rate-limits", ...nginx.flags]);
await nginx.start(server);
const { launchOptions } = config.use;
const args = [...launchOptions.args, trusting(nginx, file)];
const browser = await chromium.launch({ ...launchOptions, args });
try {
  const room = await createRoom(server, { puzzle: "words-easy" });
  await seatBots(server, room, ["Ada"]);
  const league = await createLeague(server, { puzzle: "words-medium" });
  await joinAll(server, league, ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]);
  await server.get("api/daily");
  for (const [name, path, selector] of [
    ["a room", `r/${room.room}`, "input[autocomplete=nickname]"],
    ["the front page", "", "#create:enabled"],
    ["the daily", "words", ".board button"],
    ["a league", `l/${league.league}`, "#join input"],
  ]) {
    const runs = [];
    // The first run is left out: it has the server compress each file.
    for (let run = 0; run <= RUNS; run++) {
      const fileMs = await timeFile(browser, file.url);
      const context = await browser.newContext(PHONE);
      const first = await visit(context, nginx.url + path, selector);
      const second = await visit(context, nginx.url + path, selector);
      await context.close();
      if (run > 0) runs.push({ fileMs, first, second });
    }
    const each = (read, digits) => spread(runs.map(read), digits);
    console.log(`${name}: ${each(({ first, fileMs }) => first.ms / fileMs, 2)} times the file
  the file: ${each(({ fileMs }) => fileMs)} ms
  first visit: ${each(({ first }) => first.ms)} ms, after ${each(({ first }) => first.early)} requests and ${each(({ first }) => first.kb)} KB
  second visit: ${each(({ second }) => second.ms)} ms, with ${each(({ second }) => second.requests)} requests in all`);
  }
} finally {
  await browser.close();
  await Promise.all([server.dispose(), nginx.dispose(), file.dispose()]);
}
