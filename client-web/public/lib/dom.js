/** Builds elements. Text is only ever added as text, never parsed as markup. */

import { plainText, splitVerbatim } from "./format.js";

/** @typedef {Record<string, unknown>} Props Attributes, and listeners such as `onclick`. */
/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */

/** These hold names, keys and text to copy, which a browser's translator must leave alone. */
const UNTRANSLATED = new Set(["bdi", "code", "pre", "textarea"]);

/** What `setText` last wrote. A translator may have reworded the node itself.
 * @type {WeakMap<Element, string>} */
const written = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  if (UNTRANSLATED.has(tag)) element.translate = false;
  return furnish(element, props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, props = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const leaves = children.flat(3).filter((leaf) => leaf !== false && leaf != null);
  parent.replaceChildren(...leaves.map((leaf) => (leaf instanceof Node ? leaf : prose(`${leaf}`))));
  written.delete(parent);
}

/** One node, so that a flex box does not lay a sentence's parts out apart. @param {string} text */
function prose(text) {
  const parts = splitVerbatim(text);
  if (parts.length === 1) return text;
  return el("span", {}, ...parts.map((part, i) => (i % 2 ? el("bdi", {}, part) : part || null)));
}

/**
 * Leaves unchanged text alone, which spares a layout, a screen reader's repeat and a translation.
 * @param {Element} node
 * @param {string | number} text
 */
export function setText(node, text) {
  const wanted = String(text);
  if ((written.get(node) ?? node.textContent) !== wanted) rewrite(node, wanted);
  written.set(node, wanted);
}

/** In place if it can, since a new node has the browser try every `:has()` rule above it again.
 * @param {Element} parent @param {string} text */
function rewrite(parent, text) {
  const [content, only] = [prose(text), parent.childNodes.length === 1 && parent.firstChild];
  if (text && content === text && only instanceof Text) only.data = text;
  else fill(parent, text ? content : null);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [Type]
 * @returns {T}
 */
export function byId(id, Type) {
  const element = document.getElementById(id);
  if (!(element instanceof (Type ?? HTMLElement))) throw new Error(`The page lacks #${id}.`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

export function wantsLessMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Props} props
 * @param {Child[]} children
 */
function furnish(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value != null) element.setAttribute(name, plainText(String(value)));
  }
  fill(element, ...children);
  return element;
}
