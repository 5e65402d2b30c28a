import assert from "node:assert/strict";
import { test } from "node:test";
import { puzzleName } from "../../client-web/public/games/games.js";
import { formatTime, ordinal } from "../../client-web/public/lib/format.js";
import { roomPath } from "../../client-web/public/room-entry/room-path.js";
import { chooseLink } from "../../client-web/public/sharing/site-link.js";

test("times are cut like a stopwatch's", () => {
  const shown = [[0], [59_999], [62_345, 2], [3_600_000, 0], [-5]].map((args) =>
    formatTime(...args),
  );
  assert.deepEqual(shown, ["0:00.0", "0:59.9", "1:02.34", "1:00:00", "0:00.0"]);
});

test("ranks read as English", () => {
  const ranks = [1, 2, 3, 4, 11, 12, 13, 21, 62].map(ordinal);
  assert.equal(ranks.join(" "), "1st 2nd 3rd 4th 11th 12th 13th 21st 62nd");
});

test("a puzzle's name never holds its seed", () => {
  assert.equal(puzzleName("hanoi-5"), "Classic tower, 5 disks");
  assert.equal(puzzleName("hanoi-5:secret"), "Scrambled tower, 5 disks");
  assert.equal(puzzleName("words-hard-e1:secret"), "Hard words");
  assert.equal(puzzleName("daily-2026-12-25"), "Daily words, 25 December 2026");
});

test("a code or a link leads to its page, however it is typed", () => {
  for (const text of [
    "K7M-2QX-9PD",
    " k7m 2qx 9pd ",
    "k7m–2qx—9pd",
    "Ｋ７Ｍ２ＱＸ９ＰＤ",
    "Join me: https://example.org/hanoi/r/K7M-2QX-9PD?from=chat.",
  ]) {
    assert.equal(roomPath(text), "r/K7M-2QX-9PD", text);
  }
  assert.equal(roomPath("b4xw9t2mnc"), "w/B4XW9-T2MNC");
  for (const text of ["", "K7M", "../../api", "javascript:alert(1)", "https://example.org/"]) {
    assert.equal(roomPath(text), null, text);
  }
});

test("a link is one that a friend can open, or says which flag would make it so", () => {
  const local = "http://localhost:8080/";
  const lan = { public_url: null, network_url: "http://192.168.1.5:8080/" };
  const link = (opened, site) => chooseLink("r/X", opened, site);
  assert.deepEqual(link(local, lan), { url: "http://192.168.1.5:8080/r/X", warning: "" });
  assert.equal(link("https://example.org/hanoi/", lan).url, "https://example.org/hanoi/r/X");
  assert.equal(
    link(local, { ...lan, public_url: "https://a.example/" }).url,
    "https://a.example/r/X",
  );
  assert.match(link("http://[::1]:8080/", null).warning, /--listen.*--public-url/);
});
