/** Draws a board in each `[data-board]` of a page, which holds a game's id and typed stacks. */

/** @import { Game } from "../types/wire.js" */

import { GAMES } from "../games/games.js";
import { createBoard } from "./board.js";

for (const holder of document.querySelectorAll("[data-board]")) {
  const [id, typed] = (holder.getAttribute("data-board") ?? "").split(" ");
  const board = GAMES[/** @type {Game} */ (id)].boardOf(typed.split(","));
  const small = holder.hasAttribute("data-small");
  holder.prepend(createBoard({ board, label: "Example", small }).element);
}
