/** Choosing a match's rounds: a ready-made list, or the host's own. */

import { puzzleName } from "../../games/games.js";
import { el, fill } from "../../lib/dom.js";
import { button, segmented } from "../../lib/widgets.js";
import { puzzleSelect } from "../../room-entry/puzzle-picker.js";
import { READY_MATCHES, themeOf } from "../ready-matches.js";

const FEWEST_ROUNDS = 2;
const MOST_ROUNDS = 15;
const OWN = "Custom";

/** @param {string[]} labels */
const optionsOf = (labels) => Object.fromEntries(labels.map((label) => [label, label]));

/** @param {string[] | undefined} current @param {() => void} onChange */
export function roundsPicker(current, onChange) {
  let theme = current ? (themeOf(current) ?? OWN) : "Mix";
  let length = current && theme !== OWN ? String(current.length) : "3";
  /** Kept through a look at the ready-made ones. */
  let own = current && theme === OWN ? [...current] : null;
  const rounds = () => (theme === OWN && own ? own : READY_MATCHES[theme][length]);

  const list = el("ol", { class: "rounds", "aria-label": "Rounds" });
  const themes = segmented("Play", optionsOf([...Object.keys(READY_MATCHES), OWN]), theme, (to) => {
    if (to === OWN) own ??= [...rounds()];
    theme = to;
    changed();
  });
  const lengths = segmented("Rounds", optionsOf(Object.keys(READY_MATCHES.Mix)), length, (to) => {
    length = to;
    changed();
  });
  const add = button("Add a round", addRound, { kind: "small" });

  function addRound() {
    own?.push(own[own.length - 1]);
    changed();
    list.lastElementChild?.querySelector("select")?.focus();
  }

  /** @param {string} puzzle @param {number} i @param {string[]} all */
  function ownRound(puzzle, i, all) {
    const select = puzzleSelect(puzzle);
    select.ariaLabel = `Round ${i + 1}`;
    select.onchange = () => {
      all[i] = select.value;
      onChange();
    };
    const onRemove = () => {
      all.splice(i, 1);
      changed();
      list.querySelectorAll("select")[Math.min(i, all.length - 1)]?.focus();
    };
    const look = /** @type {const} */ ({ kind: "quiet icon-only", icon: "close" });
    const remove = button(`Remove round ${i + 1}`, onRemove, look);
    remove.disabled = all.length <= FEWEST_ROUNDS;
    return el("li", {}, select, remove);
  }

  function draw() {
    const isOwn = theme === OWN;
    fill(list, rounds().map(isOwn ? ownRound : (puzzle) => el("li", {}, puzzleName(puzzle))));
    lengths.hidden = isOwn;
    add.hidden = !isOwn;
    add.disabled = rounds().length >= MOST_ROUNDS;
  }

  function changed() {
    draw();
    onChange();
  }

  draw();
  return { element: el("div", { class: "stack" }, themes, lengths, list, add), rounds };
}
