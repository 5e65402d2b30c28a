/** The front page's rooms and leagues, which arrive behind its first screen. */

import { byId } from "../lib/dom.js";
import { showLeagues } from "./league-list.js";
import { showRecentRooms } from "./room-list.js";
import { openStartLeague } from "./start-league.js";

const start = byId("start-league", HTMLButtonElement);
start.addEventListener("click", openStartLeague);
start.disabled = false;
show();
// Back from a race, the browser may show this page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && show());

function show() {
  showRecentRooms();
  showLeagues();
}
