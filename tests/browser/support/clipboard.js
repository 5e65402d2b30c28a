// Copying as a person does it. The page writes to the clipboard some time after the press.
import { expect } from "@playwright/test";
import { recordToasts } from "./race.js";

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** Presses a button that copies, and gives what it copied once the page has said so. */
export async function copy(page, name) {
  const button = page.getByRole("button", { name, exact: true });
  // The page that has the button may still be on its way.
  await button.waitFor();
  const toasts = await recordToasts(page);
  await button.click();
  await expect.poll(toasts).toContainEqual(expect.objectContaining({ text: "Copied." }));
  return page.evaluate(() => navigator.clipboard.readText());
}
