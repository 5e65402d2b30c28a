/** The page for word boards alone. */

/** @import { Setup } from "./round.js" */
/** @import { Dealt } from "./word-boards.js" */

import { parseWordsKey } from "../games/words.js";
import { messageOf } from "../lib/api.js";
import { byId, el, fill, setText } from "../lib/dom.js";
import { capitalise, formatDate } from "../lib/format.js";
import { fetchTheRest } from "../lib/loading.js";
import { button, openDialog } from "../lib/widgets.js";
import { dailyRecord, recordDaily, recordLevel } from "../records/records.js";
import { addDays, deviceDate } from "../records/streaks.js";
import { isBackup, setsBests } from "./backup-boards.js";
import { PlayArea } from "./play-area.js";
import { Round } from "./round.js";
import { isUnfinished, latestRound } from "./saved-rounds.js";
import { starRule } from "./star-rule.js";
import { nextBoardLine, statsPanel } from "./stats-panel.js";
import { watchStorage } from "./storage-notice.js";
import { todayLink } from "./today-link.js";
import { deal, fetchToday } from "./word-boards.js";
import { tierLinks, weekLinks } from "./words-menu.js";

const COUNTDOWN_REDRAW_MS = 20_000;
/** One who opens a board just before midnight may think this long before the first move. */
const GRACE_MS = 7_200_000;

watchStorage();
const query = new URLSearchParams(location.search);
const latest = await fetchToday();
const today = latest?.date ?? deviceDate();
const nextAt = latest?.next_at ?? `${addDays(today, 1)}T00:00:00Z`;
/** Also counted from the opening, since the device's clock may be ahead. */
const staleAt = Math.max(Date.parse(nextAt), Date.now()) + GRACE_MS;

byId("tools").prepend(button("Stats", openStats, { kind: "quiet icon-only", icon: "stats" }));
byId("past-date", HTMLInputElement).max = today;
drawCountdown();
setInterval(drawCountdown, COUNTDOWN_REDRAW_MS);
document.addEventListener("visibilitychange", greetNewDay);
await deal(query, latest).then(play, refuse);

/** @param {unknown} error */
function refuse(error) {
  byId("table").remove();
  setText(byId("subtitle"), "No such board");
  fill(byId("notice"), messageOf(error), " ", todayLink());
  drawMenus(null, null);
}

/** @param {Dealt} dealt */
function play({ setup, backup }) {
  const { key, daily } = setup;
  const tier = setsBests(setup) ? (parseWordsKey(key)?.tier ?? null) : null;
  // A round played before the board was known as a daily is not that daily's.
  const saved = latestRound((round) => round.key === key && round.daily === daily);
  // Whether a daily is late was settled by its first move.
  let isBegun = !!saved && isUnfinished(saved);
  if (saved && isBegun) setup.late = saved.late;
  if (tier) history.replaceState(null, "", `words?key=${key}`);
  // The plain address keeps a half-played daily past midnight, and otherwise has the new one.
  if (daily && query.get("date") === "today") history.replaceState(null, "", "words");
  introduce(setup, tier, backup);

  /** What the side cards were last drawn for; they need not follow every move. */
  let drawnWon = /** @type {boolean | null} */ (null);
  let isFreshWin = false;
  /** @type {typeof import("./words-finish.js") | null} */
  let finishes = null;
  const playArea = new PlayArea(new Round(setup, saved), {
    goal: "Make three four-letter words. Each reads from the top down.",
    restartLabel: "Reset",
    restart,
    onWin({ finish }) {
      if (daily) recordDaily(daily, finish, { raced: false, late: setup.late });
      else if (tier) recordLevel(finish);
      isFreshWin = true;
    },
    onChange(round) {
      if (daily && !isBegun && round.moves > 0) {
        isBegun = true;
        setup.late ||= Date.now() > staleAt;
      }
      drawFinish();
      if (round.won === drawnWon) return;
      drawnWon = round.won;
      drawMenus(daily, tier);
    },
  });
  byId("table").replaceWith(playArea.element);
  byId("main").addEventListener("click", (event) => askBeforeLosing(event, playArea));
  playArea.open();
  fetchTheRest();
  import("./words-finish.js").then(
    (module) => {
      finishes = module;
      drawFinish();
    },
    () => {},
  );

  function drawFinish() {
    if (!finishes) return;
    finishes.drawFinish(playArea, { tier, today, isFreshWin });
    isFreshWin = false;
  }
}

