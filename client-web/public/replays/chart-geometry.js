/** The arithmetic of the distance chart, free of the DOM. */

/** @typedef {{ms: number, left: number | null}} Point */
/** @typedef {{x: (ms: number) => number, y: (left: number) => number}} Scale */

export const DISTANCE_STEPS = [1, 2, 5, 10, 20, 50, 100];
export const TIME_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600].map(
  (seconds) => seconds * 1000,
);

/**
 * Round values from 0 to `end`, as close together as `most` gaps allow.
 * @param {number} end
 * @param {number} most
 * @param {number[]} steps The round spacings, rising.
 */
export function ticks(end, most, steps) {
  const step = steps.find((size) => end / size <= most) ?? steps[steps.length - 1];
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
}

/**
 * An SVG path that holds each distance until the next move, with a gap where one is unknown.
 * @param {Point[]} points
 * @param {number} endMs When the last distance stops being held.
 * @param {Scale} scale
 */
export function stepPath(points, endMs, { x, y }) {
  let path = "";
  let drawing = false;
  for (const [index, { ms, left }] of points.entries()) {
    if (left !== null) {
      path += drawing ? `V${round(y(left))}` : `M${round(x(ms))} ${round(y(left))}`;
      path += `H${round(x(points[index + 1]?.ms ?? endMs))}`;
    }
    drawing = left !== null;
  }
  return path;
}

/** @param {number} pixels */
function round(pixels) {
  return Math.round(pixels * 10) / 10;
}
