/** The page for the tower alone. */

/** @import { Best } from "../records/scores.js" */

import { reviewByEngine } from "../analysis/move-quality.js";
import { typedBoard } from "../board/describe.js";
import { levelOf, parsePuzzle, puzzleName } from "../games/games.js";
import { DISKS, HANOI, parseTowerKey, towerLevel } from "../games/hanoi.js";
import { capacity } from "../hanoi-engine.js";
import { byId, el, fill, setText } from "../lib/dom.js";
import { formatTime, verbatim } from "../lib/format.js";
import { button, stars } from "../lib/widgets.js";
import { forgetHint, recordLevel, scores } from "../records/records.js";
import { finishCard } from "../sharing/share-card.js";
import { PlayArea } from "./play-area.js";
import { ResultCard } from "./result-card.js";
import { Round } from "./round.js";
import { halfPlayedRound, latestRound, savedRound } from "./saved-rounds.js";
import { starRule } from "./star-rule.js";
import { watchStorage } from "./storage-notice.js";
import { scrambledKey, towerSetup } from "./tower-setup.js";

const result = new ResultCard();
const scramble = button("Scramble", () => openLevel(disks(), !isScrambled()), {
  kind: "small",
  icon: "dice",
});
const levels = DISKS.map(levelOption);
/** Bests that the latest win improved on. @type {string[]} */
let news = [];

watchStorage();
const playArea = new PlayArea(roundOn(firstKey(), isReturning()), {
  goal: HANOI.goal,
  restartLabel: "Restart",
  restart({ setup }) {
    forgetHint(setup.key);
    return new Round(setup);
  },
  onWin(round) {
    const before = bestOf(round);
    recordLevel(round.finish);
    news = improvements(before, bestOf(round));
    result.expectWin();
  },
  onChange: draw,
});
byId("tools").prepend(scramble);
byId("levels").append(...levels.map((level) => level.element));
byId("table").replaceWith(playArea.element);
byId("new-scramble").addEventListener("click", () => {
  playArea.discard(() => open(scrambledKey(disks())));
});
playArea.open();

function firstKey() {
  const asked = new URLSearchParams(location.search).get("key");
  if (asked !== null && parseTowerKey(asked)) return asked;
  if (asked !== null) {
    const [typed, plain, seeded] = [asked, "hanoi-5", "hanoi-5:SEED"].map(verbatim);
    fill(byId("notice"), `There’s no tower called “${typed}”. Try one like ${plain} or ${seeded}.`);
  }
  return latestRound((round) => parseTowerKey(round.key) !== null)?.key ?? "hanoi-3";
}

/** After a reload or Back, a player expects the result that they left. */
function isReturning() {
  const [load] = performance.getEntriesByType("navigation");
  return load instanceof PerformanceNavigationTiming && load.type !== "navigate";
}

/** @param {string} key */
function roundOn(key, keepWin = false) {
  const saved = savedRound(key);
  return new Round(towerSetup(key), saved?.won && !keepWin ? undefined : saved);
}

function disks() {
  return capacity(playArea.round.board);
}

function isScrambled() {
  return parsePuzzle(playArea.round.setup.key).seed !== null;
}

/**
 * @param {number} count
 * @param {boolean} scrambled
 */
function openLevel(count, scrambled) {
  const level = towerLevel(count, scrambled);
  const last = halfPlayedRound(level) ?? latestRound(({ key }) => levelOf(key) === level);
  if (last && !last.won) open(last.key);
  else open(scrambled ? scrambledKey(count) : level);
}

/** @param {string} key */
function open(key) {
  byId("notice").textContent = "";
  playArea.open(roundOn(key));
}

/** @param {number} count */
function levelOption(count) {
  const radio = el("input", {
    type: "radio",
    name: "disks",
    onchange: () => openLevel(count, isScrambled()),
  });
  const face = el("span", { "aria-hidden": true });
  return {
    element: el("label", {}, radio, face),
    /** @param {Record<string, Best>} bests */
    draw(bests) {
      const won = bests[towerLevel(count, isScrambled())]?.stars ?? 0;
      const label = `${count} disks, best ${won} of 3 stars`;
      radio.checked = count === disks();
      if (radio.ariaLabel !== label) fill(face, el("b", {}, count), stars(won));
      radio.ariaLabel = label;
    },
  };
}

/** @param {Round} round */
function draw(round) {
  const { key } = round.setup;
  const bests = scores.read().levels;
  // Only on a change, since Safari limits how often the address may be replaced.
  if (location.search !== `?key=${key}`) history.replaceState(null, "", `hanoi?key=${key}`);
  setText(byId("subtitle"), puzzleName(key));
  scramble.ariaPressed = String(isScrambled());
  byId("new-scramble").hidden = !isScrambled();
  for (const level of levels) level.draw(bests);

  const best = bests[levelOf(key)];
  fill(byId("best-stars"), stars(best?.stars ?? 0));
  setText(byId("best-moves"), best?.moves ?? "–");
  setText(byId("best-time"), best?.ms == null ? "–" : formatTime(best.ms));
  fill(byId("star-rule"), starRule(round.setup));

  const solver = round.won
    ? `solver?board=${typedBoard(round.setup.board)}`
    : `solver?board=${typedBoard(round.board)}&round=${key}`;
  byId("solver-link", HTMLAnchorElement).href = solver;
  byId("solver-cost").hidden = round.won || round.hinted;
  result.show(round, () => describeWin(round));
}

/** @param {Round} round */
function describeWin(round) {
  /** @type {(label: string, action: () => void, kind?: string) => HTMLElement} */
  const step = (label, action, kind) => {
    const act = () => {
      action();
      scrollTo({ top: 0 });
      playArea.focus();
    };
    return button(label, act, { kind });
  };
  const top = disks() === DISKS.at(-1);
  const again = isScrambled()
    ? step("New scramble", () => open(scrambledKey(disks())), top ? "primary" : "")
    : step("Play again", () => playArea.restart(), top ? "primary" : "");
  const up = () => openLevel(disks() + 1, isScrambled());
  const next = [again, !top && step(`Try ${disks() + 1} disks`, up, "primary")];
  const url = new URL(`hanoi?key=${round.setup.key}`, document.baseURI).href;
  const review = reviewByEngine(round.line.positions);
  return { next, news: news.splice(0), details: finishCard(round.finish, { url, review }) };
}

/**
 * @param {Round} round
 * @returns {Best | undefined}
 */
function bestOf(round) {
  return scores.read().levels[levelOf(round.setup.key)];
}

/**
 * @param {Best | undefined} before
 * @param {Best | undefined} after
 */
function improvements(before, after) {
  if (!before || !after) return [];
  return [
    after.stars > before.stars && "Most stars yet",
    after.moves !== before.moves && "Fewest moves yet",
    after.ms !== before.ms && "Fastest yet",
  ].filter((text) => text !== false);
}
