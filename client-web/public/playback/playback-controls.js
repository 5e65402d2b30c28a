/** The controls of every playback: play, step, scrub and speed. It draws no board. */

import { el, setText } from "../lib/dom.js";
import { formatTime, plural } from "../lib/format.js";
import { icon } from "../lib/widgets.js";
import { Playback } from "./playback.js";

const SPEEDS = [0.5, 1, 2, 4, 8, 16];

/** A hidden tab gets no frames, and its replay should wait rather than leap. */
const LONGEST_FRAME_MS = 250;

/**
 * @param {(step: number, playback: Playback) => void} onChange Called on load, on each step,
 *   and in each frame while playing. `step` counts the moves played.
 */
export function createPlaybackControls(onChange) {
  let playback = Playback.evenlyPaced(0);
  let timed = false;
  let frame = 0;

  const first = control("Go to the start", "first", () => goTo(0));
  const back = control("Step back", "previous", () => goTo(playback.step - 1));
  const toggle = control("Play", "play", playOrPause);
  const forward = control("Step forward", "next", () => goTo(playback.step + 1));
  const last = control("Go to the end", "last", () => goTo(Infinity));
  toggle.classList.add("primary");
  const slider = el("input", { type: "range", min: 0, "aria-label": "Position", oninput: scrub });
  const readout = el("span", { class: "transport-readout num" });
  const speed = el(
    "select",
    { "aria-label": "Speed" },
    SPEEDS.map((value) => el("option", { value, selected: value === 1 }, `${value}×`)),
  );
  const element = el(
    "div",
    { class: "transport", role: "group", "aria-label": "Playback" },
    slider,
    readout,
    el("div", { class: "transport-buttons" }, first, back, toggle, forward, last),
    speed,
  );

  function render() {
    const { step, time, times, duration, playing } = playback;
    const place = timed
      ? `${formatTime(time)} of ${formatTime(duration)}`
      : `${step} of ${plural(times.length, "move")}`;
    setText(readout, place);
    slider.max = String(timed ? duration : times.length);
    slider.value = String(timed ? Math.round(time) : step);
    slider.setAttribute("aria-valuetext", place);
    // Not `disabled`, which would drop the focus of one who steps to the end by keyboard.
    for (const button of [first, back]) button.ariaDisabled = String(playback.atStart);
    for (const button of [forward, last]) button.ariaDisabled = String(playback.atEnd);
    const action = playing ? "Pause" : "Play";
    if (toggle.ariaLabel !== action) {
      toggle.ariaLabel = action;
      toggle.title = action;
      toggle.replaceChildren(icon(playing ? "pause" : "play"));
    }
    onChange(step, playback);
  }

  /** @param {number} [before] The time of the previous frame. */
  function runClock(before) {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame((now) => {
      if (!playback.playing) return;
      playback.advance(Math.min(now - (before ?? now), LONGEST_FRAME_MS) * Number(speed.value));
      render();
      runClock(now);
    });
  }

  function play() {
    playback.play();
    render();
    runClock();
  }

  function pause() {
    if (!playback.playing) return;
    playback.pause();
    render();
  }

  function playOrPause() {
    if (playback.playing) pause();
    else play();
  }

  /** @param {number} step */
  function goTo(step) {
    playback.goTo(step);
    render();
  }

  /** @param {number} time */
  function seek(time) {
    playback.pause();
    playback.seek(time);
    render();
  }

  function scrub() {
    if (timed) seek(slider.valueAsNumber);
    else goTo(slider.valueAsNumber);
  }

  document.addEventListener("keydown", (event) => {
    if (element.offsetParent === null || !isForControls(event, slider)) return;
    event.preventDefault();
    if (event.key === " ") return playOrPause();
    const direction = event.key === "ArrowRight" || event.key === "ArrowUp" ? 1 : -1;
    goTo(playback.step + direction * (event.shiftKey ? Infinity : 1));
  });

  return {
    element,
    play,
    pause,
    goTo,
    seek,
    /** @param {number} moves The length of a route, to be played at an even pace. */
    loadRoute(moves) {
      timed = false;
      playback = Playback.evenlyPaced(moves);
      render();
    },
    /**
     * @param {readonly number[]} times When each move was made, never falling.
     * @param {number} duration
     */
    loadTimes(times, duration) {
      timed = true;
      playback = new Playback(times, duration);
      render();
    },
  };
}

/**
 * @param {string} label
 * @param {Parameters<typeof icon>[0]} iconName
 * @param {() => void} onclick
 */
function control(label, iconName, onclick) {
  const props = { type: "button", class: "button", "aria-label": label, title: label, onclick };
  return el("button", props, icon(iconName));
}

/**
 * Whether a key is one of ours that nothing with the focus has a use for.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} slider
 */
function isForControls(event, slider) {
  const { key, target } = event;
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return false;
  if (target === slider) return key === " " || key.startsWith("Arrow");
  if (!(target instanceof Element)) return false;
  if (target.closest("input, select, textarea, .table-wrap, .board button")) return false;
  if (target.closest("dialog") !== slider.closest("dialog")) return false;
  if (key === " ") return !target.closest("button, summary");
  return key === "ArrowLeft" || key === "ArrowRight";
}
