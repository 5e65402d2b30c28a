import { defineConfig } from "@playwright/test";

// Playwright only runs the tests here: it drives no Firefox or WebKit but its own builds.
export default defineConfig({
  outputDir: "test-results",
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Generous, because no test is about speed and the machine may be busy.
  timeout: 240_000,
  expect: { timeout: 45_000 },
  projects: [{ name: "firefox" }, { name: "webkit" }],
});
