import { el } from "../../lib/dom.js";

let notes = 0;

/** @param {string} label @param {boolean} checked @param {string} [explanation] */
export function checkbox(label, checked, explanation) {
  const id = explanation === undefined ? null : `check-note-${++notes}`;
  const box = el("input", { type: "checkbox", checked, "aria-describedby": id });
  const note = el("p", { class: "muted small", id }, explanation);
  const element = el("div", {}, el("label", { class: "check" }, box, label), !!id && note);
  return { box, note, element };
}
