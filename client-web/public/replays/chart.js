/** The chart of distance from the win over time. Lines differ by dashes and labels, not by colour alone. */

/** @import { Scale } from "./chart-geometry.js" */
/** @import { Review } from "../analysis/move-quality.js" */
/** @import { Run } from "./timeline.js" */
/** @typedef {{run: Run, review: Review, style: number | null}} Series */

import { lostGround, qualityOf, tally } from "../analysis/move-quality.js";
import { el, svg } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { markedName } from "../lib/run-badges.js";
import { placeOf } from "../lib/run-outcome.js";
import { DISTANCE_STEPS, stepPath, TIME_STEPS, ticks } from "./chart-geometry.js";

/** The number of `.line-style-N` classes in chart.css. */
export const LINE_STYLES = 5;

const MARGIN = { top: 12, right: 16, bottom: 26, left: 34 };
const PIXELS_PER_TIME_TICK = 80;
const PIXELS_PER_DISTANCE_TICK = 30;
/** Past this many, marks would hide the line that they are on. */
const MOST_SLIP_MARKS = 80;

/** @param {(ms: number) => void} onSeek Called with the time under a press or a drag. */
export function createChart(onSeek) {
  const drawing = svg("g");
  const cursor = svg("line", { class: "chart-cursor", y1: MARGIN.top });
  const picture = svg("svg", { role: "img" }, drawing, cursor);
  const element = el("div", { class: "chart" }, picture);
  /** @type {{lines: Series[], featured: Run | null, duration: number}} */
  let shown = { lines: [], featured: null, duration: 1 };
  let plotWidth = 0;
  let cursorMs = 0;

  /** @param {number} ms */
  const x = (ms) => MARGIN.left + (ms / shown.duration) * plotWidth;

  function draw() {
    const { lines, featured, duration } = shown;
    plotWidth = element.clientWidth - MARGIN.left - MARGIN.right;
    const plotHeight = element.clientHeight - MARGIN.top - MARGIN.bottom;
    if (plotWidth <= 0) return;
    const furthest = Math.max(1, ...lines.map(({ review }) => furthestOf(review)));
    /** @type {Scale} */
    const scale = { x, y: (left) => MARGIN.top + (1 - left / furthest) * plotHeight };
    const distances = ticks(furthest, plotHeight / PIXELS_PER_DISTANCE_TICK, DISTANCE_STEPS);
    const times = ticks(duration, plotWidth / PIXELS_PER_TIME_TICK, TIME_STEPS);
    // The featured line is drawn last, to lie on top.
    const ordered = lines.toSorted(
      (a, b) => Number(a.run === featured) - Number(b.run === featured),
    );
    drawing.replaceChildren(
      ...distances.map((left) => gridLine(left, duration, scale)),
      ...times.map((ms) => timeLabel(ms, scale)),
      ...ordered.map((line) => drawLine(line, line.run === featured, duration, scale)),
    );
    cursor.setAttribute("y2", String(scale.y(0)));
    setCursor(cursorMs);
  }

  /** @param {number} ms */
  function setCursor(ms) {
    cursorMs = ms;
    cursor.setAttribute("transform", `translate(${x(Math.min(ms, shown.duration))})`);
  }

  /** @param {MouseEvent} event */
  function seekUnder(event) {
    const offset = event.clientX - element.getBoundingClientRect().left - MARGIN.left;
    onSeek((offset / plotWidth) * shown.duration);
  }

  element.addEventListener("click", seekUnder);
  element.addEventListener("pointermove", (event) => event.buttons === 1 && seekUnder(event));
  new ResizeObserver(draw).observe(element);

  return {
    element,
    setCursor,
    /**
     * @param {Series[]} lines
     * @param {Run | null} featured The run that is drawn boldly, with its slips marked.
     * @param {number} duration
     */
    show(lines, featured, duration) {
      shown = { lines, featured, duration: Math.max(duration, 1) };
      const line = lines.find(({ run }) => run === featured);
      picture.ariaLabel = `Chart of moves from the win over time. ${line ? describe(line) : ""}`;
      draw();
    },
  };
}

/**
 * A sample of a line, for a legend.
 * @param {number} style
 */
export function lineSample(style) {
  const attributes = { class: `line-sample line-style-${style}`, "aria-hidden": "true" };
  return svg("svg", { ...attributes, viewBox: "0 0 32 8" }, svg("path", { d: "M0 4H32" }));
}

/** @param {Review} review */
function furthestOf({ left }) {
  return Math.max(...left.map((distance) => distance ?? 0));
}

/** @param {Series} line */
function describe({ run, review }) {
  const { wasted, backward } = tally(review);
  const [start, end] = [review.left[0], review.left.at(-1)].map((left) => left ?? "unknown");
  const name = markedName(run.standing);
  return `${name} goes from ${start} to ${end}. Moves that lost ground: ${wasted + backward}.`;
}

/**
 * @param {number} left
 * @param {number} duration
 * @param {Scale} scale
 */
function gridLine(left, duration, { x, y }) {
  return svg(
    "g",
    { class: "chart-grid", transform: `translate(0 ${y(left)})` },
    svg("line", { x1: x(0), x2: x(duration) }),
    svg("text", { x: x(0) - 8, dy: "0.35em" }, left === 0 ? "Win" : String(left)),
  );
}

/**
 * @param {number} ms
 * @param {Scale} scale
 */
function timeLabel(ms, { x, y }) {
  return svg("text", { class: "chart-time", x: x(ms), y: y(0) + 22 }, formatTime(ms, 0));
}

/**
 * @param {Series} line
 * @param {boolean} featured
 * @param {number} duration
 * @param {Scale} scale
 */
function drawLine({ run, review, style }, featured, duration, scale) {
  const { log, status, player } = run.standing;
  const all = review.left.map((left, n) => ({ left, ms: log[n - 1]?.ms ?? 0 }));
  const points = all.filter(({ ms }) => ms <= duration);
  const isCut = points.length < all.length;
  // A record does not say when a player resigned, so such a line ends at the last move.
  const endMs = isCut || status === "timed_out" ? duration : points[points.length - 1].ms;
  const look = style === null ? "chart-crowd" : `line-style-${style}`;
  const group = svg(
    "g",
    { class: `chart-line ${look}${featured ? " featured" : ""}`, "data-player": player },
    svg("title", { translate: "no" }, markedName(run.standing)),
    svg("path", { d: stepPath(points, endMs, scale) }),
  );
  /** @type {(ms: number, left: number) => string} */
  const at = (ms, left) => `translate(${scale.x(ms)} ${scale.y(left)})`;

  const slips = points.filter((_, n) => featured && lostGround(qualityOf(review.left, n)));
  for (const { ms, left } of slips.length <= MOST_SLIP_MARKS ? slips : []) {
    const transform = at(ms, left ?? 0);
    group.append(svg("polygon", { class: "chart-slip", points: "0,-6 6,4 -6,4", transform }));
  }
  const last = review.left.at(-1) ?? null;
  if (style !== null && last !== null && !isCut) {
    const place = String(placeOf(run.standing) ?? "–");
    const label = svg("text", { dy: "0.35em" }, place);
    const end = { class: "chart-end", transform: at(endMs, last) };
    group.append(svg("g", end, svg("circle", { r: place.length > 2 ? 14 : 9 }), label));
  }
  return group;
}
