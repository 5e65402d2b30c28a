/** @import { Room } from "../state.js" */
import { el } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { button, openDialog } from "../../lib/widgets.js";
import { copyText } from "../../sharing/share.js";
import { siteLink } from "../../sharing/site-link.js";
import { rulesOf } from "../rules-wording.js";
import { nameOf, titleOf } from "../wording.js";
import { linkButton } from "./room-widgets.js";

/** A room's rules and running scores, and the ways to show it to others. @param {Room} room */
export function openWatchedRoom(room) {
  let url = new URL(`w/${room.watch}`, document.baseURI).href;
  siteLink(`w/${room.watch}`).then((link) => {
    url = link.url;
  });
  const scores = room.players
    .filter(({ score }) => score.wins + score.stars > 0)
    .sort((a, b) => b.score.wins - a.score.wins || b.score.stars - a.score.stars)
    .map((seat) => {
      const { wins, stars } = seat.score;
      return `${nameOf(seat)}: ${plural(wins, "win")} · ${plural(stars, "star")}`;
    });
  /** @param {string[]} lines */
  const list = (lines) => el("ul", {}, ...lines.map((line) => el("li", {}, line)));
  openDialog(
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
    scores.length > 0 && [el("h3", {}, "Wins and stars so far"), list(scores)],
  );
}
