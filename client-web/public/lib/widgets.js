/** @import { Child } from "./dom.js" */

import { announce, liveRegion } from "./announce.js";
import { el, svg, wantsLessMotion } from "./dom.js";
import { withStyles } from "./loading.js";

/** @typedef {keyof typeof ICONS} IconName */

/** Each icon is strokes on a grid of 24. */
const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8.5 5v14M15.5 5v14",
  first: "M6 5v14M18 6l-8 6 8 6z",
  previous: "m15 6-6 6 6 6",
  next: "m9 6 6 6-6 6",
  last: "M18 5v14M6 6l8 6-8 6z",
  left: "M19 12H5m6-6-6 6 6 6",
  right: "M5 12h14m-6-6 6 6-6 6",
  undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  hint: "M9.5 21h5M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8z",
  restart: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  link: "m9 15 6-6M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  flag: "M5 21V4c5-3 8 3 14 0v10c-6 3-9-3-14 0",
  check: "m5 13 4.5 4.5L19 7",
  close: "M6 6l12 12M18 6 6 18",
  settings:
    "M4 7h8m5 0h3M4 17h3m5 0h8M12 7a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M7 17a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  stats: "M6 20v-7M12 20V4M18 20V9",
  help: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .8-1 1.5M12 16.7v.1",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  users:
    "M5.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M3 20c0-7 12-7 12 0M16 5c3 1 3 5 0 6M18 15c2 1 3 2.5 3 5",
  crown: "M5 19 3 7l5.5 4L12 5l3.5 6L21 7l-2 12z",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h3v3h3v3M14 20h1M20 14v.1",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  clock: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3 2",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 8.5v.1M12 12v.1M15.5 15.5v.1",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9c1.5 2 1.5 4 0 6M19 6c3.3 4 3.3 8 0 12",
  muted: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5m0-5-5 5",
  computer: "M5 8h14v11H5zM12 8V4M9.5 13v1M14.5 13v1M2 12v3M22 12v3",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
};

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

/** The sparks are fetched at the first win, which can do without them. @param {Element} element */
export function celebrate(element) {
  if (wantsLessMotion()) return;
  withStyles(import("./sparks.js")).then(
    ({ throwSparks }) => element.isConnected && throwSparks(element),
    () => {},
  );
}

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const note = el("p", { class: "toast", "aria-hidden": true }, text);
  showOnTop(note);
  announce(text);
  setTimeout(() => note.remove(), TOAST_MS + text.length * TOAST_MS_PER_LETTER);
}

/** Only what is inside a modal dialog can show above it. @param {Element} note */
function showOnTop(note) {
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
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
    { class: "dialog", "aria-label": title },
    el("div", { class: "dialog-body stack" }, head, ...children),
    liveRegion("polite"),
  );
  closeOnBackdrop(dialog);
  dialog.addEventListener("close", () => {
    const note = dialog.querySelector(".toast");
    if (note) showOnTop(note);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A drag that only begins or ends outside, as in selecting text, leaves it open.
 * @param {HTMLDialogElement} dialog */
function closeOnBackdrop(dialog) {
  let beganOutside = false;
  /** @param {MouseEvent} event */
  const isOutside = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  };
  dialog.addEventListener("pointerdown", (event) => {
    beganOutside = isOutside(event);
  });
  dialog.addEventListener("click", (event) => {
    if (beganOutside && isOutside(event)) dialog.close();
  });
}
