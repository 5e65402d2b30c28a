/** What the replay page gives each of its views. It holds a type alone, so no browser fetches it. */

/** @import { RaceRecord } from "../types/wire.js" */
/** @import { ViewName } from "./url-fragment.js" */
/** @import { ReviewQueue } from "./review-queue.js" */
/** @import { Run, Timeline } from "./timeline.js" */

/**
 * @typedef {object} Replay
 * @property {RaceRecord} record
 * @property {Timeline} timeline
 * @property {ReviewQueue} reviews
 * @property {Run} followed The run that is reviewed, and bold in the chart.
 * @property {(run: Run) => void} follow
 * @property {(view: ViewName, run: Run) => string} linkTo
 */

export {};
