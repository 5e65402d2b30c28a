/** The best possible route and par's, with the words that each ends on. */

/** @import { Line } from "../analysis/line-of-play.js" */
/** @import { Replay } from "./view-context.js" */

import { createAnalysisBoard } from "../analysis/analysis-board.js";
import { finalWords, lineOf, routeText } from "../analysis/line-of-play.js";
import { cleanParRoute, findAdvice } from "../analysis/shortest-route.js";
import { wordTiles } from "../analysis/word-tiles.js";
import { gameOf } from "../games/games.js";
import { puzzle } from "../hanoi-engine.js";
import { messageOf } from "../lib/api.js";
import { el, fill, setText } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { button } from "../lib/widgets.js";
import { copyText } from "../sharing/share.js";

const SHORTEST = {
  name: "Best possible",
  note: "Nobody can do it in fewer moves, whichever words they make.",
};

/** @param {number} shortest */
const detourRound = (shortest) => ({
  name: "Nearly the best possible",
  note: `Best possible is ${plural(shortest, "move")}, but it spells a word that we’d rather avoid. This is the quickest way round it.`,
});

/** @param {Replay} replay */
export function createRoutesView({ record }) {
  const { board, key } = record;
  /** @type {Line} */
  let shown = lineOf(board, []);

  const choices = el("div", { class: "route-choices", role: "group", "aria-label": "Routes" });
  const heading = el("h2");
  const note = el("p");
  const copy = button("Copy route", () => copyText(routeText(shown)), {
    kind: "small",
    icon: "copy",
  });
  const analysis = createAnalysisBoard({
    board,
    notes: [el("div", { class: "row spread" }, heading, copy), note],
  });

  /**
   * @param {{name: string, note: string}} about
   * @param {Line} line
   */
  function choice(about, line) {
    const element = el(
      "button",
      { type: "button", class: "card route-choice", "aria-pressed": false, onclick: choose },
      el("strong", {}, about.name),
      " ",
      el("span", { class: "muted num" }, plural(line.route.length, "move")),
      " ",
      wordTiles(finalWords(line)),
    );
    function choose() {
      for (const other of choices.querySelectorAll(".route-choice")) {
        other.ariaPressed = String(other === element);
      }
      shown = line;
      setText(heading, about.name);
      setText(note, about.note);
      analysis.element.hidden = false;
      analysis.load(line);
    }
    return { element, choose };
  }

  /**
   * Stands in for a route's button until the route is known.
   * @param {string} waiting
   * @param {() => Promise<ReturnType<typeof choice>>} find
   */
  function slotFor(waiting, find) {
    const slot = el("div", { class: "card row muted", role: "status" });
    async function fillSlot() {
      fill(slot, waiting);
      try {
        slot.replaceWith((await find()).element);
      } catch (error) {
        fill(slot, messageOf(error), button("Try again", fillSlot, { kind: "small" }));
      }
    }
    fillSlot();
    return slot;
  }

  async function findShortest() {
    const { route, shortest } = await findAdvice(board);
    const about = route.length > shortest ? detourRound(shortest) : SHORTEST;
    const found = choice(about, lineOf(board, route));
    if (analysis.element.hidden) found.choose();
    return found;
  }

  async function findPar() {
    const { route, note } = await cleanParRoute(board, par);
    return choice(note ? { name: "Nearly par’s way", note } : parRoute, lineOf(board, route));
  }

  const par = puzzle(key).route;
  const { parIsShortest, parRoute } = gameOf(board);
  if (parIsShortest) {
    choice(parRoute, lineOf(board, par)).choose();
    choices.hidden = true;
  } else {
    analysis.element.hidden = true;
    choices.append(
      slotFor("Finding the best possible…", findShortest),
      slotFor("Finding par’s route…", findPar),
    );
  }

  const element = el("div", { class: "stack" }, choices, analysis.element);
  return { element, refresh() {}, pause: analysis.pause };
}
