/** @import { Session } from "../session.js" */
/** @import { Room } from "../state.js" */
import { el, setText } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { copyText } from "../../sharing/share.js";
import { siteLink } from "../../sharing/site-link.js";
import { waitingFor } from "../wording.js";
import { historyPanel } from "./history.js";
import { playerListPanel } from "./player-list.js";
import { resultsPanel } from "./results.js";
import { heading, linkButton, panel } from "./room-widgets.js";
import { settingsPanel } from "./settings.js";

/** A spectator's screen between races. @param {Session} session @param {boolean} overlay */
export function spectatorLobbyScreen(session, overlay) {
  const room = /** @type {Room} */ (session.room);
  const results = room.history[0];
  const status = el("p", { class: "muted" });
  const players = playerListPanel(session, status);
  const settings = settingsPanel(session);
  const lead = results
    ? resultsPanel(room, results, null)
    : el("div", { class: "card center" }, heading("The race has yet to start"));
  const columns = overlay
    ? [[lead, results ? null : players.element]]
    : [
        [lead, results ? historyPanel(room) : settings.element],
        [players.element, results && settings.element, streamingPanel(room.watch)],
      ];
  return {
    element: el(
      "div",
      { class: "between" },
      columns.map((panels) => el("div", { class: "column" }, panels)),
    ),
    update() {
      if (session.room) setText(status, waitingFor(session.room, null));
      players.update();
      settings.update();
    },
  };
}

/** @param {string} watch */
function streamingPanel(watch) {
  let url = location.href;
  siteLink(`w/${watch}`).then((link) => {
    url = link.url;
  });
  return panel(
    "Share the view",
    el(
      "p",
      { class: "muted" },
      "This page lets nobody join. Its overlay is a transparent source for streaming software.",
    ),
    el(
      "div",
      { class: "row" },
      button("Copy watch link", () => copyText(url), { kind: "small", icon: "link" }),
      linkButton(`w/${watch}?overlay`, "Open the overlay", "eye"),
    ),
  );
}
