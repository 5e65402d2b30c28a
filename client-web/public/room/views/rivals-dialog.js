/** Where the host adds and removes computer rivals, and sets their levels. */

/** @import { Session } from "../../room-client/session.js" */
import { el, fill } from "../../lib/dom.js";
import { button, openDialog } from "../../lib/widgets.js";
import { keepCurrent, send } from "./room-widgets.js";

const MOST_RIVALS = 7;
const FIRST_LEVEL = 3;
const LEVEL_NAMES = ["Beginner", "Easy", "Steady", "Quick", "Expert"];
const LEVELS = Array.from({ length: 10 }, (_, i) => i + 1);

/** @param {Session} session @param {boolean} adding adds a rival straight away */
export function openRivalsDialog(session, adding) {
  const levels = () => session.room?.settings.rivals ?? [];
  /** @param {number[]} rivals */
  const set = (rivals) => send(session, { type: "configure", settings: { rivals } });
  const addOne = () => {
    if (levels().length < MOST_RIVALS) set([...levels(), levels().at(-1) ?? FIRST_LEVEL]);
  };
  const add = button("Add another", addOne, { icon: "computer" });
  const list = el("div", { class: "rival-list" });
  /** @type {ReturnType<typeof rivalRow>[]} */
  const rows = [];

  /** Rows belong to places in the list, so that the focus stays put as the list changes.
   * @param {number} place */
  function rivalRow(place) {
    const name = el("span", { class: "name" });
    const onchange = () => set(levels().map((old, i) => (i === place ? Number(level.value) : old)));
    const level = el("select", { onchange }, LEVELS.map(levelOption));
    const onRemove = () => {
      set(levels().filter((_, i) => i !== place));
      add.focus();
    };
    const remove = button("Remove", onRemove, { kind: "quiet icon-only", icon: "close" });
    const element = el("div", { class: "row" }, name, level, remove);
    list.append(element);
    return { element, name, level, remove };
  }

  function update() {
    const seats = session.room?.players.filter((seat) => seat.level) ?? [];
    for (const row of rows.splice(levels().length)) row.element.remove();
    levels().forEach((level, i) => {
      rows[i] ??= rivalRow(i);
      const name = seats[i]?.name ?? "Computer";
      fill(rows[i].name, el("bdi", {}, name));
      rows[i].level.value = String(level);
      rows[i].level.ariaLabel = `${name}'s level`;
      rows[i].remove.ariaLabel = `Remove ${name}`;
    });
    add.ariaDisabled = String(levels().length >= MOST_RIVALS);
  }

  const dialog = openDialog(
    "Computer rivals",
    el("p", { class: "muted" }, "Level 1 suits a first try. Level 10 has had a lot of practice."),
    list,
    el(
      "div",
      { class: "row spread" },
      add,
      button("Done", () => dialog.close(), { kind: "primary" }),
    ),
  );
  keepCurrent(session, dialog, update);
  if (adding) addOne();
}

/** @param {number} level */
function levelOption(level) {
  return el("option", { value: level }, `Level ${level} · ${LEVEL_NAMES[(level - 1) >> 1]}`);
}
