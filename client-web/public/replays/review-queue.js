/** The reviews of a race's runs, worked out one at a time as they are wanted. It has no DOM. */

/** @import { Review } from "../analysis/move-quality.js" */
/** @import { Run } from "./timeline.js" */

export class ReviewQueue {
  /** @type {Map<Run, Review>} */
  #known = new Map();
  /** @type {Map<Run, unknown>} */
  #failures = new Map();
  /** @type {Run[]} */
  #queue = [];
  /** @type {Run | undefined} */
  #underWay;
  /** @type {((run: Run) => void)[]} */
  #listeners = [];
  #obtain;

  /** @param {(run: Run) => Promise<Review>} obtain */
  constructor(obtain) {
    this.#obtain = obtain;
  }

  /** @param {Run} run */
  of(run) {
    return this.#known.get(run);
  }

  /**
   * Why the latest try for a run failed, until it is wanted again.
   * @param {Run} run
   */
  failureOf(run) {
    return this.#failures.get(run);
  }

  /** @param {Run} run */
  isPending(run) {
    return run === this.#underWay || this.#queue.includes(run);
  }

  /** @param {(run: Run) => void} listener Told when a run's review has come or has failed. */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Puts runs at the head of the queue, since the latest wanted are the ones being looked at.
   * @param {Run[]} runs
   */
  want(runs) {
    const missing = runs.filter((run) => !this.#known.has(run) && run !== this.#underWay);
    for (const run of missing) this.#failures.delete(run);
    this.#queue = [...new Set([...missing, ...this.#queue])];
    if (!this.#underWay) this.#work();
  }

  async #work() {
    for (let run = this.#queue.shift(); run; run = this.#queue.shift()) {
      this.#underWay = run;
      try {
        this.#known.set(run, await this.#obtain(run));
      } catch (error) {
        this.#failures.set(run, error);
      }
      this.#underWay = undefined;
      for (const listener of this.#listeners) listener(run);
    }
  }
}
