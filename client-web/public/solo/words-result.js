/** What a won word board has to show: words, routes, the share text and the seed. */

/** @import { Move, Solution } from "../../types/wire.js" */
/** @import { Round, Setup } from "./round.js" */

import { parsePuzzle } from "../games/games.js";
import { tubeWords } from "../hanoi-words.js";
import { messageOf, postJson } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { button, openDialog, toast } from "../lib/widgets.js";
import { copyText } from "../sharing/share.js";
import { createRouteViewer } from "./route-viewer.js";
import { isSameFinish, wordsShareCard } from "./words-share.js";

/** @param {Round} round */
export function wordsDetails(round) {
  const { setup, board, moves, finish } = round;
  const words = tubeWords(board).filter(Boolean);
  const found = words.map((word) => el("li", {}, word));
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
function routeLines({ board, route, shortest }, moves) {
  /** @type {ReturnType<typeof createRouteViewer> | undefined} */
  let viewer;

  /**
   * @param {string} name
   * @param {number | null} length
   * @param {() => Promise<Move[]>} find
   */
  function line(name, length, find) {
    async function watch() {
      try {
        const moves = await find();
        viewer ??= createRouteViewer(board);
        viewer.load(board, moves);
        openDialog(name, viewer.element).addEventListener("close", viewer.pause);
      } catch (error) {
        toast(messageOf(error));
      }
    }
    const show = button("Watch", watch, { kind: "small", icon: "play" });
    show.ariaLabel = `Watch: ${name}`;
    const size =
      length === null ? "Length unknown" : `${plural(length, "move")}: ${gap(moves - length)}`;
    return el(
      "p",
      {},
      el("span", {}, el("b", {}, name), el("span", { class: "muted" }, size)),
      show,
    );
  }

  async function askForShortest() {
    /** @type {Solution} */
    const solution = await postJson("api/solve", { board });
    return solution.route;
  }

  return [
    line("Par", route.length, async () => route),
    line("Best possible", shortest, askForShortest),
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
