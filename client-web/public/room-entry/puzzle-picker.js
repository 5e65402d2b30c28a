/** Choosing a puzzle: a card for each game, and a difficulty. */

/** @import { Game } from "../games/descriptor.js" */

import { createBoard } from "../board/board.js";
import { GAMES, parsePuzzle, puzzleName } from "../games/games.js";
import { el, fill } from "../lib/dom.js";
import { loadStyles } from "../lib/loading.js";
import { segmented } from "../lib/widgets.js";

let pickers = 0;

/** @param {Game} game */
function choicesOf({ menu }) {
  const plain = menu.levels.flatMap((level) => level.plain ?? []);
  return [...menu.levels.map((level) => level.choice), ...plain];
}

/** Whether the picker offers it. @param {string} puzzle */
export function isOnMenu(puzzle) {
  return choicesOf(parsePuzzle(puzzle).game).includes(puzzle);
}

/**
 * @param {string} current A choice, or a key, which stays the value until something is chosen.
 * @param {(choice: string) => void} [onChange]
 */
export function puzzlePicker(current, onChange) {
  loadStyles("room-entry/puzzle-picker.css");
  const name = `game-${++pickers}`;
  const below = el("div", { class: "picker-levels" });
  const fixed = el("p", { class: "notice" });
  /** So that a look at the other card loses no difficulty. @type {Map<Game, string>} */
  const lastChosen = new Map([[parsePuzzle(current).game, current]]);
  const cards = el(
    "fieldset",
    { class: "picker-cards" },
    el("legend", { class: "visually-hidden" }, "Game"),
    Object.values(GAMES).map(card),
  );
  const picker = { element: el("div", { class: "picker" }, cards, below, fixed), value: current };

  /** @param {string} puzzle */
  function choose(puzzle) {
    picker.value = puzzle;
    lastChosen.set(parsePuzzle(puzzle).game, puzzle);
    showFixedBoard();
    onChange?.(puzzle);
  }

  function showFixedBoard() {
    const { value } = picker;
    fill(fixed, !isOnMenu(value) && `${puzzleName(value)}: the same board every time.`);
  }

  /** @param {Game} game */
  function card(game) {
    const { menu } = game;
    const onchange = () => {
      choose(lastChosen.get(game) ?? menu.usual);
      fill(below, difficulties(game, picker.value, choose));
    };
    const checked = lastChosen.has(game);
    const board = createBoard({ board: game.boardOf(menu.picture), label: menu.name, small: true });
    return el(
      "label",
      {},
      el("input", { type: "radio", name, checked, onchange }),
      el(
        "span",
        { class: "picker-card" },
        el("span", { "aria-hidden": true }, board.element),
        menu.name,
      ),
    );
  }

  fill(below, difficulties(parsePuzzle(current).game, current, choose));
  showFixedBoard();
  return picker;
}

/**
 * @param {Game} game
 * @param {string} puzzle
 * @param {(choice: string) => void} choose
 */
function difficulties({ menu }, puzzle, choose) {
  const { levels, option } = menu;
  let level = levels.find(({ choice, plain }) => puzzle === choice || puzzle === plain);
  const report = () => level && choose((!box.checked && level.plain) || level.choice);
  const box = el("input", { type: "checkbox", checked: puzzle !== level?.plain, onchange: report });
  const labels = Object.fromEntries(levels.map(({ choice, label }) => [choice, label]));
  const row = segmented("Difficulty", labels, level?.choice ?? "", (value) => {
    level = levels.find(({ choice }) => choice === value);
    report();
  });
  return [row, option && el("label", { class: "check" }, box, option)];
}

/**
 * The same choices as one short control, for a list of puzzles.
 * @param {string} current A choice or a key. One that is not on the list is added to it.
 */
export function puzzleSelect(current) {
  /** @param {string} value */
  const option = (value) => el("option", { value, selected: value === current }, puzzleName(value));
  const groups = Object.values(GAMES).map((game) =>
    el("optgroup", { label: game.menu.name }, choicesOf(game).map(option)),
  );
  return el("select", { name: "puzzle" }, !isOnMenu(current) && option(current), groups);
}
