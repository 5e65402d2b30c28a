/** Small pieces that several of the room's views share. */

/** @import { ClientMessage, Marks } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */
import { el, fill, setText } from "../../lib/dom.js";
import { formatTime } from "../../lib/format.js";
import { NOT_ARRIVED, withStyles } from "../../lib/loading.js";
import { button, icon, openDialog, toast } from "../../lib/widgets.js";
import { clockMs, endMs } from "../../room-client/state.js";

export { nameTag } from "../../lib/name-tag.js";

const LAST_MINUTE_MS = 60_000;
const OFFLINE = "That needs the connection. Try again in a moment.";

/** Sends a command, or says that it could not. @param {Session} session
 * @param {ClientMessage} command */
export function send(session, command) {
  const sent = session.command(command);
  if (!sent) toast(OFFLINE);
  return sent;
}

/**
 * Fetches what a tap asks for, or says that it could not. A browser never asks again for a module
 * that once failed, so this does not try without the connection.
 * @template Module @param {Session} session @param {() => Promise<Module>} load
 */
export async function fetchPart(session, load) {
  if (session.status !== "live") return void toast(OFFLINE);
  return withStyles(load()).catch(() => void toast(NOT_ARRIVED));
}

/** Calls `update` now, and on each change until the dialog closes.
 * @param {Session} session @param {HTMLDialogElement} dialog @param {() => void} update */
export function keepCurrent(session, dialog, update) {
  dialog.addEventListener("close", session.subscribe(update));
  update();
}

/** A screen's heading, which takes the focus when the screen appears. */
export function heading(text = "", className = "") {
  return el("h1", { tabindex: -1, class: className || null }, text);
}

/** @param {string} href @param {string} label @param {Parameters<typeof icon>[0]} iconName */
export function linkButton(href, label, iconName, props = {}) {
  return el("a", { class: "button small", href, ...props }, icon(iconName), label);
}

/** For links out of a room: leaving its page would miss the rematch. */
export const NEW_TAB = { target: "_blank" };

/** Call the result after a redraw that moves elements, since that takes the focus from them. */
export function keepFocus() {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  return () => focused !== document.activeElement && focused?.focus({ preventScroll: true });
}

/** @param {{ player: number, name: string, level?: number | null }} person */
export function avatar({ player, name, level }) {
  const initial = name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "★";
  const props = level ? { class: "avatar computer" } : { class: "avatar", "data-initial": initial };
  const element = el("span", { ...props, "aria-hidden": true }, !!level && icon("computer"));
  element.style.setProperty("--own", colourOf(player));
  return element;
}

/** Steps by three, so that neighbours differ most. @param {number} player */
export function colourOf(player) {
  return `var(--potion-${((player * 3) % 8) + 1})`;
}

/** @typedef {Partial<Marks> & { hinted?: boolean, level?: number | null }} Marked */

/** For anybody but a computer, whose level says it all.
 * @param {Marked} racer @param {boolean} isViewer */
export function marksOf({ ghost, self_reported, bot, hinted }, isViewer) {
  const marks = { you: isViewer, ghost, "self-reported": self_reported, bot, hint: hinted };
  return Object.entries(marks).flatMap(([mark, applies]) => (applies ? [mark] : []));
}

/** @param {Marked} racer @param {boolean} isViewer */
export function badges(racer, isViewer) {
  if (racer.level) {
    const detail = el("span", { class: "level" }, ` level ${racer.level}`);
    return [el("span", { class: "badge", "data-mark": "computer" }, "computer", detail)];
  }
  return marksOf(racer, isViewer).map((mark) =>
    el("span", { class: "badge", "data-mark": mark }, mark),
  );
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

/** A large count of seconds. A fresh element for each number starts its animation again. */
export function dial() {
  const element = el("div", { class: "dial num", role: "timer", translate: "no" });
  const show = whenChanged(
    /** @param {number} seconds */ (seconds) => fill(element, el("span", {}, seconds || "…")),
  );
  return { element, show };
}

/** The race's clock, as a figure. Its label counts down the last minute. */
export function clockFigure() {
  const label = el("dt", {}, "Time");
  const time = el("span", { role: "timer", translate: "no" });
  const element = el("div", { class: "clock" }, label, el("dd", {}, time));
  return {
    element,
    /** @param {Room} room @param {number} [stoppedAt] */
    update(room, stoppedAt) {
      const ms = clockMs(room, performance.now());
      const leftMs = endMs(room) - ms;
      const closing = room.phase === "racing" && stoppedAt === undefined && leftMs < LAST_MINUTE_MS;
      setText(time, formatTime(stoppedAt ?? ms));
      setText(label, closing ? `${Math.ceil(leftMs / 1000)} s left` : "Time");
      element.classList.toggle("closing", closing);
    },
  };
}
