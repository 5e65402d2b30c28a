/** The cards below a league's first screen: its tables, its members and their tools. */

/** @import { LeagueView } from "../types/wire.js" */

import { patch } from "../league-entry/patch.js";
import { byId } from "../lib/dom.js";
import { copyText } from "../sharing/share.js";
import { todayCard } from "./day-table.js";
import { leagueUrl } from "./links.js";
import { isOwner } from "./lookups.js";
import { membersCard } from "./members-card.js";
import { daysCard, scrollToLatestDay } from "./month-grid.js";
import { championsCard, monthCard } from "./month-table.js";
import { linkNudge, ownCard } from "./own-tools.js";
import { ownerCard } from "./owner-tools.js";
import { playCard } from "./play-card.js";
import { standingsText } from "./standings-text.js";
import { currentView } from "./state.js";

/** @param {LeagueView} view */
export function drawCards(view) {
  const isMember = view.you !== null;
  patch(byId("play"), isMember && playCard(view), linkNudge(view));
  patch(byId("today"), todayCard(view));
  patch(byId("month"), monthCard(view));
  patch(byId("champions"), championsCard(view));
  patch(byId("days"), daysCard(view));
  patch(byId("members"), membersCard(view));
  patch(byId("tools"), isMember && ownCard(view), isOwner(view) && ownerCard(view));
  scrollToLatestDay(view);
}

export function copyStandings() {
  return copyText(standingsText(currentView(), leagueUrl()));
}
