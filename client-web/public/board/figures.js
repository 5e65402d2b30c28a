/** Draws a board in each `[data-board]` of a page, from its typed stacks. */

/** @import { Board } from "../../types/wire.js" */

import { EDITION } from "../hanoi-words.js";
import { readTower } from "../solo/tower-text.js";
import { createBoard } from "./board.js";

for (const holder of document.querySelectorAll("[data-board]")) {
  const typed = holder.getAttribute("data-board") ?? "";
  const tubes = typed.split(",");
  /** @type {Board} */
  const board = tubes.length === 3 ? readTower(typed) : { game: "words", tubes, edition: EDITION };
  const small = holder.hasAttribute("data-small");
  holder.prepend(createBoard({ board, label: "Example", small }).element);
}
