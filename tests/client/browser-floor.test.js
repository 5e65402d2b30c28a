/** The client uses nothing that the oldest browsers lack, other than what it can do without. */

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { parse } from "acorn";
import { FLOOR, lacking } from "./support/floor.js";
import { markupFeatures } from "./support/markup-features.js";
import { scriptFeatures } from "./support/script-features.js";
import { PAGES, SOURCES } from "./support/sources.js";
import { styleFeatures } from "./support/style-features.js";

const PUBLIC = fileURLToPath(new URL("../../client-web/public/", import.meta.url));

/** Features, with their parts, that may be used anywhere, and what a browser without them does. */
const HARMLESS = {
  "api.HTMLElement.focus.options_preventScroll_parameter": "Android scrolls to what has the focus",
  "css.properties.-webkit-tap-highlight-color": "has no highlight to turn off",
  "css.properties.-webkit-touch-callout": "has no callout to turn off",
  "css.properties.content-visibility": "also paints the boards that are out of sight",
  "css.properties.cursor": "iOS keeps its own pointer",
  "css.properties.forced-color-adjust": "Safari forces no colours",
  "css.properties.resize": "a text box keeps its size",
  "css.properties.scrollbar-width": "draws its usual scroll bar",
  "css.properties.text-size-adjust": "does not inflate text",
  "css.properties.text-wrap": "breaks lines as usual",
  "html.elements.link.rel.icon": "iOS takes the touch icon",
  "html.elements.link.rel.manifest": "does not offer to install the site",
  "html.elements.link.rel.modulepreload": "Safari 16 fetches a module when it is imported",
  "html.elements.meta.name.theme-color": "keeps its toolbar's colour",
  "html.elements.meta.name.viewport": "a desktop has no need of it",
  "html.global_attributes.autocapitalize": "a desktop has no need of it",
};

/** Features that only these files may use, since each has a way to do without. */
const GUARDED = {
  "api.Navigator.share": ["sharing/share.js"], // Copies instead.
  "api.Navigator.wakeLock": ["lib/wake-lock.js"], // The screen may dim.
  "api.WakeLock": ["lib/wake-lock.js"],
  "api.WakeLockSentinel": ["lib/wake-lock.js"],
  "css.at-rules.property": ["room/match.css"], // Points jump to their total.
  "css.properties.align-content.safe": ["room/results.css", "room/watch.css"], // Not centred.
  "css.properties.grid-template-columns.subgrid": ["room/results.css"], // Rows are flex boxes.
  "javascript.builtins.Intl.Segmenter": ["lib/name-tag.js"], // A long name is cut at its end.
  "javascript.builtins.Intl.Segments": ["lib/name-tag.js"],
};

const aboveFloor = (uses) => uses.filter((use) => lacking(use.feature, use.prefixes).length > 0);
const isPartOf = (feature, whole) => `${feature}.`.startsWith(`${whole}.`);
const named = (suffix) => Object.keys(SOURCES).filter((file) => file.endsWith(suffix));
const within = (file, uses) => uses.map((use) => ({ ...use, file }));

const USES = aboveFloor([
  ...named(".css").flatMap((file) => within(file, styleFeatures(SOURCES[file]))),
  ...Object.entries(PAGES).flatMap(([file, text]) => within(file, markupFeatures(text))),
  ...scriptFeatures(PUBLIC, named(".js")),
]);

const EXCEPTIONS = [...Object.keys(HARMLESS), ...Object.keys(GUARDED)];
const excuses = (exception, { feature, file }) =>
  isPartOf(feature, exception) && (GUARDED[exception]?.includes(file) ?? true);

test("styles, scripts and pages keep to the floor", () => {
  const faults = USES.filter((use) => !EXCEPTIONS.some((exception) => excuses(exception, use))).map(
    ({ file, line, feature, prefixes }) =>
      `${file}:${line} uses ${feature}, which is not in ${lacking(feature, prefixes).join(", ")}`,
  );
  assert.deepEqual(faults, []);
});

test("every exception is still needed", () => {
  const idle = EXCEPTIONS.filter((exception) => !USES.some((use) => excuses(exception, use)));
  assert.deepEqual(idle, []);
});

/** Each line of a sample is held against the end of the name of what is too new in it, or null. */
function assertFinds(samples, featuresOf) {
  const uses = aboveFloor(featuresOf(samples.map(([text]) => text).join("\n")));
  for (const [index, [text, wanted]] of samples.entries()) {
    const found = uses.filter(({ line }) => line === index + 1).map(({ feature }) => feature);
    const isRight = wanted ? found.some((name) => name.endsWith(wanted)) : found.length === 0;
    assert.ok(isRight, `in ${text} it found [${found}]`);
  }
}

