/** @import { Settings } from "../types/wire.js" */
import { parsePuzzle } from "../games/games.js";
import { plural } from "../lib/format.js";
import { winnerRuleOf } from "./wording.js";

/** @param {number} ms */
export function durationOf(ms) {
  if (ms % 3_600_000 === 0) return plural(ms / 3_600_000, "hour");
  return ms % 60_000 === 0 ? plural(ms / 60_000, "minute") : plural(ms / 1000, "second");
}

/** The settings in plain words. @param {Settings} settings */
export function rulesOf(settings) {
  const { match, ranking, hints, last_call_ms, time_limit_ms, auto_start } = settings;
  const puzzles = match?.rounds ?? [settings.puzzle];
  return [
    `${winnerRuleOf(settings)}${ranking === "fewest" ? " The quicker player wins a tie." : ""}`,
    match && "You get a point for finishing a round, and one for everyone you beat.",
    match?.handicap && "Even it up is on: win a round, and you start the next one a little late.",
    hints ? "Use a hint and you drop to the back." : "Hints are off.",
    settings.covered && "Boards are covered: nobody sees your moves until the results.",
    last_call_ms && `Once somebody finishes, the rest have ${durationOf(last_call_ms)}.`,
    `A race lasts ${durationOf(time_limit_ms)} at most.`,
    auto_start ? "It starts when everybody is ready." : "The host starts each race.",
    puzzles.some((puzzle) => parsePuzzle(puzzle).daily) &&
      "You race the daily once. After that you get fresh medium boards.",
    settings.challenge && "Ghosts replay their recorded runs beside you.",
    settings.nicknames && "Whoever joins gets a nickname, and only the host can change it.",
    settings.locked && "The room is locked, so nobody new can join.",
  ].filter((sentence) => typeof sentence === "string");
}
