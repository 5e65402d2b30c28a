/** The clock behind a replay: where it stands among a list of timed steps. It has no DOM and no timer. */

/** How long one move of an untimed route takes at normal speed. */
export const ROUTE_STEP_MS = 700;

/**
 * How many of the rising `values` are at most `limit`.
 * @param {readonly number[]} values
 * @param {number} limit
 */
export function countUpTo(values, limit) {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Playback {
  /** Steps taken. Kept apart from `time`, because moves that arrive together share one time. */
  step = 0;
  time = 0;
  playing = false;

  /**
   * @param {readonly number[]} times When each step happens, never falling.
   * @param {number} [duration] The clock's end, if it runs on after the last step.
   */
  constructor(times, duration = 0) {
    this.times = times;
    this.duration = Math.max(duration, times.at(-1) ?? 0);
  }

  /** @param {number} moves The length of a route that has no times of its own. */
  static evenlyPaced(moves) {
    return new Playback(Array.from({ length: moves }, (_, index) => (index + 1) * ROUTE_STEP_MS));
  }

  get atStart() {
    return this.step === 0 && this.time === 0;
  }

  get atEnd() {
    return this.step === this.times.length && this.time === this.duration;
  }

  /** Plays on, or from the start if it has reached the end. */
  play() {
    if (this.atEnd) this.goTo(0);
    this.playing = !this.atEnd;
  }

  pause() {
    this.playing = false;
  }

  /**
   * Stops just after a step.
   * @param {number} step
   */
  goTo(step) {
    this.playing = false;
    this.step = Math.min(Math.max(step, 0), this.times.length);
    if (step > this.times.length) this.time = this.duration;
    else this.time = this.step === 0 ? 0 : this.times[this.step - 1];
  }

  /**
   * Moves the clock. Seeking to 0 gives the untouched board, even if a move is timed at 0.
   * @param {number} time
   */
  seek(time) {
    this.time = Math.min(Math.max(time, 0), this.duration);
    this.step = time <= 0 ? 0 : countUpTo(this.times, this.time);
    if (this.atEnd) this.playing = false;
  }

  /** @param {number} elapsed Milliseconds of the recording that have gone by. */
  advance(elapsed) {
    if (this.playing && elapsed > 0) this.seek(this.time + elapsed);
  }
}
