/**
 * The page that a typed code or a pasted link leads to, relative to the site's root. A personal link
 * keeps its seat.
 * @param {string} text
 * @returns {string | null}
 */
export function roomPath(text) {
  const link = [...text.matchAll(/\/(r|w|c|l|replay)\/([0-9a-z-]{9,}(?:#seat=\w+)?)/gi)].at(-1);
  if (link) return `${link[1].toLowerCase()}/${link[2]}`;
  // Phones turn hyphens into dashes, and some keyboards type full-width letters. A code that is
  // copied from a sentence brings its punctuation.
  const code = text
    .normalize("NFKC")
    .replace(/[\s\p{P}]/gu, "")
    .toUpperCase();
  if (/^[0-9A-Z]{9}$/.test(code)) return `r/${code.replace(/(...)(...)/, "$1-$2-")}`;
  if (/^[0-9A-Z]{10}$/.test(code)) return `w/${code.replace(/(.{5})/, "$1-")}`;
  return null;
}
