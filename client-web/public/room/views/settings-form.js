/** The host's settings. Nothing changes for the others until Save. */

/** @import { Ranking, SettingsChange } from "../../../types/wire.js" */
/** @import { Session } from "../session.js" */
import { el, setText } from "../../lib/dom.js";
import { loadStyles } from "../../lib/styles.js";
import { field, openDialog, segmented } from "../../lib/widgets.js";
import { defaultLastCall } from "../../room-entry/last-call.js";
import { puzzlePicker } from "../../room-entry/puzzle-picker.js";
import { durationOf } from "../rules-wording.js";
import { send } from "./room-widgets.js";
import { roundsPicker } from "./rounds-picker.js";

const TIME_LIMITS_MS = [1, 2, 3, 5, 10, 15, 30, 60, 120].map((minutes) => minutes * 60_000);
const COUNTDOWNS_MS = [0, 3000, 5000, 10_000, 30_000];
const LAST_CALLS_MS = [0, 10, 20, 30, 45, 60, 90, 120, 300].map((seconds) => seconds * 1000);
const BREAKS_MS = [5000, 8000, 15_000, 30_000, 60_000];
const USUAL_BREAK_MS = 8000;

await Promise.all(["room/settings.css", "room-entry/puzzle-picker.css"].map(loadStyles));

/** @param {Session} session */
export function openSettings(session) {
  if (!session.room) return;
  const { settings } = session.room;
  const wasOut = session.player?.out ?? false;
  let isMatch = settings.match !== null;
  /** @type {Ranking} */
  let ranking = settings.ranking;
  /** A last call that the host has not chosen goes on suiting the puzzle and the ranking. */
  let followsDefault = settings.last_call_ms === defaultLastCall(settings);

  const puzzle = puzzlePicker(settings.puzzle, refresh);
  const picker = roundsPicker(settings.match?.rounds, refresh);
  const format = segmented(
    "Format",
    { race: "One race", match: "A match" },
    isMatch ? "match" : "race",
    (value) => {
      isMatch = value === "match";
      refresh();
    },
  );
  const winner = segmented(
    "Winner",
    { fastest: "Fastest time", fewest: "Fewest moves" },
    ranking,
    (value) => {
      ranking = value === "fewest" ? "fewest" : "fastest";
      followsDefault = true;
      refresh();
    },
  );
  const handicap = checkbox("Even it up", settings.match?.handicap ?? false);
  const handicapNote = el("p", { class: "muted small", id: "handicap-note" });
  handicap.box.setAttribute("aria-describedby", handicapNote.id);
  const evenItUp = el("div", {}, handicap.element, handicapNote);
  const lastCall = durationSelect(settings.last_call_ms ?? 0, LAST_CALLS_MS);
  lastCall.onchange = () => {
    followsDefault = false;
  };
  const limit = durationSelect(settings.time_limit_ms, TIME_LIMITS_MS);
  const countdown = durationSelect(settings.countdown_ms, COUNTDOWNS_MS);
  const pause = durationSelect(settings.match?.break_ms ?? USUAL_BREAK_MS, BREAKS_MS);
  const pauseField = field("Between rounds", pause);
  const hints = checkbox("Allow hints", settings.hints);
  const hostStarts = checkbox("Only I start races", !settings.auto_start);
  const out = checkbox("I host without racing", wasOut);

  function refresh() {
    puzzle.element.hidden = isMatch;
    picker.element.hidden = evenItUp.hidden = pauseField.hidden = !isMatch;
    handicap.box.disabled = ranking === "fewest";
    if (handicap.box.disabled) handicap.box.checked = false;
    setText(
      handicapNote,
      handicap.box.disabled
        ? "A late start changes nothing when the fewest moves win."
        : "The faster players start late, so everybody has a chance.",
    );
    if (!followsDefault) return;
    const match = isMatch ? { rounds: picker.rounds() } : null;
    lastCall.value = String(defaultLastCall({ puzzle: puzzle.value, ranking, match }) ?? 0);
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    /** @type {SettingsChange} */
    const change = {
      ranking,
      last_call_ms: Number(lastCall.value) || null,
      time_limit_ms: Number(limit.value),
      countdown_ms: Number(countdown.value),
      hints: hints.box.checked,
      auto_start: !hostStarts.box.checked,
    };
    if (isMatch) {
      const rounds = picker.rounds();
      change.match = { rounds, break_ms: Number(pause.value), handicap: handicap.box.checked };
      // A challenge is one board, and naming a puzzle is what ends it.
      if (settings.challenge) change.puzzle = rounds[0];
    } else if (settings.match || puzzle.value !== settings.puzzle) change.puzzle = puzzle.value;
    if (!send(session, { type: "configure", settings: change })) return;
    if (out.box.checked !== wasOut) send(session, { type: "sit_out", out: out.box.checked });
    dialog.close();
  }

  const more = el(
    "div",
    { class: "stack" },
    el(
      "div",
      { class: "fields" },
      field("Time limit", limit),
      field("Countdown", countdown),
      pauseField,
    ),
    el("div", {}, hints.element, hostStarts.element, out.element),
  );
  refresh();
  const dialog = openDialog(
    "Race settings",
    el(
      "form",
      { class: "stack settings-form", onsubmit },
      format,
      puzzle.element,
      picker.element,
      evenItUp,
      winner,
      field("Last call, once somebody finishes", lastCall),
      el("details", {}, el("summary", {}, "More settings"), more),
      el("div", { class: "save" }, el("button", { class: "button primary" }, "Save")),
    ),
  );
}

/** @param {string} label @param {boolean} checked */
function checkbox(label, checked) {
  const box = el("input", { type: "checkbox", checked });
  return { box, element: el("label", { class: "check" }, box, label) };
}

/** Offers the present value too, since the API allows any.
 * @param {number} current @param {number[]} usual */
function durationSelect(current, usual) {
  const values = [...new Set([...usual, current])].sort((a, b) => a - b);
  const option = (/** @type {number} */ ms) =>
    el("option", { value: ms, selected: ms === current }, ms === 0 ? "None" : durationOf(ms));
  return el("select", {}, values.map(option));
}
