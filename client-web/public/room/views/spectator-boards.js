/** The boards that a covered race does show: its start, and with the results its ends. */

/** @import { Board, Results } from "../../types/wire.js" */
import { createBoard } from "../../board/board.js";
import { el, fill } from "../../lib/dom.js";
import { nameTag, whenChanged } from "./room-widgets.js";

/** More lines than this leave no room for boards. */
const MOST_BOARDS = 4;

/** @param {Board} board the race's start */
export function startingBoard(board) {
  const picture = el("div", { class: "picture" });
  const element = el(
    "section",
    { class: "starting-board", "aria-label": "The start" },
    el("h2", { class: "eyebrow" }, "Everybody starts here"),
    picture,
    el("p", { class: "muted" }, "Boards stay covered until the results."),
  );
  return {
    element,
    show: whenChanged((/** @type {boolean} */ shown) => {
      element.hidden = !shown;
      fill(picture, shown && createBoard({ board, label: "The starting board" }).element);
    }),
  };
}

/** Null for a crowd, or a race that was not covered. @param {Results} results */
export function lastBoards({ standings, boards }) {
  if (!boards || standings.length > MOST_BOARDS) return null;
  const items = standings.map(({ player, name }) => {
    const board = boards.find((last) => last.player === player)?.board;
    const view = board && createBoard({ board, label: `${name}'s board`, small: true });
    return view && el("li", {}, view.element, nameTag({ name }));
  });
  return el("ul", { "aria-label": "Where each board ended" }, items);
}
