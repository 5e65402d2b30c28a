import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

// The shell comes first: a whole browser spends two fifths of the time on windows that nobody sees.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = NAMES.flatMap((name) => folders.map((dir) => join(dir, name))).find(existsSync);
  if (!found) throw new Error("No Chromium is on PATH. Install it, or set CHROMIUM to its path.");
  return found;
}

export default defineConfig({
  outputDir: "test-results",
  // Each has a server of its own. One alone leaves a quarter of two cores idle.
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Generous, because no test is about speed and the machine may be busy.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 45_000,
    locale: "en-GB",
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
