/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */

import { el, fill } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { siteLink } from "../../lib/site-link.js";
import { button, openDialog } from "../../lib/widgets.js";
import { copyText } from "../../sharing/share.js";
import { rulesOf } from "../rules-wording.js";
import { nameOf, titleOf, winsOf } from "../wording.js";
import { keepCurrent, linkButton, whenChanged } from "./room-widgets.js";

/** A room's rules and running scores, and the ways to show it to others.
 * @param {Session} session @param {Room} room */
export function openWatchedRoom(session, room) {
  let url = new URL(`w/${room.watch}`, document.baseURI).href;
  siteLink(`w/${room.watch}`).then((link) => {
    url = link.url;
  });
  const scores = el("div", { class: "stack" });
  const dialog = openDialog(
    "Room",
    el("p", {}, "This page lets nobody join. Its overlay is see-through, for streaming software."),
    el(
      "div",
      { class: "row" },
      button("Copy watch link", () => copyText(url), { kind: "small", icon: "link" }),
      linkButton(`w/${room.watch}?overlay`, "Open the overlay", "eye"),
    ),
    el("h3", {}, `Next: ${titleOf(room)}`),
    list(rulesOf(room.settings)),
    scores,
  );
  const showScores = whenChanged((/** @type {Room["players"]} */ players) => {
    const lines = scoreLines(players);
    scores.hidden = lines.length === 0;
    fill(scores, el("h3", {}, "Wins and stars so far"), list(lines));
  });
  keepCurrent(session, dialog, () => showScores(session.room?.players ?? []));
}

/** @param {string[]} lines */
function list(lines) {
  return el("ul", {}, ...lines.map((line) => el("li", {}, line)));
}

/** @param {Room["players"]} players */
function scoreLines(players) {
  return players
    .filter(({ score }) => score.stars > 0)
    .sort((a, b) => winsOf(b.score) - winsOf(a.score) || b.score.stars - a.score.stars)
    .map((seat) => {
      const { score } = seat;
      return `${nameOf(seat)}: ${plural(winsOf(score), "win")} · ${plural(score.stars, "star")}`;
    });
}
