/** @import { Settings, SettingsChange } from "../../../types/wire.js" */
/** @import { Session } from "../session.js" */
import { el, fill, setText } from "../../lib/dom.js";
import { button, field, openDialog } from "../../lib/widgets.js";
import { puzzleSelect } from "../../room-entry/create-and-join.js";
import { durationOf, goalOf, rulesOf, titleOf } from "../wording.js";
import { lockButton, send } from "./host-tools.js";
import { panel, whenChanged } from "./room-widgets.js";

const TIME_LIMITS_MS = [1, 2, 3, 5, 10, 15, 30, 60, 120].map((minutes) => minutes * 60_000);
const COUNTDOWNS_MS = [0, 3000, 5000, 10_000, 30_000];

/** The next race in plain words, and the host's means to change it. @param {Session} session */
export function settingsPanel(session) {
  const name = el("p", { class: "puzzle-name" });
  const goal = el("p", { class: "muted" });
  const rules = el("ul", { class: "rules" });
  const lock = lockButton(session);
  const change = button("Change settings", () => openSettings(session), {
    kind: "small",
    icon: "settings",
  });
  const tools = el("div", { class: "row" }, change, lock.element);
  const showRules = whenChanged(
    /** @param {Settings} settings */
    (settings) =>
      fill(
        rules,
        rulesOf(settings).map((rule) => el("li", {}, rule)),
      ),
  );
  return {
    element: panel("Next race", el("div", {}, name, goal), rules, tools),
    update() {
      const { room } = session;
      if (!room) return;
      setText(name, titleOf(room));
      setText(goal, goalOf(room.settings.puzzle));
      showRules(room.settings);
      tools.hidden = !session.isHost;
      lock.update();
    },
  };
}

/** @param {Session} session */
function openSettings(session) {
  if (!session.room) return;
  const { settings } = session.room;
  const wasOut = session.player?.out ?? false;
  const puzzle = puzzleSelect(settings.puzzle);
  const shownPuzzle = puzzle.value;
  const ranking = select(settings.ranking, [
    ["fastest", "Fastest time"],
    ["fewest", "Fewest moves"],
  ]);
  const limit = durationSelect(settings.time_limit_ms, TIME_LIMITS_MS);
  const countdown = durationSelect(settings.countdown_ms, COUNTDOWNS_MS);
  const hints = el("input", { type: "checkbox", checked: settings.hints });
  const hostStarts = el("input", { type: "checkbox", checked: !settings.auto_start });
  const out = el("input", { type: "checkbox", checked: wasOut });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    /** @type {SettingsChange} */
    const change = {
      ranking: ranking.value === "fewest" ? "fewest" : "fastest",
      time_limit_ms: Number(limit.value),
      countdown_ms: Number(countdown.value),
      hints: hints.checked,
      auto_start: !hostStarts.checked,
    };
    // Naming even the same puzzle would end a challenge.
    if (puzzle.value !== shownPuzzle) change.puzzle = puzzle.value;
    if (!send(session, { type: "configure", settings: change })) return;
    if (out.checked !== wasOut) send(session, { type: "sit_out", out: out.checked });
    dialog.close();
  }

  const dialog = openDialog(
    "Race settings",
    el(
      "form",
      { class: "stack", onsubmit },
      field("Puzzle", puzzle),
      el(
        "div",
        { class: "fields" },
        field("Winner", ranking),
        field("Time limit", limit),
        field("Countdown", countdown),
      ),
      el(
        "div",
        {},
        el("label", { class: "check" }, hints, "Allow hints"),
        el("label", { class: "check" }, hostStarts, "Only I start races"),
        el("label", { class: "check" }, out, "I host without racing"),
      ),
      el("button", { class: "button primary" }, "Save"),
    ),
  );
}

/** @param {string} current @param {string[][]} options values with their labels */
function select(current, options) {
  const option = (/** @type {string[]} */ [value, label]) =>
    el("option", { value, selected: value === current }, label);
  return el("select", {}, options.map(option));
}

/** Offers the present value too, since the API allows any.
 * @param {number} current @param {number[]} usual */
function durationSelect(current, usual) {
  const values = [...new Set([...usual, current])].sort((a, b) => a - b);
  return select(
    String(current),
    values.map((ms) => [String(ms), ms === 0 ? "None" : durationOf(ms)]),
  );
}
