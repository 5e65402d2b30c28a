/** Small pieces that several of the room's views share. */

/** @import { Marks } from "../../../types/wire.js" */
/** @import { Room } from "../state.js" */
import { el, fill, setText } from "../../lib/dom.js";
import { formatTime } from "../../lib/format.js";
import { button, icon, openDialog } from "../../lib/widgets.js";
import { clockMs } from "../state.js";

const LAST_MINUTE_MS = 60_000;

/** A screen's heading, which takes the focus when the screen appears. */
export function heading(text = "", className = "") {
  return el("h1", { tabindex: -1, class: className || null }, text);
}

/** @param {string} title @param {...(Node | false | null)} children */
export function panel(title, ...children) {
  const props = { class: "card stack", "aria-label": title };
  return el("section", props, el("h2", {}, title), children);
}

/** @param {string} href @param {string} label @param {Parameters<typeof icon>[0]} iconName */
export function linkButton(href, label, iconName, props = {}) {
  return el("a", { class: "button small", href, ...props }, icon(iconName), label);
}

/** For links out of a room: leaving its page would miss the rematch. */
export const NEW_TAB = { target: "_blank" };

/** @param {{ name: string }} person */
export function nameTag({ name }) {
  return el("bdi", { class: "name", title: name }, name);
}

/** @param {{ player: number, name: string }} person */
export function avatar({ player, name }) {
  const initial = name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "★";
  const element = el("span", { class: "avatar", "aria-hidden": true, "data-initial": initial });
  element.style.setProperty("--own", colourOf(player));
  return element;
}

/** Steps by three, so that neighbours differ most. @param {number} player */
export function colourOf(player) {
  return `var(--potion-${((player * 3) % 8) + 1})`;
}

/** @param {Marks & { hinted?: boolean }} racer @param {boolean} isViewer */
export function badges({ ghost, self_reported, bot, hinted }, isViewer) {
  const labels = [
    isViewer && "you",
    ghost && "ghost",
    self_reported && "self-reported",
    bot && "bot",
    hinted && "hint",
  ];
  return labels.map((label) => label && el("span", { class: "badge", "data-mark": label }, label));
}

/**
 * Wraps `draw` so that it runs only when an argument differs from last time's, and says whether
 * it ran.
 * @template {unknown[]} Args
 * @param {(...args: Args) => void} draw
 * @returns {(...args: Args) => boolean}
 */
export function whenChanged(draw) {
  /** @type {Args | null} */
  let last = null;
  return (...args) => {
    if (last?.every((value, i) => value === args[i])) return false;
    last = args;
    draw(...args);
    return true;
  };
}

/**
 * Keeps one child of `parent` for each player, so that the focus and animations outlive a redraw.
 * @template {{ element: HTMLElement, destroy?: () => void }} Row
 * @param {HTMLElement} parent @param {(player: number) => Row} create
 * @returns {(players: number[]) => Map<number, Row>}
 */
export function keyedRows(parent, create) {
  /** @type {Map<number, Row>} */
  const rows = new Map();
  return (players) => {
    for (const [player, row] of rows) {
      if (players.includes(player)) continue;
      row.element.remove();
      row.destroy?.();
      rows.delete(player);
    }
    players.forEach((player, i) => {
      const row = rows.get(player) ?? create(player);
      rows.set(player, row);
      const there = parent.children[i] ?? null;
      if (there !== row.element) parent.insertBefore(row.element, there);
    });
    return rows;
  };
}

/** A button whose label changes, and which keeps the focus when it does.
 * @param {() => void} onclick */
export function switchButton(onclick, kind = "small") {
  const element = button("", onclick, { kind });
  const label = whenChanged(
    /** @param {string} text @param {Parameters<typeof icon>[0] | null} iconName */
    (text, iconName) => fill(element, iconName && icon(iconName), text),
  );
  return { element, label };
}

/** @param {string} question @param {string} detail @param {string} verb @param {() => void} act */
export function confirmThen(question, detail, verb, act) {
  const agree = () => {
    dialog.close();
    act();
  };
  const dialog = openDialog(
    question,
    el("p", {}, detail),
    el(
      "div",
      { class: "row" },
      button(verb, agree, { kind: "danger" }),
      button("Cancel", () => dialog.close()),
    ),
  );
}

/** The race's clock, as a figure. Its label counts down the last minute. */
export function clockFigure() {
  const label = el("dt", {}, "Time");
  const time = el("span", { role: "timer" });
  const element = el("div", { class: "clock" }, label, el("dd", {}, time));
  return {
    element,
    /** @param {Room} room @param {number} [stoppedAt] */
    update(room, stoppedAt) {
      const ms = clockMs(room, performance.now());
      const leftMs = room.settings.time_limit_ms - ms;
      const closing = room.phase === "racing" && stoppedAt === undefined && leftMs < LAST_MINUTE_MS;
      setText(time, formatTime(stoppedAt ?? ms));
      setText(label, closing ? `${Math.ceil(leftMs / 1000)} s left` : "Time");
      element.classList.toggle("closing", closing);
    },
  };
}
