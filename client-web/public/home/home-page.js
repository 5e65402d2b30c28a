/** The front page. */

/** @import { Ranking } from "../../types/wire.js" */

import { createBoard } from "../board/board.js";
import { DISKS, HANOI, towerLevel } from "../games/hanoi.js";
import { replay, solve } from "../hanoi-engine.js";
import { messageOf } from "../lib/api.js";
import { byId, fill, setText, wantsLessMotion } from "../lib/dom.js";
import { stars } from "../lib/widgets.js";
import { scores } from "../records/records.js";
import { dailyStats, deviceDate } from "../records/streaks.js";
import { joinForm, openNewRoom, puzzleSelect } from "../room-entry/create-and-join.js";

/** Few moves, so that the show is over within five seconds and needs no pause button. */
const OPENING = ["3", "12", "456"];
const OPENING_STEP_MS = 650;

const form = byId("race", HTMLFormElement);
const puzzle = puzzleSelect("hanoi-4-scrambled");
let creating = false;

byId("puzzle").replaceWith(puzzle);
byId("join").append(joinForm());
form.addEventListener("submit", createRace);
byId("create", HTMLButtonElement).disabled = false;
playOpening();
showProgress();

/** @param {Event} event */
async function createRace(event) {
  event.preventDefault();
  if (creating) return;
  creating = true;
  const options = new FormData(form);
  setText(byId("problem"), "");
  try {
    await openNewRoom({
      puzzle: puzzle.value,
      ranking: /** @type {Ranking} */ (options.get("ranking")),
      hints: options.has("hints"),
      auto_start: !options.has("hosted"),
    });
  } catch (error) {
    setText(byId("problem"), messageOf(error));
  }
  creating = false;
}

function playOpening() {
  const start = HANOI.boardOf(OPENING);
  const view = createBoard({ board: start, label: "A tower being solved" });
  byId("show").append(view.element);
  if (wantsLessMotion()) return;
  for (const [step, position] of replay(start, solve(start) ?? []).entries()) {
    setTimeout(() => view.set(position), step * OPENING_STEP_MS);
  }
}

function showProgress() {
  const { dailies, levels } = scores.read();
  const today = deviceDate();
  const { streak } = dailyStats(dailies, today);
  const run = streak > 0 ? `${streak}-day streak` : "";
  if (dailies[today]) fill(byId("daily-state"), stars(dailies[today].stars), ` ${run}`);
  else if (run) setText(byId("daily-state"), `Keep your ${run}`);
  const won = DISKS.reduce((sum, disks) => sum + (levels[towerLevel(disks, false)]?.stars ?? 0), 0);
  if (won > 0) setText(byId("tower-state"), `${won} of ${3 * DISKS.length} stars`);
}
