/** The oldest browsers that the client runs in, and what MDN's compatibility data says they have. */

import { createRequire } from "node:module";

const DATA = createRequire(import.meta.url)("@mdn/browser-compat-data");

const [SAFARI, CHROMIUM, FIREFOX] = ["16.4", "111", "121"];

export const FLOOR = {
  safari: SAFARI,
  safari_ios: SAFARI,
  chrome: CHROMIUM,
  chrome_android: CHROMIUM,
  firefox: FIREFOX,
  firefox_android: FIREFOX,
};

/** The data's entry for a feature such as `css.properties.mask`, if it has one. */
export function entryOf(feature) {
  const step = (entry, key) => (entry && Object.hasOwn(entry, key) ? entry[key] : undefined);
  return feature.split(".").reduce(step, DATA);
}

/** The features directly under another, by their last names. */
export function partsOf(feature) {
  return Object.keys(entryOf(feature) ?? {}).filter((key) => key !== "__compat");
}

/** The browsers of the floor that lack a feature, given the prefixes that it is also written with. */
export function lacking(feature, prefixes = []) {
  const support = entryOf(feature)?.__compat?.support ?? {};
  return Object.keys(FLOOR).filter(
    (name) => support[name] && !has([support[name]].flat(), FLOOR[name], prefixes),
  );
}

function has(spans, version, prefixes) {
  const current = spans.filter(
    ({ version_added, version_removed, alternative_name, flags }) =>
      isReached(version_added, version) &&
      !isReached(version_removed, version) &&
      !alternative_name &&
      !flags,
  );
  // Partial support will do, unless a prefix would have made it whole.
  const isPrefixed = current.some(({ prefix }) => prefix);
  return current.some(({ prefix, partial_implementation }) =>
    prefix ? prefixes.includes(prefix) : !(partial_implementation && isPrefixed),
  );
}

/** A release is a number, `≤` and a number, "preview", or false for never. */
function isReached(release, version) {
  const number = /[\d.]+/.exec(release)?.[0];
  return !!number && number.localeCompare(version, "en", { numeric: true }) <= 0;
}
