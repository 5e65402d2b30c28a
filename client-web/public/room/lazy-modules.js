/** What a player's first race can do without. The room page fetches it when it is needed. */

export { recordFinishes } from "./record-finishes.js";
export { historyPanel } from "./views/history.js";
export { resultsPanel } from "./views/results.js";
export { spectatorRaceScreen } from "./views/spectator-race.js";
