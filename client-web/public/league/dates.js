/** A board's date is the same everywhere. A moment is told by the reader's clock. */

/** @param {string} date @param {Intl.DateTimeFormatOptions} parts */
function boardDate(date, parts) {
  return new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

/** Such as "Friday 25 December". @param {string} date */
export function dayName(date) {
  return `${weekdayOf(date)} ${boardDate(date, { day: "numeric", month: "long" })}`;
}

/** @param {string} date */
export function weekdayOf(date) {
  return boardDate(date, { weekday: "long" });
}

/** @param {string} month As YYYY-MM. */
export function monthName(month) {
  return boardDate(`${month}-01`, { month: "long", year: "numeric" });
}

/** @param {string} date */
export function monthOf(date) {
  return date.slice(0, 7);
}

/** @param {string} month @param {number} months */
export function addMonths(month, months) {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return monthOf(first.toISOString());
}

/** @param {string} month */
export function datesIn(month) {
  const length = new Date(Date.parse(`${addMonths(month, 1)}-01`) - 1).getUTCDate();
  return Array.from({ length }, (_, i) => `${month}-${String(i + 1).padStart(2, "0")}`);
}

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const WEEKDAY = new Intl.DateTimeFormat("en-GB", { weekday: "long" });

/** Such as "Friday at 16:00". It names the day, since the reader's may not be the board's.
 * @param {string} timestamp */
export function momentName(timestamp) {
  const moment = new Date(timestamp);
  return `${WEEKDAY.format(moment)} at ${CLOCK.format(moment)}`;
}

/** Such as "Fri 16:00", for a table. @param {string} timestamp */
export function briefMoment(timestamp) {
  const moment = new Date(timestamp);
  return `${WEEKDAY.format(moment).slice(0, 3)} ${CLOCK.format(moment)}`;
}
