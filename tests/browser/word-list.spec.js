/** The word list: its listing, its look-up, and the operator's way to ask for a word. */

import { masked } from "../../client-web/public/games/crude-words.js";
import { PHONE } from "./support/play.js";
import { dailyOf } from "./support/solo.js";
import { expect, test } from "./support/test.js";

test("the list is the server's newest, with its crude words masked", async ({ page, server }) => {
  const { accepted, familiar, common } = await server.get("api/words/2");
  await page.goto("word-list");
  await expect(page.locator("#words b")).toHaveCount(common.length);
  await expect(page.locator("#words i")).toHaveCount(familiar.length - common.length);
  const listed = (await page.locator("#words p").allTextContents()).join("").trim().split(" ");
  expect(listed).toEqual(accepted.map(masked));
  expect(listed).toContain("C•••");
});

test("a look-up shows its matches at once, on a phone's first screen", async ({ newPage }) => {
  const page = await newPage(PHONE);
  await page.goto("word-list");
  await page.getByLabel("Look up a word").fill(" cra");
  await expect(page.locator("#matches")).toBeInViewport();
  await expect(page.locator("#matches")).toContainText(/CRAB .*C••• /);
  await page.getByLabel("Look up a word").fill("cozy");
  await expect(page.getByRole("status")).toContainText("COZY is accepted");
  await expect(page.locator("#matches")).toBeHidden();
});

test("the pages give the server's day for the new edition", async ({ page, ownServer }) => {
  const server = await ownServer([], { now: "2027-01-04T12:00:00Z" });
  expect((await dailyOf(server, "2027-01-03")).board.edition).toBe(1);
  expect((await dailyOf(server, "2027-01-04")).board.edition).toBe(2);
  for (const path of ["guide", "boards", "word-list"]) {
    await page.goto(path);
    await expect(page.getByRole("main")).toContainText("Dailies before 4 January 2027");
  }
});

test("Ask for a word is offered only where the operator has said", async ({ page, ownServer }) => {
  await page.goto("word-list");
  await expect(page.getByText("Ask for a word")).toHaveCount(0);

  const address = "mailto:words@example.org";
  const { url } = await ownServer(["--ask-word-url", address]);
  await page.goto(`${url}word-list`);
  await expect(page.getByRole("link", { name: "Ask for a word" })).toHaveAttribute("href", address);
});
