/** Where on the replay page a link's fragment leads: `#race`, `#routes`, `#review`, `#review-3`. */

/** @typedef {"race" | "review" | "routes"} ViewName */

/**
 * @param {string} hash
 * @returns {{view: ViewName, player: number | null}}
 */
export function parseFragment(hash) {
  if (hash === "#routes") return { view: "routes", player: null };
  const review = /^#review(?:-(\d+))?$/.exec(hash);
  if (!review) return { view: "race", player: null };
  return { view: "review", player: review[1] ? Number(review[1]) : null };
}

/**
 * @param {ViewName} view
 * @param {number} player
 */
export function fragmentFor(view, player) {
  return view === "review" ? `#review-${player}` : `#${view}`;
}
