import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { EDITION, wordLists } from "../../client-web/public/hanoi-words.js";

const PORT = "client-web/public/hanoi-words.js";
const file = (path) => new URL(`../../${path}`, import.meta.url);
const read = (path) => readFileSync(file(path), "utf8");

/** An edition's lists as the engine has them, smallest first. */
function engineLists(edition) {
  const paths = ["common", "familiar", "accepted"].map((name) => [
    name,
    `shared/data/e${edition}/${name}.txt`,
  ]);
  const found = paths.filter(([, path]) => existsSync(file(path)));
  return Object.fromEntries(found.map(([name, path]) => [name, read(path).trim().split("\n")]));
}

const EDITIONS = Array.from({ length: EDITION }, (_, index) => engineLists(index + 1));

function groupBy(items, keyOf) {
  const groups = new Map(items.map((item) => [keyOf(item), []]));
  for (const item of items) groups.get(keyOf(item)).push(item);
  return groups;
}

/** The port's `PACKED`. Every room's page loads it, and packed it is a third smaller on the wire. */
function packed() {
  const words = [...new Set(EDITIONS.flatMap((lists) => lists.accepted))].sort();
  const smallest = (lists, word) => Object.keys(lists).find((name) => lists[name].includes(word));
  const rows = groupBy(words, (word) =>
    EDITIONS.map((lists) => `    "${smallest(lists, word) ?? ""}",\n`).join(""),
  );
  const row = ([lists, some]) => {
    const runs = [...groupBy(some, (word) => word.slice(0, 2))].map(
      ([start, same]) => start + same.map((word) => word.slice(2).toLowerCase()).join(""),
    );
    const lines = runs.join(" ").replace(/(.{1,100})( |$)/g, "$1\n");
    return `  [\n    \`\n${lines}\`,\n${lists}  ],\n`;
  };
  return `const PACKED = [\n${[...rows].map(row).join("")}];\n`;
}

if (process.env.UPDATE_GENERATED) {
  writeFileSync(file(PORT), read(PORT).replace(/const PACKED = .*/s, packed()));
}

test("the port's word lists are Rust's; UPDATE_GENERATED=1 writes them again", () => {
  for (const [index, lists] of EDITIONS.entries()) assert.deepEqual(wordLists(index + 1), lists);
  assert.deepEqual(engineLists(EDITION + 1), {});
  for (const edition of [0, EDITION + 1]) assert.throws(() => wordLists(edition), /no word list/);
});

test("a caller that changes its lists changes nobody else's", () => {
  wordLists().common.length = 0;
  assert.deepEqual(wordLists(), EDITIONS.at(-1));
});

test("the port carries SCOWL's notice", () => {
  assert.equal(read("client-web/public/scowl-copyright.txt"), read("shared/data/SCOWL-COPYRIGHT"));
});
