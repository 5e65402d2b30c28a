/** Playwright's `test`, with a server, and a tab in a new browser of the project's kind. */

import { writeFileSync } from "node:fs";
import { test as base, expect } from "../../browser/support/league-test.js";
import { launchFirefox } from "./firefox.js";
import { Programs } from "./programs.js";
import { Tab } from "./tab.js";
import { launchWebKit } from "./webkit.js";

const LAUNCHERS = { firefox: launchFirefox, webkit: launchWebKit };

export const DESKTOP = { width: 1440, height: 900, touch: false };
/** WebKitGTK's driver turns a touch into a click. */
export const PHONE = { width: 390, height: 664, touch: true };

export const test = base.extend({
  programs: async ({ browserName: _ }, use, info) => {
    const programs = new Programs();
    await use(programs);
    await programs.dispose();
    if (info.status !== "passed") await info.attach("browser's output", { body: programs.log });
  },

  openTab: async ({ programs }, use, info) => {
    let driver;
    await use(async (device) => {
      driver = await LAUNCHERS[info.project.name](programs, device);
      return new Tab(driver, device);
    });
    if (!driver) return;
    if (info.status !== "passed") {
      const path = info.outputPath("failure.png");
      writeFileSync(path, await driver.screenshot(), "base64");
      await info.attach("screenshot", { path });
    }
    expect(await driver.errors(), "errors that no page should have").toEqual([]);
  },
});

export { expect };
