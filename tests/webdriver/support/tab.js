/** What a person does in a tab and sees there, the same in either browser. */

import { isDeepStrictEqual } from "node:util";
import { expect } from "@playwright/test";

export const ENTER = "\uE007";

const OFTEN = { intervals: [50, 100] };

export class Tab {
  #driver;
  #pointerType;

  constructor(driver, { touch }) {
    this.#driver = driver;
    this.#pointerType = touch ? "touch" : "mouse";
  }

  goto(url) {
    return this.#driver.goto(url);
  }

  reload() {
    return this.#driver.reload();
  }

  async screenshot() {
    return Buffer.from(await this.#driver.screenshot(), "base64");
  }

  /** Calls a function in the page. Its arguments and its result pass as JSON. */
  async evaluate(script, ...args) {
    const call = `(${script})(...${JSON.stringify(args)})`;
    return JSON.parse(await this.#driver.evaluate(`JSON.stringify(${call} ?? null)`));
  }

  /** Expects something of a function's result, sooner or later. A page that is leaving throws. */
  expect(script, ...args) {
    const look = () => this.evaluate(script, ...args).catch((error) => ({ error }));
    return expect.poll(look, { ...OFTEN, message: args.join(" ") || undefined });
  }

  /** Waits until the visible matches of a selector have these texts, or match these patterns. */
  expectText(selector, ...texts) {
    const wanted = texts.map((text) =>
      text instanceof RegExp ? expect.stringMatching(text) : text,
    );
    return this.expect(visibleTexts, selector).toEqual(wanted);
  }

  /** Clicks or taps the first visible match, or the first with a text. */
  async click(selector, text = null) {
    await this.#point([moveTo(await this.#centreOf(selector, text)), DOWN, UP]);
  }

  press(label) {
    return this.click("button, a", label);
  }

  async drag(from, to) {
    const [start, end] = [await this.#centreOf(from), await this.#centreOf(to)];
    const between = { x: Math.round((start.x + end.x) / 2), y: start.y - 20 };
    await this.#point([moveTo(start), DOWN, moveTo(between), moveTo(end), UP]);
  }

  async type(keys) {
    const actions = [...keys].flatMap((value) => [
      { type: "keyDown", value },
      { type: "keyUp", value },
    ]);
    await this.#driver.perform({ type: "key", id: "keyboard", actions });
  }

  #point(actions) {
    const parameters = { pointerType: this.#pointerType };
    return this.#driver.perform({ type: "pointer", id: "pointer", parameters, actions });
  }

  /** Waits until the element is enabled, uncovered and at rest. */
  async #centreOf(selector, text = null) {
    let centre;
    await expect(async () => {
      const earlier = centre;
      centre = await this.evaluate(reachableCentre, selector, text);
      expect(isDeepStrictEqual(centre, earlier), `${text ?? selector} is at rest`).toBe(true);
    }).toPass({ ...OFTEN, timeout: 45_000 });
    return centre;
  }
}

const DOWN = { type: "pointerDown", button: 0 };
const UP = { type: "pointerUp", button: 0 };
const moveTo = ({ x, y }) => ({ type: "pointerMove", x, y, duration: 0 });

function visibleTexts(selector) {
  return [...document.querySelectorAll(selector)]
    .filter((node) => node.getClientRects().length > 0)
    .map((node) => node.textContent.trim());
}

function reachableCentre(selector, text) {
  const node = [...document.querySelectorAll(selector)].find(
    (node) => node.getClientRects().length > 0 && (!text || node.textContent.trim() === text),
  );
  if (!node || node.disabled) throw new Error(`${text ?? selector} is missing or disabled.`);
  const box = node.getBoundingClientRect();
  const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  if (node.contains(document.elementFromPoint(x, y))) return { x, y };
  node.scrollIntoView({ block: "center", behavior: "instant" });
  throw new Error(`${text ?? selector} is covered or out of sight.`);
}
