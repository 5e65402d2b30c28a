/** What a won word board has to show: words, routes, the share text and the seed. */

/** @import { Move } from "../types/wire.js" */
/** @import { Round, Setup } from "./round.js" */

import { cleanParRoute, findHint } from "../analysis/shortest-route.js";
import { masked } from "../games/crude-words.js";
import { parsePuzzle } from "../games/games.js";
import { tubeWords } from "../hanoi-words.js";
import { messageOf } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { button, openDialog, toast } from "../lib/widgets.js";
import { markHinted } from "../records/records.js";
import { copyText } from "../sharing/share.js";
import { LOOKING_COST } from "./result-card.js";
import { createRouteViewer } from "./route-viewer.js";
import { isSameFinish, wordsShareCard } from "./words-share.js";

/** @typedef {{route: Move[], note?: string}} Shown */

/** @param {Round} round */
export function wordsDetails(round) {
  const { setup, board, moves, finish } = round;
  const words = tubeWords(board).filter((word) => word !== null);
  const found = words.map((word) => el("li", { translate: "no" }, masked(word)));
  return [
    el("ul", { class: "found", "aria-label": "Words found" }, found),
    el("div", { class: "routes" }, routeLines(setup, moves)),
    // A daily's share text is its first finish's, which has a card of its own when this is another.
    isSameFinish(finish, setup.daily) && wordsShareCard(round),
    seedDetails(setup.key),
  ];
}

/**
 * @param {Setup} setup
 * @param {number} moves
 */
function routeLines({ key, board, route, shortest }, moves) {
  /** @type {ReturnType<typeof createRouteViewer> | undefined} */
  let viewer;

  /**
   * @param {string} name
   * @param {number | null} length
   * @param {() => Promise<Shown>} find
   */
  function line(name, length, find) {
    async function watch() {
      try {
        const shown = await find();
        markHinted(key);
        viewer ??= createRouteViewer(board);
        viewer.load(board, shown.route);
        const note = shown.note && el("p", { class: "muted small" }, shown.note);
        openDialog(name, note, viewer.element).addEventListener("close", viewer.pause);
      } catch (error) {
        toast(messageOf(error));
      }
    }
    const show = button("Watch", watch, { kind: "small", icon: "play" });
    show.ariaLabel = `Watch: ${name}`;
    show.setAttribute("aria-describedby", LOOKING_COST);
    const size =
      length === null ? "Length unknown" : `${plural(length, "move")}: ${gap(moves - length)}`;
    return el(
      "p",
      {},
      el("span", {}, el("b", {}, name), el("span", { class: "muted" }, size)),
      show,
    );
  }

  /** @returns {Promise<Shown>} */
  async function askForBest() {
    const best = await findHint(board);
    if (best.route.length === best.shortest) return best;
    const note = `The ${best.shortest}-move way spells a word that we’d rather not show, so here is one in ${best.route.length}.`;
    return { route: best.route, note };
  }

  return [
    line("Par", route.length, () => cleanParRoute(board, route)),
    line("Best possible", shortest, askForBest),
  ];
}

/** @param {number} difference */
function gap(difference) {
  if (difference === 0) return "you matched it";
  return `you took ${Math.abs(difference)} ${difference < 0 ? "fewer" : "more"}`;
}

/** @param {string} key */
function seedDetails(key) {
  const { kind, seed } = parsePuzzle(key);
  const snippet = [
    `const engine = await import("${new URL("hanoi-engine.js", document.baseURI)}");`,
    `const { board, par } = engine.puzzle("${key}");`,
    "console.log(JSON.stringify(board.tubes), par);",
  ].join("\n");
  return el(
    "details",
    { class: "seed" },
    el("summary", {}, "Rebuild this board from its seed"),
    el(
      "div",
      { class: "stack small" },
      el("p", {}, "Seed ", el("code", {}, seed), " of ", el("code", {}, kind), "."),
      el("p", {}, "Run this in the browser's console on this page:"),
      el("pre", { class: "snippet" }, snippet),
      button("Copy snippet", () => copyText(snippet), { kind: "small", icon: "copy" }),
    ),
  );
}
