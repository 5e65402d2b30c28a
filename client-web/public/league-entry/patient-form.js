/** A form that waits for the server, and stays to be tried again if it is refused. */

/** @import { Child } from "../lib/dom.js" */

import { messageOf } from "../lib/api.js";
import { el, setText } from "../lib/dom.js";

/**
 * @param {Child} fields
 * @param {Child} buttons
 * @param {(pressed: HTMLElement | null) => Promise<unknown>} send
 */
export function patientForm(fields, buttons, send) {
  const problem = el("p", { class: "notice bad", role: "alert" });
  let busy = false;

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    const { submitter } = event;
    busy = true;
    // A button that was really disabled would drop the focus.
    submitter?.setAttribute("aria-disabled", "true");
    setText(problem, "");
    try {
      await send(submitter);
    } catch (error) {
      setText(problem, messageOf(error));
      problem.scrollIntoView({ block: "nearest" });
    }
    submitter?.removeAttribute("aria-disabled");
    busy = false;
  }

  return el("form", { class: "stack", onsubmit }, fields, problem, buttons);
}
