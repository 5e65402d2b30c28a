/** Copying and sharing, also on plain http, where browsers withhold both of their APIs. */

import { el } from "../lib/dom.js";
import { openDialog, toast } from "../lib/widgets.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/**
 * @param {string} text
 * @param {Field} [field] Where the text already shows, to be selected if it cannot be copied.
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function copyText(text, field) {
  if ((await copyByClipboard(text)) || copyBySelection(text)) {
    toast("Copied.");
    return true;
  }
  const shown = field?.value === text && field.offsetParent ? field : showInDialog(text);
  shown.focus();
  shown.select();
  toast("This browser would not copy it. The text is selected, for you to copy.");
  return false;
}

/** Marks the flags in a link's warning, so that no line breaks inside one. @param {string} text */
export function withFlags(text) {
  return text.split(/(--[a-z-]+)/).map((part, i) => (i % 2 ? el("code", {}, part) : part));
}

export function canShare() {
  return typeof navigator.share === "function";
}

/**
 * @param {{title?: string, text?: string, url?: string}} message
 * @param {Field} [field] Where the address shows. With one, only the address is copied.
 */
export async function shareOrCopy(message, field) {
  if (canShare()) {
    try {
      return await navigator.share(message);
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  await copyText([!field && message.text, message.url].filter(Boolean).join("\n"), field);
}

/** @param {string} text */
async function copyByClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} text */
function copyBySelection(text) {
  const focused = document.activeElement;
  const scratch = el("textarea", { class: "visually-hidden", readonly: true }, text);
  // Nothing outside a modal dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(scratch);
  scratch.focus({ preventScroll: true });
  scratch.select();
  const copied = document.execCommand("copy");
  scratch.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}

/** @param {string} text */
function showInDialog(text) {
  const field = el("textarea", { readonly: true, rows: 5, "aria-label": "Text to copy" }, text);
  openDialog("Copy this", field);
  return field;
}
