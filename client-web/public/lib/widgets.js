/** @import { Child } from "./dom.js" */

import { announce, liveRegion } from "./announce.js";
import { el, svg } from "./dom.js";
import { ICONS } from "./icons.js";

/** @typedef {keyof typeof ICONS} IconName */

const STAR = "m12 2 3.1 6.5 7 1-5.1 4.9 1.2 7.1-6.2-3.4-6.2 3.4L7 14.4 1.9 9.5l7-1z";
const TOAST_MS = 2500;
const TOAST_MS_PER_LETTER = 45;

let groups = 0;

/** @param {IconName} name */
export function icon(name) {
  const props = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", props, svg("path", { d: ICONS[name] }));
}

/**
 * @param {string} label Not drawn on an `icon-only` button, but still its name.
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {{kind?: string, icon?: IconName}} [options]
 */
export function button(label, onclick, { kind = "", icon: name } = {}) {
  const bare = kind.includes("icon-only");
  const props = { type: "button", class: `button ${kind}`.trim(), onclick };
  const named = bare ? { "aria-label": label, title: label } : {};
  return el("button", { ...props, ...named }, name && icon(name), !bare && label);
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return el("label", { class: "field" }, el("span", {}, label), control);
}

/** @param {string} label @param {...Child} value */
export function figure(label, ...value) {
  return el("div", {}, el("dt", {}, label), el("dd", {}, ...value));
}

/**
 * A row of radio buttons.
 * @param {string} legend
 * @param {Record<string, string>} labels By value.
 * @param {string} chosen
 * @param {(value: string) => void} onChoose
 */
export function segmented(legend, labels, chosen, onChoose) {
  const name = `choice-${++groups}`;
  const options = Object.entries(labels).map(([value, label]) => {
    const props = { type: "radio", name, value, checked: value === chosen };
    const radio = el("input", { ...props, onchange: () => onChoose(value) });
    return el("label", {}, radio, el("span", {}, label));
  });
  const row = el("div", { class: "segmented" }, options);
  return el("fieldset", { class: "field" }, el("legend", {}, legend), row);
}

/**
 * @param {number} count
 * @param {{large?: boolean}} [options]
 */
export function stars(count, { large = false } = {}) {
  const three = [0, 1, 2].map((order) => {
    const props = { class: order < count ? "star won" : "star", viewBox: "0 0 24 24" };
    const star = svg("svg", { ...props, "aria-hidden": true }, svg("path", { d: STAR }));
    star.style.setProperty("--order", String(order));
    return star;
  });
  const label = `${count} of 3 stars`;
  return el(
    "span",
    { class: large ? "stars large" : "stars", role: "img", "aria-label": label },
    three,
  );
}

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  // As a popover it shows above a modal dialog too.
  const note = el("p", { class: "toast", popover: "manual", "aria-hidden": true }, text);
  document.body.append(note);
  note.showPopover();
  announce(text);
  setTimeout(() => note.remove(), TOAST_MS + text.length * TOAST_MS_PER_LETTER);
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  const close = button("Close", () => dialog.close(), { kind: "quiet icon-only", icon: "close" });
  const head = el("div", { class: "dialog-head" }, el("h2", {}, title), close);
  const dialog = el(
    "dialog",
    { class: "dialog", "aria-label": title, closedby: "any" },
    el("div", { class: "dialog-body stack" }, head, ...children),
    liveRegion("polite"),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
