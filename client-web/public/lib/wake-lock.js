/** Keeps the screen on while a page has a reason to. Where the browser cannot, nothing happens. */

/** With no touch, key or news for this long, nobody is there, and the battery matters more. */
const ABANDONED_MS = 10 * 60_000;

let wanted = false;
let abandoned = false;
let timer = 0;
/** @type {WakeLockSentinel | null} */
let lock = null;
let isAsking = false;

/** @param {boolean} on */
export function keepScreenOn(on) {
  if (on === wanted) return;
  wanted = on;
  noteActivity();
}

/** Something has happened that shows the page to be in use. */
export function noteActivity() {
  abandoned = false;
  clearTimeout(timer);
  if (wanted) timer = setTimeout(abandon, ABANDONED_MS);
  settle();
}

function abandon() {
  abandoned = true;
  settle();
}

function isNeeded() {
  return wanted && !abandoned && !document.hidden;
}

async function settle() {
  if (isAsking) return;
  if (isNeeded() && (!lock || lock.released)) {
    isAsking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    isAsking = false;
  }
  // The reason may have gone while the browser was being asked.
  if (isNeeded()) return;
  lock?.release();
  lock = null;
}

// Safari grants a first lock only in a gesture, and every browser takes it from a hidden tab.
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, noteActivity, true);
document.addEventListener("visibilitychange", noteActivity);
