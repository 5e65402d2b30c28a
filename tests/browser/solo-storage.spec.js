/** What the browser keeps, and what happens when it will not. */

import { firstFormat } from "../client/fake-storage.js";
import { PHONE, play, shortestRoute } from "./support/play.js";
import { control, expectStars, figure, openSolo } from "./support/solo.js";
import { expect, test } from "./support/test.js";

function withFirstFormat(server) {
  const localStorage = Object.entries(firstFormat()).map(([name, value]) => ({
    name,
    value: JSON.stringify(value),
  }));
  return {
    storageState: { cookies: [], origins: [{ origin: new URL(server.url).origin, localStorage }] },
  };
}

function importFile(page, text) {
  const file = { name: "scores.json", mimeType: "application/json", buffer: Buffer.from(text) };
  return page.locator("#file").setInputFiles(file);
}

const TROUBLES = {
  blocked: () => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied.", "SecurityError");
        },
      });
    }
  },
  full: () => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("ballast", (localStorage.ballast ?? "") + "x".repeat(size));
      } catch {
        // Too much: the next piece is half the size.
      }
    }
  },
  rubbish: () => {
    if (location.protocol === "about:") return;
    for (const name of ["profile", "scores", "rounds"])
      localStorage.setItem(`hanoi-race:${name}`, "{oops");
  },
};

for (const [trouble, cause] of Object.entries(TROUBLES)) {
  test(`with ${trouble} storage both games play, and it is said once`, async ({ page, server }) => {
    await page.addInitScript(cause);
    await openSolo(page, "hanoi");
    await play(page, await shortestRoute(server, page));
    await expectStars(page, 3);
    await expect(page.locator(".notice", { hasText: "not being kept" })).toHaveCount(1);
    await expect(page.locator("#best-moves")).toHaveText("7");

    await openSolo(page, "words");
    await play(page, await shortestRoute(server, page));
    await expectStars(page, 3);
    // Only a browser that keeps nothing at all cannot remember having said it.
    const notices = trouble === "blocked" ? 1 : 0;
    await expect(page.locator(".notice", { hasText: "not being kept" })).toHaveCount(notices);
  });
}

test("storage in the first format opens: theme, rounds and bests", async ({ newPage, server }) => {
  const page = await newPage(withFirstFormat(server));
  await page.goto("hanoi");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("#clock")).toHaveText("0:12");
  await expect(page.locator("#best-time")).toHaveText("1:01.9");
  await control(page, "Resume").click();
  await play(page, await shortestRoute(server, page));
  await expectStars(page, 3);

  await openSolo(page, "words");
  await expect(page.locator("#subtitle")).toHaveText("Daily · 5 December 2026");
  await expect(page.locator("#moves")).toHaveText("8");
  await expect(figure(page, "Best streak")).toHaveText("3");
});

test("streaks and bests move to a new phone, and a wrong file changes nothing", async ({
  newPage,
  server,
}) => {
  const old = await newPage(withFirstFormat(server));
  await old.goto("scores");
  const saving = old.waitForEvent("download");
  await control(old, "Export scores").click();
  const exported = await (await saving).path();

  const phone = await newPage(PHONE);
  await phone.goto("scores");
  await expect(figure(phone, "Solved")).toHaveText("0");
  const choosing = phone.waitForEvent("filechooser");
  await control(phone, "Import scores").tap();
  await (await choosing).setFiles(exported);
  await expect(phone.getByRole("status")).toHaveText(
    "Imported 4 daily results and the bests of 4 levels.",
  );
  await importFile(phone, "a shopping list");
  await expect(phone.getByRole("status")).toContainText("not a file of Hanoi Race scores");

  await phone.reload();
  await expect(figure(phone, "Best streak")).toHaveText("3");
  await expect(phone.locator("#bests")).toHaveText(await old.locator("#bests").textContent());
  await expect(phone.locator("#bests")).toContainText("0:04.2");
});

test("an import says what it changed, and brings no hint from a half-played board", async ({
  page,
  newPage,
  server,
}) => {
  const WORDS = "words?key=words-easy-e1:demo";
  await openSolo(page, "hanoi?key=hanoi-3");
  await play(page, await shortestRoute(server, page));
  await control(page, "Play again").click();
  await play(page, [[0, 2]]);
  await page.getByRole("link", { name: "Open this position in the solver" }).click();
  await expect(page.locator("#route li")).toHaveCount(6);
  await openSolo(page, WORDS);
  await control(page, "Hint").click();
  await control(page, "Take a hint").click();
  await expect(control(page, "Hint")).toContainText("Free now");
  await page.goto("scores");
  const saving = page.waitForEvent("download");
  await control(page, "Export scores").click();
  const exported = await (await saving).path();

  const other = await newPage();
  await other.goto("scores");
  for (const outcome of ["Imported the bests of 1 level.", "That file has nothing to add"]) {
    await other.locator("#file").setInputFiles(exported);
    await expect(other.getByRole("status")).toContainText(outcome);
  }
  for (const path of ["hanoi?key=hanoi-3", WORDS]) {
    await openSolo(other, path);
    await play(other, await shortestRoute(server, other));
    await expectStars(other, 3);
  }
});
