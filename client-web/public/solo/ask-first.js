/** The question that comes before anything a solo player could regret. */

import { el } from "../lib/dom.js";
import { button, openDialog } from "../lib/widgets.js";

/**
 * @param {string} action What the player is about to do, as the label of a button.
 * @param {string} cost What it loses them.
 * @param {() => void} proceed
 */
export function askFirst(action, cost, proceed) {
  const agree = () => {
    dialog.close();
    proceed();
  };
  const decline = button("Keep playing", () => dialog.close(), { kind: "primary" });
  const dialog = openDialog(
    `${action}?`,
    el("p", { id: "cost" }, cost),
    el("div", { class: "row" }, button(action, agree, { kind: "danger" }), decline),
  );
  dialog.setAttribute("aria-describedby", "cost");
  decline.focus();
}
