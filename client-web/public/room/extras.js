/** What a player's first race can do without. The room page fetches it when it is needed. */

export { keepFinishes } from "./keepsakes.js";
export { galleryScreen } from "./views/gallery.js";
export { historyPanel } from "./views/history.js";
export { resultsPanel } from "./views/results.js";
