/** Numbers and dates in words. */

/**
 * Cuts rather than rounds, as a stopwatch does.
 * @param {number} ms
 * @param {number} [decimals] From 0 to 3.
 */
export function formatTime(ms, decimals = 1) {
  const whole = Math.max(0, Math.floor(ms));
  const seconds = Math.floor(whole / 1000);
  const minutes = Math.floor(seconds / 60);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60, 2)}`;
  const fraction = decimals > 0 ? `.${pad(whole % 1000, 3).slice(0, decimals)}` : "";
  return `${lead}:${pad(seconds % 60, 2)}${fraction}`;
}

/** A late start, rounded up to a tenth of a second. @param {number} ms */
export function formatWait(ms) {
  return `${Math.ceil(ms / 100) / 10} s`;
}

/** @param {number} rounds */
export function matchName(rounds) {
  return `A match of ${rounds} rounds`;
}

/** @param {{ round: number, rounds: number }} match */
export function roundName({ round, rounds }) {
  return `Round ${round} of ${rounds}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} difference Moves less par. */
export function vsPar(difference) {
  if (difference === 0) return "par";
  return `${Math.abs(difference)} ${difference < 0 ? "under" : "over"} par`;
}

/** @param {number} difference Moves less par. */
export function againstPar(difference) {
  return difference === 0 ? "level with par" : vsPar(difference);
}

/** @param {number} rank */
export function ordinal(rank) {
  const teen = Math.floor(rank / 10) % 10 === 1;
  return `${rank}${(!teen && ["th", "st", "nd", "rd"][rank % 10]) || "th"}`;
}

/**
 * A daily's date, which is the same in every time zone.
 * @param {string} date As YYYY-MM-DD.
 */
export function formatDate(date) {
  return new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}

/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} value
 * @param {number} digits
 */
function pad(value, digits) {
  return String(value).padStart(digits, "0");
}

/**
 * Marks a name or game text inside a sentence, with Unicode's isolates, which no name can hold.
 * The DOM helpers draw the marked part so that a translator leaves it alone.
 * @param {string} text
 */
export function verbatim(text) {
  return `\u2068${text}\u2069`;
}

/** A sentence's prose at the even places, and its marked parts at the odd. @param {string} text */
export function splitVerbatim(text) {
  return text.split(/\u2068(.*?)\u2069/);
}

/** A marked sentence for the clipboard or an attribute. @param {string} text */
export function plainText(text) {
  return splitVerbatim(text)
    .map((part, i) => (i % 2 ? isolated(part) : part))
    .join("");
}

/** In plain text, keeps a right-to-left name from reordering its sentence. @param {string} name */
export function isolated(name) {
  return /[\u0590-\u08ff\ufb1d-\ufefc]/.test(name) ? verbatim(name) : name;
}
