import { press } from "./support/race.js";
import { expect, test } from "./support/test.js";

const dialog = (page) => page.getByRole("dialog");

test.use({ contextOptions: { reducedMotion: "reduce" } });

test.beforeEach(async ({ page }) => {
  await page.clock.install();
  await page.goto("guide");
  await expect(page.locator("#open-settings svg")).toBeVisible();
  await press(page, "Preferences");
  await expect(dialog(page)).toBeVisible();
});

test("a click beside a dialog closes it, but a drag out of it does not", async ({ page }) => {
  await dialog(page).getByRole("heading").hover();
  await page.mouse.down();
  await page.mouse.move(5, 5);
  await page.mouse.up();
  await expect(dialog(page)).toBeVisible();
  await page.mouse.click(5, 5);
  await expect(dialog(page)).toHaveCount(0);
});

test("a toast shows above a dialog, outlasts it, and then goes", async ({ page }) => {
  const toast = page.locator(".toast");
  const isOnTop = () =>
    toast.evaluate((note) => {
      // A toast lets clicks through, which also hides it from this look-up.
      note.style.pointerEvents = "auto";
      const { x, y, width, height } = note.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === note;
    });
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.evaluate(async () => {
    (await import(new URL("lib/widgets.js", document.baseURI))).toast("Copied.");
  });
  await expect(toast).toHaveCSS("pointer-events", "none");
  expect(await isOnTop()).toBe(true);
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toHaveCount(0);
  expect(await isOnTop()).toBe(true);
  await page.clock.runFor(5000);
  await expect(toast).toHaveCount(0);
});
