/** Builds elements, and fetches their styles. Text is only ever added as text, never parsed as markup. */

/** @typedef {Record<string, unknown>} Props Attributes, and listeners such as `onclick`. */
/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, props = {}, ...children) {
  return furnish(document.createElement(tag), props, children);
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
  parent.replaceChildren(...leaves.map((leaf) => (leaf instanceof Node ? leaf : String(leaf))));
}

/**
 * Leaves unchanged text alone, which spares a layout and a screen reader's repeat.
 * @param {Node} node
 * @param {string | number} text
 */
export function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = String(text);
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

/** @type {Map<string, Promise<boolean>>} */
const sheets = new Map();

/**
 * Adds a style sheet to the page, unless it is there. Gives false if the sheet does not come,
 * rather than failing, since an unstyled screen is mostly better than none.
 * @param {string} href Relative to the site's root.
 */
export function loadStyles(href) {
  if (!sheets.has(href) && !document.querySelector(`link[href="${href}"]`)) {
    const loaded = new Promise((resolve) => {
      const [onload, onerror] = [() => resolve(true), () => resolve(false)];
      document.head.append(el("link", { rel: "stylesheet", href, onload, onerror }));
    });
    sheets.set(href, loaded);
  }
  return sheets.get(href) ?? Promise.resolve(true);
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
    } else if (value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}
