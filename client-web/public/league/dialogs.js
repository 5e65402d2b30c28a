/** Asking before a change, and saying so when one fails. */

/** @import { Child } from "../lib/dom.js" */

import { patientForm } from "../league-entry/patient-form.js";
import { messageOf } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { button, field, openDialog, toast } from "../lib/widgets.js";

/**
 * @param {string} title @param {Child} content @param {HTMLElement} submit
 * @param {() => Promise<unknown>} act The dialog stays, with the reason, if this fails.
 */
function openForm(title, content, submit, act) {
  const cancel = button("Cancel", () => dialog.close());
  const buttons = el("div", { class: "row" }, submit, cancel);
  const form = patientForm(content, buttons, () => act().then(() => dialog.close()));
  const dialog = openDialog(title, form);
}

/**
 * @param {string} question @param {string} detail @param {string} verb
 * @param {() => Promise<unknown>} act
 */
export function confirmThen(question, detail, verb, act) {
  openForm(question, el("p", {}, detail), el("button", { class: "button danger" }, verb), act);
}

/**
 * @param {string} title @param {string} value
 * @param {(name: string) => Promise<unknown>} save
 */
export function askForName(title, value, save, note = "") {
  const props = { value, required: true, autofocus: true, dir: "auto", autocomplete: "off" };
  const input = el("input", props);
  const content = [field("New name", input), !!note && el("p", { class: "muted small" }, note)];
  const submit = el("button", { class: "button primary" }, "Save");
  openForm(title, content, submit, () => save(input.value.trim()));
  input.select();
}

/** For a change that needs no dialog. @param {Promise<unknown>} work @param {string} done */
export function report(work, done) {
  return work.then(
    () => toast(done),
    (error) => toast(messageOf(error)),
  );
}
