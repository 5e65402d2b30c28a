/** Everybody in the league, longest streak first. */

/** @import { LeagueMember, LeagueView } from "../types/wire.js" */

import { keyed } from "../league-entry/patch.js";
import { el } from "../lib/dom.js";
import { formatDate, isolated } from "../lib/format.js";
import { button } from "../lib/widgets.js";
import { isOwner, presentMembers } from "./lookups.js";
import { openMemberTools } from "./owner-tools.js";
import { badge, memberName, shortened } from "./parts.js";
import { streakOf } from "./wording.js";

/** @param {LeagueView} view */
export function membersCard(view) {
  const byStreak = presentMembers(view).sort((a, b) => b.streak - a.streak);
  const { rows, more } = shortened(view, "members", byStreak);
  const items = rows.map((member) => memberItem(view, member));
  return [
    el("h2", { id: "members-title" }, "Members and streaks"),
    items.length > 0 ? el("ul", { class: "roll" }, items) : el("p", {}, "Nobody has joined yet."),
    more,
  ];
}

/** @param {LeagueView} view @param {LeagueMember} one */
function memberItem(view, one) {
  const { member, name, joined, streak } = one;
  const manage = button("Manage", () => openMemberTools(member), { kind: "small" });
  manage.ariaLabel = `Manage ${isolated(name)}`;
  const run = streakOf(one);
  const item = el(
    "li",
    {},
    el(
      "p",
      {},
      el("b", {}, memberName(view, member)),
      member === view.owner && [" ", badge("Owner")],
      !!run && [" ", badge(run, streak > 0 ? "gold" : "")],
      el("span", { class: "aside" }, `Joined ${formatDate(joined)}`),
    ),
    isOwner(view) && member !== view.you && keyed("manage", manage),
  );
  return keyed(member, item);
}
