const NARROWEST_CARD = 84;
const BOARD_ASPECT = 1.6;
/** What a card spends on its name, figures and gaps. */
const FRAME = { width: 24, height: 60 };

/**
 * The number of columns that gives `count` cards the largest boards in a box. If they cannot all
 * fit, it is as many as stay readable, and the rest scroll.
 * @param {number} count @param {number} width @param {number} height
 */
export function bestColumns(count, width, height) {
  const most = Math.max(1, Math.min(count, Math.floor(width / NARROWEST_CARD)));
  /** @param {number} columns */
  const boardHeight = (columns) =>
    Math.min(
      (width / columns - FRAME.width) / BOARD_ASPECT,
      height / Math.ceil(count / columns) - FRAME.height,
    );
  let best = most;
  for (let columns = most - 1; columns >= 1; columns--) {
    if (boardHeight(columns) > boardHeight(best)) best = columns;
  }
  return best;
}
