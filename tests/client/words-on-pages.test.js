/** What pages say of words: full tubes that are none, dead ends, crude words and look-ups. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { describeBoard, describeStack, facesOf } from "../../client-web/public/board/describe.js";
import { CRUDE, masked } from "../../client-web/public/games/crude-words.js";
import { HANOI } from "../../client-web/public/games/hanoi.js";
import { WORDS } from "../../client-web/public/games/words.js";
import { lookUp } from "../../client-web/public/guides/word-look-up.js";
import { plainText } from "../../client-web/public/lib/format.js";

const boardOf = (typed, edition = 2) => ({ game: "words", tubes: typed.split(","), edition });
const remark = (typed, tube, edition) => WORDS.remarkOn(boardOf(typed, edition), tube);
const DEAD_END = /Try breaking up a word/;

function listed(name) {
  const text = readFileSync(new URL(`../../shared/data/e2/${name}.txt`, import.meta.url), "utf8");
  return text.split("\n").filter((line) => line && !line.startsWith("#"));
}

test("the masked words are the engine's offensive and crude ones", () => {
  const short = listed("offensive-short").filter((entry) => !"PASS".endsWith(entry));
  assert.deepEqual(CRUDE, [...listed("offensive"), ...listed("crude"), ...short].sort());
});

test("a crude word keeps only its first letter, and other text is left alone", () => {
  assert.deepEqual(["CRAP", "WTF", "COZY", "CRA", ""].map(masked), [
    "C•••",
    "W••",
    "COZY",
    "CRA",
    "",
  ]);
});

test("a full tube that is no word is told, without its letters", () => {
  assert.equal(remark("ZOCY,JO,BS,FI,TS", 0), "Tube 1 is not a word on our list.");
  assert.equal(remark("JO,FUCK,BS,FI,TS", 1), "Tube 2 is not a word on our list.");
  assert.equal(
    describeStack(boardOf("ZOCY,JO,BS,FI,TS"), 0),
    "Tube 1: Z, O, C, Y, not a word on our list",
  );
});

test("a word, a tube with room and a full peg get no remark", () => {
  assert.equal(remark("COZY,JO,BS,FI,TS", 0), "");
  assert.equal(remark("ZOCY,JOB,S,FI,TS", 1), "");
  assert.equal(remark("COZY,JOBS,FITS,,", 2), "");
  assert.equal(HANOI.remarkOn(HANOI.boardOf(["", "1234", ""]), 1), "");
});

test("a board's own edition says what is a word", () => {
  assert.match(remark("WIFI,JO,BS,FI,TS", 0, 1), /not a word/);
  assert.equal(remark("WIFI,JO,BS,FI,TS", 0, 2), "");
  assert.match(remark("COZY,JOBS,IIWF,,", 2, 1), DEAD_END);
  assert.doesNotMatch(remark("COZY,JOBS,IIWF,,", 2, 2), DEAD_END);
});

test("a dead end is told once the third tube is full, whichever that is, and never before", () => {
  assert.equal(remark("COZY,JOBS,FTS,X,", 1), "");
  assert.equal(remark("COZY,XFTS,JBS,O,", 1), "Tube 2 is not a word on our list.");
  for (const tube of [1, 2]) assert.match(remark("COZY,JOBS,XFTS,,", tube), DEAD_END);
  assert.match(remark("COZY,XFTS,OJBS,,", 2), DEAD_END, "eight letters that make only one word");
});

test("letters that only need another order are no dead end", () => {
  for (const typed of ["COZY,JOBS,TSFI,,", "COZY,JFTS,OIBS,,", "ZCOY,JFTS,OIBS,,"]) {
    assert.equal(remark(typed, 2), "Tube 3 is not a word on our list.", typed);
  }
});

test("only a board's own player sees the tiles of a crude word, and nobody is told it", () => {
  const board = boardOf("CRAP,JOBS,FITS,,");
  assert.equal(facesOf(board, "own")[0].join(""), "CRAP");
  assert.equal(describeStack(board, 0), "Tube 1: C, R, A, P, spelling C•••");
  assert.match(describeBoard(board, "onlooker"), /^Tube 1: C, •, •, •, spelling C•••\. .*JOBS/);
  assert.equal(plainText(WORDS.describeWin(board)), "C•••, JOBS, FITS");
});

test("an offensive string is masked for onlookers even where it is no word", () => {
  assert.equal(describeStack(boardOf("FUCK,JOBS,FITS,,"), 0, "onlooker"), "Tube 1: F, •, •, •");
});

test("a look-up forgives case, spaces, hyphens and accents", () => {
  for (const typed of ["café", " C a f e ", "cafe\u0301", "ca-fe"]) {
    assert.match(plainText(lookUp(typed).verdict), /^CAFE is accepted/, typed);
  }
  assert.deepEqual(lookUp(" jaz"), { verdict: "1 word begins that way.", matches: ["JAZZ"] });
  assert.deepEqual(lookUp("  "), { verdict: "", matches: [] });
});

test("a look-up says where the editions differ, and repeats nothing crude", () => {
  const older = "edition 1 boards, such as the dailies before 4 January 2027";
  for (const [typed, verdict] of [
    ["wifi", `WIFI is accepted, but not on ${older}.`],
    ["shit", `S••• is not on the list, but it still counts on ${older}.`],
    ["crap", "C••• is accepted."],
    ["qxzv", "QXZV is not on the list."],
    ["dash", "DASH is accepted, and boards can be made from it."],
    ["towers", "Every word on the list has four letters."],
  ]) {
    assert.equal(plainText(lookUp(typed).verdict), verdict);
  }
});
