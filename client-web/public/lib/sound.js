/** The way to make a sound, and the one switch that silences them all. */

/** @import { SoundName } from "./tones.js" */
import { stored } from "./storage.js";
import { button, icon } from "./widgets.js";

/** A sound that cannot begin this soon no longer belongs to its event. */
const LATE_MS = 400;
/** A hidden tab is slow, and there a sound is all that tells of the event. */
const LATE_WHEN_HIDDEN_MS = 3000;

const preference = stored("sound", (raw) => ({ ...raw, muted: raw.muted === true }));
/** @type {AudioContext | undefined} */
let context;
/** @type {Promise<typeof import("./tones.js")> | undefined} */
let tones;

/** Never throws. While sound is muted or blocked, nothing is kept for later. @param {SoundName} name */
export function play(name) {
  const deadline = performance.now() + (document.hidden ? LATE_WHEN_HIDDEN_MS : LATE_MS);
  expectSound().then((sound) => performance.now() < deadline && sound?.(name));
}

/**
 * Gets ready now, since the tab may be hidden by the time of its first sound. Safari starts audio
 * only inside a gesture, so each of those is used too.
 */
export function expectSound() {
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake, true);
  return wake();
}

async function wake() {
  try {
    if (preference.read().muted || !(context || mayStart())) return null;
    context ??= new AudioContext();
    tones ??= import("./tones.js");
    const [{ sound }] = await Promise.all([tones, context.resume()]);
    return sound.bind(null, context);
  } catch {
    return null;
  }
}

/** Asks an empty player, since an AudioContext that is made too soon logs a warning. */
function mayStart() {
  const probe = new Audio();
  probe.play().catch(() => {});
  return !probe.paused;
}

export function soundSwitch() {
  const element = button("Mute sound", toggle, { kind: "quiet icon-only sound-switch" });
  draw(element);
  return element;
}

function toggle() {
  preference.update((saved) => ({ ...saved, muted: !saved.muted }));
  drawAll();
  play("drop");
}

/** @param {Element} element */
function draw(element) {
  const { muted } = preference.read();
  element.ariaPressed = String(muted);
  element.replaceChildren(icon(muted ? "muted" : "sound"));
}

function drawAll() {
  document.querySelectorAll(".sound-switch").forEach(draw);
}

preference.watch(drawAll);
// A page that comes back from the browser's history has missed the changes since.
addEventListener("pageshow", drawAll);
