/** The words that no page spells out. A board can still hold one, since its player moves the tiles. */

// A copy of the engine's offensive and crude words; a test keeps the two the same.
export const CRUDE = `
ARSE COON CRAP CUMS CUNT DYKE FAGS FUCK GOOK GYPS MILF RAPE SHIT SLUT
`
  .trim()
  .split(/\s/);

/** An offensive or crude word as its first letter and dots; any other text as it is.
 * @param {string} word */
export function masked(word) {
  return CRUDE.includes(word) ? `${word[0]}•••` : word;
}
