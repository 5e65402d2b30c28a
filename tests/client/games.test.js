import assert from "node:assert/strict";
import { test } from "node:test";
import { GAMES, isLevel, parsePuzzle } from "../../client-web/public/games/games.js";
import { folderOf, SOURCES } from "./support/sources.js";

const ID = `(?:${Object.keys(GAMES).join("|")})`;
const PREFIX = `(?:${ID}|daily)`;
const QUOTE = "[\"'`]";
const EQUALS = "\\s*[!=]==?\\s*";

/** Ways to ask which game it is, or to pick a key apart. */
const QUESTIONS = [
  `\\bgame(?:\\.id)?${EQUALS}|${EQUALS}[\\w.?]*\\bgame\\b(?!\\.)|switch \\(.*\\bgame(?:\\.id)?\\)`,
  `(?:${EQUALS}|case )(?:${QUOTE}${ID}\\b|GAMES\\b|${ID.toUpperCase()}\\b)|${QUOTE}${ID}${QUOTE}${EQUALS}`,
  `\\[[\\w.?]*\\bgame\\]`,
  `\\bis(?:Words|Hanoi|Tower)\\b`,
  `${QUOTE}(?:tubes|pegs|edition)${QUOTE} in\\b`,
  `\\.(?:startsWith|endsWith|includes|indexOf|split)\\(${QUOTE}(?:${PREFIX}|:|-scrambled)`,
  `\\.(?:replace|slice)\\(${QUOTE}${PREFIX}`,
  `/[\\^(?:]*${PREFIX}[-|].*/[a-z]*(?:\\.exec|\\.test|[;,)])`,
].map((source) => new RegExp(source));

/** Ways to use one game's own parts. */
const ONE_GAME = [/\.(?:tubes|pegs)\b/, new RegExp(`[/-]${ID}\\.js"|\\bGAMES\\.${ID}`)];

/** These hold pages about one game, which may use that game's parts but need not ask for it. */
const ONE_GAME_FOLDERS = ["solo", "home", "guides"];

function branchesIn(path, text) {
  const folder = folderOf(path);
  if (folder === "" || folder === "games" || !path.endsWith(".js")) return [];
  const patterns = ONE_GAME_FOLDERS.includes(folder) ? QUESTIONS : [...QUESTIONS, ...ONE_GAME];
  const lines = text.split("\n").filter((line) => patterns.some((pattern) => pattern.test(line)));
  return lines.map((line) => `${path}: ${line.trim()}`);
}

test("only the engine and the descriptors ask which game it is", () => {
  assert.ok("board/board.js" in SOURCES);
  assert.deepEqual(
    Object.entries(SOURCES).flatMap((file) => branchesIn(...file)),
    [],
  );
});

test("each way of asking is caught", () => {
  for (const line of [
    'if (board.game === "words") return;',
    "if (board.game !== other) return;",
    "switch (board.game) {",
    'case "hanoi":',
    "if (gameOf(board) === WORDS) return;",
    'if (gameOf(board).id === "words") return;',
    "const noun = NOUNS[board.game];",
    "const isWords = true;",
    'if ("tubes" in board) return;',
    "if (board.pegs) return;",
    'key.startsWith("words");',
    "puzzle.startsWith('daily');",
    'puzzle.includes(":");',
    "/^hanoi-(\\d)/.exec(key);",
    "const LEVEL = /^(hanoi|words)-[a-z]+$/;",
    'import { tubeWords } from "../hanoi-words.js";',
    'import { HANOI } from "../games/hanoi.js";',
  ]) {
    assert.equal(branchesIn("room/a.js", line).length, 1, line);
  }
});

test("a key or a choice gives its game, level, seed and date", () => {
  for (const [text, ...expected] of [
    ["hanoi-5", "hanoi", "hanoi-5", null, undefined],
    ["hanoi-5-scrambled", "hanoi", "hanoi-5-scrambled", null, undefined],
    ["hanoi-5:words-easy", "hanoi", "hanoi-5-scrambled", "words-easy", undefined],
    ["words-hard", "words", "words-hard", null, undefined],
    ["words-hard-e1:daily", "words", "words-hard", "daily", undefined],
    ["words-hard-e99:later", "words", "words-hard", "later", undefined],
    ["daily", "words", "words-medium", null, { date: null }],
    ["daily-2026-12-25", "words", "words-medium", null, { date: "2026-12-25" }],
  ]) {
    const { game, level, seed, daily } = parsePuzzle(text);
    assert.deepEqual([game.id, level, seed, daily], expected, text);
  }
  assert.equal(parsePuzzle("unheard-of").name, "unheard-of");
});

test("each game reads its own menu, and its scores can be stored", () => {
  for (const game of Object.values(GAMES)) {
    const choices = game.menu.levels.flatMap(({ choice, plain }) => [choice, plain ?? choice]);
    assert.ok(choices.includes(game.menu.usual));
    for (const choice of choices) {
      assert.equal(parsePuzzle(choice).game, game, choice);
      assert.notEqual(parsePuzzle(choice).name, choice);
    }
    for (const [level] of game.scoreTables.flatMap(({ levels }) => levels)) {
      assert.ok(isLevel(level), level);
    }
  }
  assert.deepEqual(["hanoi-9", "daily", "constructor-1"].map(isLevel), [true, false, false]);
});
