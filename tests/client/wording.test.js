import assert from "node:assert/strict";
import { test } from "node:test";
import { puzzleName } from "../../client-web/public/games/games.js";
import { formatTime, ordinal, plainText } from "../../client-web/public/lib/format.js";
import { chooseLink } from "../../client-web/public/lib/site-link.js";
import { rulesOf } from "../../client-web/public/room/rules-wording.js";
import { headlineOf, planOf, waitingFor, winsOf } from "../../client-web/public/room/wording.js";
import { roomPath } from "../../client-web/public/room-entry/room-path.js";
import { lobby, seat } from "./support/room.js";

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
    "K7M-2QX-9PD.",
    "https://example.org/r/K7M-2QX-9PD.",
    "k7m–2qx—9pd",
    "Ｋ７Ｍ２ＱＸ９ＰＤ",
    "Join me: https://example.org/hanoi/r/K7M-2QX-9PD?from=chat.",
  ]) {
    assert.equal(roomPath(text), "r/K7M-2QX-9PD", text);
  }
  assert.equal(roomPath("(https://example.org/r/K7M-2QX-9PD#seat=0a)."), "r/K7M-2QX-9PD#seat=0a");
  const league = `l/${"0a".repeat(16)}`;
  assert.equal(roomPath(`Join us: https://example.org/${league}.`), league);
  assert.equal(roomPath(`https://example.org/${league}/2027-03-30`), league);
  assert.equal(roomPath(`https://example.org/${league}#seat=0a`), `${league}#seat=0a`);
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

const [AWAY, READY, OUT] = [{ connected: false }, { ready: true }, { out: true }];
const COMPUTER = { ghost: true, connected: false, level: 3 };
const HOST_ONLY = { auto_start: false };

/** What the start bar tells `viewer`, where null is a spectator. */
function told(viewer, seats, { host = 0, ...settings } = {}) {
  const players = seats.map((fields, player) => seat(player, fields));
  return plainText(waitingFor(lobby({ players, host }, settings), players[viewer] ?? null));
}

test("a friend is asked to wait for one who is away, also when standing in as host", () => {
  assert.equal(told(1, [AWAY, {}]), "Waiting for Ada to come back.");
  assert.equal(told(1, [AWAY, {}], { host: 1 }), "Waiting for Ada to come back.");
  assert.match(told(1, [AWAY, {}, COMPUTER]), /^Waiting for Ada to come back. Or go ahead/);
  assert.equal(told(0, [{}, { ...AWAY, ...OUT }]), "Invite a friend, or race alone.");
});

test("the host and the projector see who is away, and everybody does once the start waits", () => {
  assert.equal(told(0, [READY, {}, AWAY]), "1 of 2 ready. It starts when all are. Cy is away.");
  assert.equal(told(1, [READY, {}, AWAY]), "1 of 2 ready. It starts when all are.");
  assert.equal(told(1, [READY, READY, AWAY]), "Waiting for Cy to come back.");
  const pupils = [OUT, {}, ...Array(6).fill(AWAY)];
  const away = "Cy, Player 3, Player 4 and 3 others are away.";
  assert.equal(told(0, pupils, HOST_ONLY), `1 player here. ${away} Start when you like.`);
  assert.equal(told(null, pupils, HOST_ONLY), `Waiting for the host to start. ${away}`);
});

test("a pupil hears only of the host", () => {
  assert.equal(told(1, [OUT, READY, AWAY], HOST_ONLY), "Waiting for the host to start.");
  assert.match(told(1, [AWAY, {}], HOST_ONLY), /^The host is away/);
  assert.match(told(1, [{}, {}], { ...HOST_ONLY, host: null }), /has no host/);
});

test("neither a race alone nor a disqualified finish is a win", () => {
  const ada = { player: 0, name: "Ada", rank: 1, status: "finished" };
  const bo = { player: 1, name: "Bo", rank: 1, status: "resigned" };
  const struck = { ...ada, disqualified: true };
  assert.equal(plainText(headlineOf({ standings: [ada] }, null)), "Ada solved it");
  assert.equal(headlineOf({ standings: [struck] }, 0), "No winner");
  assert.equal(headlineOf({ standings: [bo, { ...struck, rank: 2 }] }, null), "No winner");
  assert.deepEqual([{ wins: 3, alone: 2 }, { wins: 3 }].map(winsOf), [1, 3]);
});

test("the next race is the one that the server names, whatever the settings say", () => {
  assert.equal(planOf(lobby({ next_puzzle: "words-medium" }, { puzzle: "daily" })), "Medium words");
});

test("the rules say when boards are covered, and when names are handed out", () => {
  const rules = (settings) => rulesOf(lobby({}, settings).settings).join(" ");
  assert.doesNotMatch(rules({}), /covered|nickname/);
  assert.match(rules({ covered: true, nicknames: true }), /Boards are covered.*nickname/);
});
