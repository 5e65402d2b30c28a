/** Playwright's `test` for leagues, whose server begins at noon so that no test runs past its midnight. */

import { startServer } from "./server.js";
import { test as base } from "./test.js";

/** Today's, since pages count streaks by their own date. */
export const noon = () => `${new Date().toISOString().slice(0, 10)}T12:00:00Z`;

export const test = base.extend({
  server: [
    async ({ browserName: _ }, use) => {
      const server = await startServer(["--no-rate-limits"], { now: noon() });
      await use(server);
      await server.dispose();
    },
    { scope: "worker", timeout: 120_000 },
  ],
});

export { expect } from "./test.js";
