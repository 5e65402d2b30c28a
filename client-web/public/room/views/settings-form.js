/** The host's settings. Nothing changes for the others until Save. */

/** @import { Ranking, Settings, SettingsChange } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */
import { el, setText } from "../../lib/dom.js";
import { loadStyles } from "../../lib/loading.js";
import { field, openDialog, segmented } from "../../lib/widgets.js";
import { defaultLastCall } from "../../room-entry/last-call.js";
import { puzzlePicker } from "../../room-entry/puzzle-picker.js";
import { request } from "../request.js";
import { durationOf } from "../rules-wording.js";
import { checkbox } from "./checkbox.js";
import { classSettings } from "./class-settings.js";
import { offerPersonalLink } from "./link-offer.js";
import { send } from "./room-widgets.js";
import { roundsPicker } from "./rounds-picker.js";

const TIME_LIMITS_MS = [1, 2, 3, 5, 10, 15, 30, 60, 120].map((minutes) => minutes * 60_000);
const COUNTDOWNS_MS = [0, 3000, 5000, 10_000, 30_000];
const LAST_CALLS_MS = [0, 10, 20, 30, 45, 60, 90, 120, 300].map((seconds) => seconds * 1000);
const BREAKS_MS = [5000, 8000, 15_000, 30_000, 60_000];
const USUAL_BREAK_MS = 8000;

loadStyles("room/settings.css");
loadStyles("room-entry/puzzle-picker.css");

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
      forClass.followRanking(ranking);
      refresh();
    },
  );
  const handicap = checkbox("Even it up", settings.match?.handicap ?? false, "");
  const lastCall = durationSelect(settings.last_call_ms ?? 0, LAST_CALLS_MS);
  lastCall.onchange = () => {
    followsDefault = false;
  };
  const limit = durationSelect(settings.time_limit_ms, TIME_LIMITS_MS);
  const countdown = durationSelect(settings.countdown_ms, COUNTDOWNS_MS);
  const pause = durationSelect(settings.match?.break_ms ?? USUAL_BREAK_MS, BREAKS_MS);
  const pauseField = field("Between rounds", pause);
  const hints = checkbox("Allow hints", settings.hints);
  const forClass = classSettings(settings, wasOut);
  const problem = el("p", { class: "notice bad", role: "alert" });

  function refresh() {
    puzzle.element.hidden = isMatch;
    picker.element.hidden = handicap.element.hidden = pauseField.hidden = !isMatch;
    handicap.box.disabled = ranking === "fewest";
    if (handicap.box.disabled) handicap.box.checked = false;
    setText(
      handicap.note,
      handicap.box.disabled
        ? "A late start changes nothing when the fewest moves win."
        : "The faster players start late, so everybody has a chance.",
    );
    if (!followsDefault) return;
    const match = isMatch ? { rounds: picker.rounds() } : null;
    const challenge = isMatch || puzzle.value !== settings.puzzle ? null : settings.challenge;
    lastCall.value = String(
      defaultLastCall({ puzzle: puzzle.value, ranking, challenge, match }) ?? 0,
    );
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const { out, startsClass, ...whoAndWhat } = forClass.chosen();
    /** @type {SettingsChange} */
    const change = {
      ranking,
      last_call_ms: Number(lastCall.value) || null,
      time_limit_ms: Number(limit.value),
      countdown_ms: Number(countdown.value),
      hints: hints.box.checked,
      ...whoAndWhat,
    };
    if (isMatch) {
      const rounds = picker.rounds();
      change.match = { rounds, break_ms: Number(pause.value), handicap: handicap.box.checked };
      // A challenge is one board, and naming a puzzle is what ends it.
      if (settings.challenge) change.puzzle = rounds[0];
    } else if (settings.match || puzzle.value !== settings.puzzle) change.puzzle = puzzle.value;
    setText(problem, "");
    const refusal = await save(session, difference(settings, change));
    if (refusal) return setText(problem, refusal);
    if (out !== wasOut) send(session, { type: "sit_out", out });
    dialog.close();
    if (startsClass) offerPersonalLink(session);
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
    el("div", {}, hints.element, forClass.parts),
  );
  refresh();
  const dialog = openDialog(
    "Race settings",
    el(
      "form",
      { class: "stack settings-form", "data-shows-refusals": true, onsubmit },
      forClass.element,
      format,
      puzzle.element,
      picker.element,
      handicap.element,
      winner,
      field("Last call, once somebody finishes", lastCall),
      el("details", {}, el("summary", {}, "More settings"), more),
      el("div", { class: "save" }, problem, el("button", { class: "button primary" }, "Save")),
    ),
  );
}

/** Only what the host changed, so that Save undoes nothing that was set meanwhile.
 * @param {Settings} shown @param {SettingsChange} change @returns {SettingsChange} */
function difference(shown, change) {
  /** @type {Record<string, unknown>} */
  const before = shown;
  // Naming a puzzle, even the same one, is what ends a match or a challenge.
  const differs = (/** @type {[string, unknown]} */ [name, value]) =>
    name === "puzzle" || JSON.stringify(value) !== JSON.stringify(before[name]);
  return Object.fromEntries(Object.entries(change).filter(differs));
}

/** @param {Session} session @param {SettingsChange} change */
function save(session, change) {
  if (Object.keys(change).length === 0) return null;
  return request(session, { type: "configure", settings: change }, ({ type }) => type === "room");
}

/** Offers the present value too, since the API allows any.
 * @param {number} current @param {number[]} usual */
function durationSelect(current, usual) {
  const values = [...new Set([...usual, current])].sort((a, b) => a - b);
  const option = (/** @type {number} */ ms) =>
    el("option", { value: ms, selected: ms === current }, ms === 0 ? "None" : durationOf(ms));
  return el("select", {}, values.map(option));
}