test("the check finds styles that are too new", () => {
  const samples = [
    ["a { color: light-dark(red, blue) }", "light-dark"],
    ["a { --ink: light-dark(red, blue) }", "light-dark"],
    ["a { & b { color: red } }", "nesting"],
    ["a { b { color: red } }", "nesting"],
    ["a { @media (width < 9px) { color: red } }", "nesting"],
    ["a { color: rgb(from red r g b) }", "relative_syntax"],
    ["a { width: round(1px, 2px) }", "round"],
    ["a { width: 1cap }", "cap"],
    ["a { field-sizing: content }", "field-sizing"],
    ["a { text-wrap: pretty }", "pretty"],
    ["a { grid-template-rows: subgrid }", "subgrid"],
    ['a { content: "x" / "" }', "alt_text"],
    ["a { user-select: none }", "user-select"],
    ["a { mask: none }", "mask"],
    ["a:popover-open { color: red }", "popover-open"],
    ["@starting-style { a { color: red } }", "starting-style"],
    ["@media (scripting: none) { a { color: red } }", "scripting"],
    ["@container style(--a: 1) { a { color: red } }", "style_queries_for_custom_properties"],
    ["a { -webkit-user-select: none; user-select: none }", null],
    ["@media (width < 9px) { a:has(b) { height: min(1lh, 1dvh, 1cqw) } }", null],
  ];
  assertFinds(samples, styleFeatures);
});

test("the check finds markup that is too new", () => {
  const samples = [
    ["<search>", "search"],
    ['<p title="a > b" popover>', "popover"],
    ['<dialog closedby="any">', "closedby"],
    ['<p hidden="until-found">', "until-found"],
    ['<input type="week">', "type_week"],
    ['<dialog inert title="popover">', null],
  ];
  assertFinds(samples, markupFeatures);
});

test("the check finds scripts that are too new", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "floor-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const samples = [
    ['import data from "./data.json" with { type: "json" };', "import_attributes"],
    ["{ using file = null; }", "using"],
    ["/[a]/v;", "unicodeSets"],
    ['new RegExp("[a]", "v");', "unicodeSets"],
    ["/(?i:a)/;", "modifier"],
    ["/(?<a>x)|(?<a>y)/;", "duplicate_named_capturing_groups"],
    ["Object.groupBy([], String);", "Object.groupBy"],
    ["Promise.withResolvers();", "withResolvers"],
    ["const { fromAsync } = Array;", "fromAsync"],
    ["new Set().union(new Set());", "Set.union"],
    ["new Map().keys().map(String);", "Iterator.map"],
    ['URL.canParse("");', "canParse_static"],
    ["AbortSignal.any([]);", "any_static"],
    ["requestIdleCallback(() => {});", "requestIdleCallback"],
    ["window.requestIdleCallback(() => {});", "requestIdleCallback"],
    ["new Highlight();", "Highlight"],
    ['document.querySelector("dialog")?.showPopover();', "showPopover"],
    ["document.body.checkVisibility();", "checkVisibility"],
    ["document.body.focus({ focusVisible: true });", "focusVisible_parameter"],
    ['document.body.addEventListener("scrollend", () => {});', "scrollend_event"],
    ['document.body.setAttribute("popover", "auto");', "popover"],
    ['document.body.matches(":popover-open");', "popover-open"],
    ['el("dialog", { ...{ closedby: "any" } });', "closedby"],
    ['el("p", { onscrollend() {} });', "scrollend_event"],
    ["[1].map(String).toSorted().at(-1); /(?<=a)b/u; ({ union() {} }).union();", null],
    ['{ const navigation = 1; navigation; document.body.setAttribute("name", "a"); }', null],
  ];
  assertFinds(samples, (text) => {
    writeFileSync(join(folder, "sample.js"), text);
    return scriptFeatures(folder, ["sample.js"]);
  });
});

// Safari hands out such a module before it has run to its end, if it is imported twice at once.
test("only a page's own script has a top-level await", () => {
  const waits = (text) => /^(await|(const|let|export const) [^=]+= await) /m.test(text);
  assert.ok(waits(SOURCES["solo/words-page.js"]));
  const modules = Object.keys(SOURCES).filter((path) => !path.endsWith("-page.js"));
  assert.deepEqual(
    modules.filter((path) => waits(SOURCES[path])),
    [],
  );
});

test("the start script is ES5, and names the floor to a browser below it", () => {
  const script = SOURCES["lib/start.js"];
  parse(script, { ecmaVersion: 5 });
  const { safari, chrome, firefox } = FLOOR;
  assert.ok(script.includes(`needs Safari ${safari}, Chrome ${chrome}, Firefox ${firefox},`));
});
