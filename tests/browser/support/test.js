/** Playwright's `test`, with a server, and with every page watched for what must never happen. */

import { networkInterfaces } from "node:os";
import { test as base, expect } from "@playwright/test";
import { startServer } from "./server.js";

const OWN_HOSTS = Object.values(networkInterfaces())
  .flat()
  .map(({ address }) => address)
  .concat("localhost");

/** A page tries its socket, and then asks after the server until that answers. */
export const RECONNECTING = /WebSocket connection|\/healthz\b/;

/** An outage also takes the sounds, wake lock, sparks and pictures if they are still on their way. */
export const LOST_WITH_THE_LINE = new RegExp(
  `${RECONNECTING.source}|tones\\.js|wake-lock\\.js|sparks\\.|icon\\.svg`,
);

/** Waits for a module that the page fetches behind its first screen. */
export function loadModule(page, path) {
  return page.evaluate(async (path) => {
    const header = document.querySelector('script[src$="lib/header.js"]').src;
    await import(new URL(`../${path}`, header));
  }, path);
}

/** Chromium reports a breach of the Content-Security-Policy as a console error too. */
function watch(context, found) {
  context.on("weberror", (problem) =>
    found.push(`Uncaught: ${problem.error().stack || problem.error()}`),
  );
  context.on("console", (message) => {
    if (message.type() === "error") found.push(`${message.text()} (${message.location().url})`);
  });
  context.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith("http") && !OWN_HOSTS.includes(hostname)) {
      found.push(`Third-party request: ${request.url()}`);
    }
  });
}

export const test = base.extend({
  server: [
    async ({ browserName: _ }, use) => {
      const server = await startServer(["--no-rate-limits"]);
      await use(server);
      await server.dispose();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  ownServer: async ({ browserName: _ }, use) => {
    const servers = [];
    await use(async (flags, options) => {
      const server = await startServer(flags, options);
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map((server) => server.dispose()));
  },

  baseURL: ({ server }, use) => use(server.url),

  problems: async ({ browserName: _ }, use) => {
    const found = [];
    const allowed = [];
    await use({
      allow: (pattern) => allowed.push(pattern),
      watch: (context) => watch(context, found),
    });
    const unexpected = found.filter((text) => !allowed.some((pattern) => pattern.test(text)));
    expect(unexpected, "errors and requests that no page should make").toEqual([]);
  },

  // Pages ask for `ownServer` so that they close before it does, and no last request is refused.
  context: async ({ context, problems, ownServer: _ }, use) => {
    problems.watch(context);
    await use(context);
    await context.close();
  },

  newPage: async ({ browser, baseURL, problems, ownServer: _ }, use) => {
    const contexts = [];
    await use(async (options = {}) => {
      const context = await browser.newContext({ baseURL, ...options });
      contexts.push(context);
      problems.watch(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

export { expect };
