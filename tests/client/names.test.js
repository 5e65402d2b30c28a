import assert from "node:assert/strict";
import { test } from "node:test";
import { folderOf, PAGES, SOURCES } from "./support/sources.js";

/** What Par and Best possible have been called before, and the star line's old label. */
const OLD_NAMES = [
  /\bsetter/i,
  /\bShortest\b/,
  /\b(?:the|a|its|true) shortest\b/i,
  /\bshortest (?:route|finish|path|way|solution|is|\$\{|\d)/i,
  /\bfewest (?:moves )?possible\b/i,
  /\boptim(?:al|um)\b/i,
  /["'`>]At most["'`<]/,
];

/** Comments are for programmers, who know `shortest` from the wire. */
function withoutComments(text) {
  return text.replace(/\/\*[\s\S]*?\*\/|<!--[\s\S]*?-->|(?<=^|\s)\/\/.*/gm, "");
}

function oldNamesIn(path, text) {
  const lines = withoutComments(text).split("\n");
  const found = lines.filter((line) => OLD_NAMES.some((name) => name.test(line)));
  return found.map((line) => `${path}: ${line.trim()}`);
}

test("Par and Best possible go by no other name", () => {
  const files = Object.entries({ ...SOURCES, ...PAGES });
  assert.ok(files.some(([path]) => folderOf(path) === "room") && "guide.html" in PAGES);
  assert.deepEqual(
    files.flatMap((file) => oldNamesIn(...file)),
    [],
  );
});

test("each old name is caught, but not in a comment or as a field", () => {
  for (const line of [
    `parName: "Setter's par",`,
    'name: "The setter’s route",',
    '<th scope="col">Shortest route</th>',
    'figure("Shortest", shortest)',
    'return "the fewest possible";',
    "<td>The fewest moves possible</td>",
    "<p>3 more than the shortest</p>",
    '"2nd of 5 · shortest 9"',
    'won ? "Stars" : "At most"',
  ]) {
    assert.equal(oldNamesIn("a.js", line).length, 1, line);
  }
  const allowed = "/** The shortest route. */ const { shortest } = race; // the shortest finish";
  assert.deepEqual(oldNamesIn("a.js", allowed), []);
});