/**
 * A daily or a practice board waits for its player, unless a new one is dealt in its place.
 * Nothing leads back to a backup board.
 * @param {MouseEvent} event
 * @param {PlayArea} playArea
 */
function askBeforeLosing(event, playArea) {
  const link = event.target instanceof Element && event.target.closest("a");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || opensElsewhere || link.pathname !== location.pathname) return;
  if (!new URLSearchParams(link.search).has("new") && !isBackup(playArea.round.setup.key)) return;
  event.preventDefault();
  playArea.discard(() => location.assign(link.href));
}

/**
 * @param {Setup} setup
 * @param {string | null} tier
 * @param {string | null} backup
 */
function introduce(setup, tier, backup) {
  const { key, daily, late } = setup;
  const notice = byId("notice");
  const subtitle = byId("subtitle");
  if (isBackup(key)) {
    setText(subtitle, "Backup edition");
    const onward = backup ? el("a", { href: `words${location.search}` }, "Try again") : todayLink();
    fill(notice, backup, " This backup board leaves your streak and your bests alone. ", onward);
  } else if (daily) {
    setText(subtitle, `${late ? "Past daily" : "Daily"} · ${formatDate(daily)}`);
    if (daily < today) fill(notice, earlierDayNote(daily, late), " ", todayLink());
    else offerYesterday(notice);
  } else setText(subtitle, `Practice · ${capitalise(tier ?? "")}`);
  fill(byId("star-rule"), starRule(setup));
}

/**
 * @param {string} date
 * @param {boolean} late
 */
function earlierDayNote(date, late) {
  if (dailyRecord(date)) return "This is an earlier day’s board.";
  if (late) return "This is an earlier day’s board, so it won’t add to your streak.";
  return "It’s a new day, but you can still finish this one for your streak.";
}

/** Today's board must not bury one that can still save the streak. @param {HTMLElement} notice */
function offerYesterday(notice) {
  const date = addDays(today, -1);
  const begun = latestRound((round) => round.daily === date && !round.late && isUnfinished(round));
  if (!begun || dailyRecord(date)) return;
  const link = el("a", { href: `words?date=${date}` }, "Finish it");
  fill(notice, "Yesterday’s board is half played, and still counts for your streak. ", link);
}

/** @param {Round} round */
function restart(round) {
  const { daily } = round.setup;
  if (daily && !round.won && !dailyRecord(daily)) {
    round.reset();
    return round;
  }
  return new Round(round.setup);
}

/**
 * @param {string | null} daily
 * @param {string | null} tier
 */
function drawMenus(daily, tier) {
  fill(byId("stats"), statsPanel(today));
  fill(byId("week"), weekLinks(today, daily));
  fill(byId("tiers"), tierLinks(tier));
}

function drawCountdown() {
  // Left alone once it is a link, which may have the focus.
  const line = byId("next-board");
  if (!line.querySelector("a")) fill(line, nextBoardLine(nextAt));
}

/** A phone keeps yesterday's tab open. On coming back is when the page can shift unnoticed. */
function greetNewDay() {
  if (Date.now() >= Date.parse(nextAt)) fill(byId("notice"), nextBoardLine(nextAt));
}

function openStats() {
  const next = el("p", { class: "muted small center" }, nextBoardLine(nextAt));
  const more = el("a", { class: "button", href: "scores" }, "All scores, export and import");
  openDialog("Your dailies", statsPanel(today), next, more);
}
