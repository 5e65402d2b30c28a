/** Shown in place of a replay to one who has yet to finish its board. */

/** @import { ChallengeCreated, RaceRecord } from "../types/wire.js" */

import { createBoard } from "../board/board.js";
import { gameOf } from "../games/games.js";
import { messageOf, postJson } from "../lib/api.js";
import { el, setText } from "../lib/dom.js";
import { button } from "../lib/widgets.js";

/**
 * @param {RaceRecord} record
 * @param {boolean} hasGhosts Whether its runs can be raced.
 * @param {() => void} onReveal
 */
export function createSpoilerWarning(record, hasGhosts, onReveal) {
  const { race, key, daily, board } = record;
  const problem = el("p", { class: "notice bad", role: "alert" });
  const query = daily ? `date=${daily}` : `key=${encodeURIComponent(key)}`;
  const soloPage = `${gameOf(board).soloPage}?${query}`;

  async function raceGhosts() {
    try {
      /** @type {ChallengeCreated} */
      const { challenge } = await postJson("api/challenges", { race });
      location.assign(new URL(`c/${challenge}`, document.baseURI));
    } catch (error) {
      setText(problem, messageOf(error));
    }
  }

  const preview = createBoard({ board, label: "The starting board", small: true, faceDown: true });
  return el(
    "section",
    { class: "card stack gate" },
    preview.element,
    el("h2", {}, "Spoilers ahead"),
    el(
      "p",
      {},
      "You haven’t solved this board here yet, and the replay shows how. " +
        "Watch now and it counts as a hint when you play it alone.",
    ),
    el(
      "div",
      { class: "row" },
      el("a", { class: "button primary", href: soloPage }, "Play it first"),
      hasGhosts && button("Race the ghosts", raceGhosts, { icon: "flag" }),
      button("Watch anyway", onReveal, { icon: "eye" }),
    ),
    problem,
  );
}
