/**
 * Versioned documents in local storage. Whatever storage does, reading and writing never throw:
 * what cannot be stored is held in memory until the page closes.
 */

export const VERSION = 1;
const PREFIX = "hanoi-race:";

const TROUBLES = {
  refused: "This browser's storage is blocked or full, so scores are not being kept.",
  rubbish: "Earlier scores could not be read and are not being kept. New ones start afresh.",
  newer: "Your scores were saved by a newer Hanoi Race, so new scores are not being kept.",
};

/** Documents that storage would not take. @type {Map<string, unknown>} */
const unsaved = new Map();
/** @type {string | null} */
let trouble = null;
/** @type {((message: string) => void) | null} */
let troubleListener = null;

/**
 * @param {(message: string) => void} listener Told of the first trouble alone, past or to come.
 */
export function onStorageTrouble(listener) {
  troubleListener = listener;
  if (trouble) listener(trouble);
}

/**
 * WebKit, which is in Safari and in every browser on iOS, erases a site's storage after seven days
 * of use without a visit. It spares an app on the home screen. No feature tells of this.
 * @param {string} what Such as "your scores".
 * @returns {string | null} A sentence, or null in a browser that keeps its storage.
 */
export function erasureWarning(what) {
  const { userAgent } = navigator;
  const isWebKit = /AppleWebKit/.test(userAgent) && !/Chrom(e|ium)\//.test(userAgent);
  const isApp = "standalone" in navigator && navigator.standalone;
  if (!isWebKit || isApp || matchMedia("(display-mode: standalone)").matches) return null;
  return `This browser may forget ${what} if you stay away for a week.`;
}

/**
 * @template {object} T
 * @param {string} name
 * @param {(raw: Record<string, unknown>) => T} clean Makes a sound document of any object.
 */
export function stored(name, clean) {
  const item = PREFIX + name;

  /** Always from storage, since another tab may have written. */
  function read() {
    return clean(asObject(unsaved.get(item) ?? load(item)));
  }

  /** @param {T} value */
  function write(value) {
    const document = { ...value, version: VERSION };
    if (!isNewer(load(item)) && save(item, JSON.stringify(document))) unsaved.delete(item);
    else unsaved.set(item, document);
  }

  return {
    read,
    write,
    /** @param {(value: T) => T} change */
    update: (change) => write(change(read())),
    /** Whether the latest write reached storage. */
    isSaved: () => !unsaved.has(item),
    /** @param {() => void} listener Called when another tab writes. */
    watch(listener) {
      addEventListener("storage", (event) => {
        if (event.key === item) listener();
      });
    },
  };
}

/**
 * @param {unknown} value
 * @returns {Record<string, unknown>} The value if it is a JSON object, and otherwise an empty one.
 */
export function asObject(value) {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject ? /** @type {Record<string, unknown>} */ (value) : {};
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
export function isCount(value) {
  return Number.isSafeInteger(value) && Number(value) >= 0;
}

/** @param {Record<string, unknown>} document */
export function isNewer({ version }) {
  return isCount(version) && version > VERSION;
}

/** @param {string} item */
function load(item) {
  let text = null;
  try {
    text = localStorage.getItem(item);
  } catch {
    report("refused");
  }
  if (text === null) return {};
  const document = parseObject(text);
  if (isNewer(document)) report("newer");
  if (isNewer(document) || document.version === VERSION) return document;
  // Set aside rather than destroyed, in case its owner can mend it.
  if (save(`${item}:unreadable`, text)) localStorage.removeItem(item);
  report("rubbish");
  return {};
}

/** @param {string} text */
export function parseObject(text) {
  try {
    return asObject(JSON.parse(text));
  } catch {
    return {};
  }
}

/**
 * @param {string} item
 * @param {string} text
 */
function save(item, text) {
  try {
    localStorage.setItem(item, text);
    return true;
  } catch {
    report("refused");
    return false;
  }
}

/** @param {keyof typeof TROUBLES} kind */
function report(kind) {
  if (trouble) return;
  trouble = TROUBLES[kind];
  troubleListener?.(trouble);
}
