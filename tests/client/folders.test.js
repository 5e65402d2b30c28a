import assert from "node:assert/strict";
import { posix } from "node:path";
import { test } from "node:test";
import { folderOf, PAGES, SOURCES } from "./support/sources.js";

/** Each may use those before it. Any other folder is a page's, and only that page may use it. */
const SHARED = [
  "",
  "img",
  "css",
  "lib",
  "room-client",
  "hanoi-client.js",
  "games",
  "records",
  "board",
  "room-entry",
  "league-entry",
  "playback",
  "analysis",
  "sharing",
];

/** Any quoted path, so that type imports, dynamic imports, workers and `url()` all count. */
const PATH = /["'`(]([\w./-]+\.(?:js|css|svg|png))[?"'`)]/g;

function filesNamedBy(path, text) {
  const named = [...text.matchAll(PATH)].map(([, target]) => {
    // In a script or a page, an address without a leading dot starts from the page's <base>.
    const fromFile = target.startsWith(".") || (path.endsWith(".css") && !target.startsWith("/"));
    return posix.join(fromFile ? posix.dirname(path) : ".", target);
  });
  return named.filter((target) => !/(^|\/)types\//.test(target));
}

/** The public client lies beside the engine, but is built on a folder. */
function layerOf(path) {
  return SHARED.includes(path) ? path : folderOf(path);
}

function mayUse(folder, other) {
  const rank = (name) => (SHARED.includes(name) ? SHARED.indexOf(name) : SHARED.length);
  return other === folder || rank(other) < rank(folder);
}

function forbiddenUses(sources) {
  return Object.entries(sources).flatMap(([path, text]) =>
    filesNamedBy(path, text)
      .filter((target) => !mayUse(layerOf(path), layerOf(target)))
      .map((target) => `${path} uses ${target}`),
  );
}

function mixedPages(pages) {
  return Object.keys(pages).filter((name) => {
    const folders = filesNamedBy(name, pages[name]).map(folderOf);
    const own = new Set(folders.filter((folder) => !SHARED.includes(folder)));
    // A part, such as _head.html, is in every page.
    return own.size > (name.startsWith("_") ? 0 : 1);
  });
}

function circles(sources) {
  const found = [];
  const done = new Set();
  function visit(path, trail) {
    if (trail.includes(path)) found.push([...trail.slice(trail.indexOf(path)), path].join(" → "));
    else if (!done.has(path)) {
      for (const next of filesNamedBy(path, sources[path] ?? "")) visit(next, [...trail, path]);
      done.add(path);
    }
  }
  for (const path of Object.keys(sources)) visit(path, []);
  return found;
}

test("a folder uses only the shared folders below it", () => {
  assert.deepEqual(forbiddenUses(SOURCES), []);
});

test("a page loads from one page's folder at most", () => {
  assert.deepEqual(mixedPages(PAGES), []);
});

test("no files import each other in a circle, even for types", () => {
  assert.deepEqual(circles(SOURCES), []);
});

test("every script and style that is named exists", () => {
  const named = Object.entries({ ...SOURCES, ...PAGES }).flatMap((file) => filesNamedBy(...file));
  assert.ok(named.includes("room/record-finishes.js") && named.includes("css/base.css"));
  assert.deepEqual(
    named.filter((path) => /\.(js|css)$/.test(path) && !(path in SOURCES)),
    [],
  );
});

test("each way of breaking these rules is caught", () => {
  for (const [path, text] of [
    ["home/a.js", 'import { b } from "../solo/b.js";'],
    ["room/views/a.js", 'export { b } from "../../solo/b.js";'],
    ["home/a.js", '/** @import { B } from "../solo/b.js" */'],
    ["home/a.js", 'await import("../solo/b.js");'],
    ["home/a.js", 'new Worker("solo/b.js");'],
    ["home/a.css", '@import "../solo/b.css";'],
    ["home/a.css", "a { background: url(/solo/b.svg); }"],
    ["board/a.js", 'import "../solo/b.js";'],
    ["lib/a.js", 'import "../board/b.js";'],
    ["hanoi-client.js", 'import "./board/b.js";'],
    ["hanoi-engine.js", 'import "./hanoi-client.js";'],
  ]) {
    assert.equal(forbiddenUses({ [path]: text }).length, 1, text);
  }
  assert.deepEqual(mixedPages({ "a.html": '"home/a.css" "solo/b.js"' }), ["a.html"]);
  assert.deepEqual(circles({ "lib/a.js": '"./b.js"', "lib/b.js": '"./a.js"' }), [
    "lib/a.js → lib/b.js → lib/a.js",
  ]);
});
