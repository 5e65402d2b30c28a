/** The front page. */

/** @import { Ranking } from "../types/wire.js" */

import { createBoard } from "../board/board.js";
import { DISKS, HANOI, towerLevel } from "../games/hanoi.js";
import { replay, solve } from "../hanoi-engine.js";
import { messageOf } from "../lib/api.js";
import { byId, fill, setText, wantsLessMotion } from "../lib/dom.js";
import { fetchTheRest } from "../lib/loading.js";
import { stored } from "../lib/storage.js";
import { stars } from "../lib/widgets.js";
import { scores } from "../records/records.js";
import { dailyStats, deviceDate } from "../records/streaks.js";
import { createRoom, joinForm, openNewRoom } from "../room-entry/create-and-join.js";
import { paceLevel, rivalsFor, savePaceRoom } from "../room-entry/pace.js";
import { isOnMenu, puzzlePicker } from "../room-entry/puzzle-picker.js";

/** Few moves, so that the show is over within five seconds and needs no pause button. */
const OPENING = ["3", "12", "456"];
const OPENING_STEP_MS = 650;
/** Leaves the room's page three seconds to load, for a race within five of the tap. */
const RACE_NOW_COUNTDOWN_MS = 2000;

const chosen = stored("front-page", (raw) => ({
  ...raw,
  puzzle: typeof raw.puzzle === "string" && isOnMenu(raw.puzzle) ? raw.puzzle : HANOI.menu.usual,
}));
const picker = puzzlePicker(chosen.read().puzzle, (puzzle) =>
  chosen.update((saved) => ({ ...saved, puzzle })),
);
let creating = false;

byId("puzzle").replaceChildren(picker.element);
byId("join").append(joinForm());
byId("race").addEventListener("submit", (event) => {
  event.preventDefault();
  enter(raceFriend);
});
byId("race-now").addEventListener("click", () => enter(raceNow));
for (const id of ["create", "race-now"]) {
  byId(id, HTMLButtonElement).disabled = false;
}
playOpening();
showProgress();
fetchTheRest();
// A tab that was left overnight must not show yesterday's stars as today's.
document.addEventListener("visibilitychange", showProgress);
// Back from a race, the browser may show this page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && showProgress());

/** @param {() => Promise<void>} open */
async function enter(open) {
  if (creating) return;
  creating = true;
  const problem = byId("problem");
  setText(problem, "");
  try {
    await open();
  } catch (error) {
    setText(problem, messageOf(error));
    problem.scrollIntoView({ block: "nearest" });
  }
  creating = false;
}

function raceFriend() {
  const options = new FormData(byId("race", HTMLFormElement));
  return openNewRoom({
    puzzle: picker.value,
    ranking: /** @type {Ranking} */ (options.get("ranking")),
    hints: options.has("hints"),
    auto_start: !options.has("hosted"),
  });
}

async function raceNow() {
  const level = paceLevel();
  const { room } = await createRoom({
    puzzle: picker.value,
    rivals: rivalsFor(level),
    countdown_ms: RACE_NOW_COUNTDOWN_MS,
  });
  savePaceRoom({ room, level, counted: 0 });
  location.assign(new URL(`r/${room}#now`, document.baseURI));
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
  setText(byId("pace"), `3 computers, level ${paceLevel()}`);
  const { dailies, levels } = scores.read();
  const today = deviceDate();
  const { streak } = dailyStats(dailies, today);
  const run = streak > 0 ? `${streak}-day streak` : "";
  if (dailies[today]) fill(byId("daily-state"), stars(dailies[today].stars), ` ${run}`);
  else setText(byId("daily-state"), run ? `Keep your ${run}` : "New every day");
  const won = DISKS.reduce((sum, disks) => sum + (levels[towerLevel(disks, false)]?.stars ?? 0), 0);
  if (won > 0) setText(byId("tower-state"), `${won} of ${3 * DISKS.length} stars`);
}
