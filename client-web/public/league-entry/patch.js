/** Redrawing in place, so that news from the server costs nobody their focus, scroll or selection. */

/** @import { Child } from "../lib/dom.js" */

import { el } from "../lib/dom.js";

/**
 * What each element was when it was drawn, since a translator may have reworded it in the page.
 * @type {WeakMap<Node, { identity: string, sentence: string | null }>}
 */
const drawn = new WeakMap();

/**
 * As `fill`, but what is already there is kept and corrected. A kept element keeps its old
 * listeners, so those must not depend on anything that its `data-key` or label does not name.
 * @param {Element} parent @param {...Child} children
 */
export function patch(parent, ...children) {
  const focused = document.activeElement;
  const model = el("div", {}, ...children);
  for (const element of model.querySelectorAll("*")) drawn.set(element, describe(element));
  patchChildren(parent, model);
  // An element that has only changed places loses the focus on the way.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}

/** @template {Element} T @param {string | number} key @param {T} element */
export function keyed(key, element) {
  element.setAttribute("data-key", String(key));
  return element;
}

/** @param {Element} element */
function describe(element) {
  const { nodeName, classList, childNodes } = element;
  const label = nodeName === "BUTTON" ? (element.ariaLabel ?? element.textContent) : classList[0];
  const hasText = [...childNodes].some((node) => node instanceof Text);
  return {
    identity: `${nodeName} ${element.getAttribute("data-key") ?? label}`,
    sentence: hasText ? element.innerHTML : null,
  };
}

/** @param {Node} node */
function identityOf(node) {
  return drawn.get(node)?.identity ?? node.nodeName;
}

/** @param {Element} parent @param {Element} model */
function patchChildren(parent, model) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const identity = identityOf(node);
    spare.set(identity, [...(spare.get(identity) ?? []), node]);
  }
  const nodes = [...model.childNodes].map((wanted) => {
    const kept = spare.get(identityOf(wanted))?.shift();
    if (kept && !kept.isEqualNode(wanted)) correct(kept, wanted);
    return kept ?? wanted;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node} node @param {Node} model */
function correct(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    node.nodeValue = model.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const [was, now] = [drawn.get(node), drawn.get(model)];
  if (now) drawn.set(node, now);
  if (!now?.sentence || now.sentence !== was?.sentence) patchChildren(node, model);
}
