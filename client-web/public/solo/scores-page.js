/** Every best, and their export and import. */

/** @import { Best } from "../records/scores.js" */

import { GAMES } from "../games/games.js";
import { messageOf } from "../lib/api.js";
import { byId, el, fill } from "../lib/dom.js";
import { formatTime, plural } from "../lib/format.js";
import { erasureWarning } from "../lib/storage.js";
import { stars } from "../lib/widgets.js";
import { scores } from "../records/records.js";
import { deviceDate } from "../records/streaks.js";
import { keysInPlay } from "./saved-rounds.js";
import { countChanges, exportScores, mergeScores, readScores } from "./score-file.js";
import { statsPanel } from "./stats-panel.js";
import { watchStorage } from "./storage-notice.js";

/** A century of dailies is well under this. */
const LARGEST_FILE = 20_000_000;

const chooser = byId("file", HTMLInputElement);
const outcome = byId("outcome");

watchStorage();
warnOfErasure();
draw();
scores.watch(draw);
byId("export").addEventListener("click", download);
byId("import").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", upload);

function warnOfErasure() {
  const warning = erasureWarning("your scores");
  if (!warning) return;
  const note = el("p", { class: "notice" }, `${warning} Export them to keep a copy.`);
  byId("export").parentElement?.before(note);
}

function draw() {
  const bests = scores.read().levels;
  const tables = Object.values(GAMES)
    .flatMap((game) => game.scoreTables)
    .map(({ title, levels }) =>
      table(
        title,
        levels.map(([level, label]) => row(label, bests[level])),
      ),
    );
  fill(byId("stats"), statsPanel(deviceDate()));
  fill(byId("bests"), tables);
}

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function table(title, rows) {
  const names = ["Level", "Stars", "Moves", "Time", "Wins"];
  const head = el(
    "tr",
    {},
    names.map((name) => el("th", { scope: "col" }, name)),
  );
  const props = { class: "table bests num", "aria-label": title };
  const body = el("table", props, el("thead", {}, head), el("tbody", {}, rows));
  return el("section", { class: "card stack" }, el("h2", {}, title), body);
}

/**
 * @param {string} name
 * @param {Best | undefined} best
 */
function row(name, best) {
  const time = best?.ms == null ? "–" : formatTime(best.ms);
  const cells = [stars(best?.stars ?? 0), best?.moves ?? "–", time, best?.wins ?? 0];
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, name),
    cells.map((cell) => el("td", {}, cell)),
  );
}

function download() {
  const file = new Blob([exportScores(scores.read(), keysInPlay())], { type: "application/json" });
  const name = `hanoi-race-scores-${deviceDate()}.json`;
  el("a", { href: URL.createObjectURL(file), download: name }).click();
  report("good", `Saved as ${name}. Import it on your other device.`);
}

async function upload() {
  const file = chooser.files?.[0];
  if (!file) return;
  try {
    if (file.size > LARGEST_FILE) throw new Error("That file is too large to be one of scores.");
    const { scores: theirs, damaged } = readScores(await file.text());
    const before = scores.read();
    scores.write(mergeScores(before, theirs, keysInPlay()));
    draw();
    const imported = describeImport(countChanges(before, scores.read()));
    const skipped = damaged > 0 ? ` Skipped ${plural(damaged, "damaged record")}.` : "";
    if (scores.isSaved()) report("good", imported + skipped);
    else report("bad", "The file was read, but this browser would not store it. Keep the file.");
  } catch (error) {
    report("bad", `${messageOf(error)} Your scores are unchanged.`);
  }
  chooser.value = "";
}

/** @param {{dailies: number, levels: number}} changed */
function describeImport({ dailies, levels }) {
  const parts = [
    dailies > 0 && plural(dailies, "daily result"),
    levels > 0 && `the bests of ${plural(levels, "level")}`,
  ].filter(Boolean);
  if (parts.length === 0) return "That file has nothing to add to your scores.";
  return `Imported ${parts.join(" and ")}.`;
}

/**
 * @param {"good" | "bad"} tone
 * @param {string} text
 */
function report(tone, text) {
  fill(outcome, el("p", { class: `notice ${tone}` }, text));
}
