/** What a player's first race can do without. The room page fetches it when it is needed. */

export { recordFinishes } from "./record-finishes.js";
export { resultsScreen } from "./views/results.js";
