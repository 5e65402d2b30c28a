/** The room's id, as the address bar shows it or hides it. */

/** A hidden play id lives on in the tab's history entry, so a reload keeps both seat and secret. */
export function roomId() {
  return /** @type {string} */ (history.state?.hiddenRoom ?? location.pathname.split("/").pop());
}

export function isLinkHidden() {
  return Boolean(history.state?.hiddenRoom);
}

/**
 * While hidden, the address holds the watch id, which leads others to the watch page.
 * @param {{ room: string, watch: string }} ids @param {boolean} hidden
 */
export function setLinkHidden({ room, watch }, hidden) {
  const state = { ...history.state, hiddenRoom: hidden ? room : null };
  history.replaceState(state, "", `r/${hidden ? watch : room}`);
}

/** Empties the address of its fragment. A personal link's token waits in the history entry. */
export function takeFragment() {
  const { hash } = location;
  const link = hash.startsWith("#seat=") && { seatLink: hash.slice(6) };
  if (hash) history.replaceState({ ...history.state, ...link }, "", location.pathname);
  return hash;
}

export function hasSeatLink() {
  return typeof history.state?.seatLink === "string";
}
