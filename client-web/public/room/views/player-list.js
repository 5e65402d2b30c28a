/** @import { PlayerView } from "../../../types/wire.js" */
/** @import { Session } from "../session.js" */
import { el, fill, setText } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { icon } from "../../lib/widgets.js";
import { playerOf } from "../state.js";
import { openSeatDialog } from "./host-tools.js";
import { avatar, badges, keyedRows, nameTag, panel, whenChanged } from "./room-widgets.js";

/**
 * Who is here and ready; after the first race, by their running score.
 * @param {Session} session @param {...Node} footer
 */
export function playerListPanel(session, ...footer) {
  const count = el("p", { class: "muted small head-count" });
  const list = el("ul", { class: "people" });
  const rowsFor = keyedRows(list, (player) => playerRow(session, player));
  const element = panel("Players", count, list, ...footer);
  element.classList.add("roster");
  return {
    element,
    update() {
      const { room } = session;
      if (!room) return;
      const seats = room.players.filter(({ ghost }) => !ghost).length;
      const watching = room.spectators > 0 ? ` · ${room.spectators} watching` : "";
      setText(count, `${plural(seats, "player")}${watching}`);
      const players = [...room.players].sort(
        (a, b) => b.score.wins - a.score.wins || b.score.stars - a.score.stars,
      );
      const rows = rowsFor(players.map(({ player }) => player));
      for (const seat of players) {
        const isHost = seat.player === room.host;
        rows.get(seat.player)?.draw(seat, isHost, session.isHost, room.history.length > 0);
      }
    },
  };
}

/** @param {Session} session @param {number} player */
function playerRow(session, player) {
  const about = el("div", { class: "about" });
  const state = el("span");
  const onclick = () => {
    const seat = session.room && playerOf(session.room, player);
    if (seat) openSeatDialog(session, seat);
  };
  const manage = el("button", { class: "button quiet small icon-only", onclick }, icon("settings"));
  const element = el("li", { class: "person" }, about, state, manage);

  /** @param {PlayerView} seat @param {boolean} isHost @param {boolean} byHost
   * @param {boolean} scored */
  function draw(seat, isHost, byHost, scored) {
    const { wins, stars } = seat.score;
    const marks = badges({ ...seat, hinted: false }, player === session.me);
    const score = scored && !seat.ghost && `${plural(wins, "win")} · ${plural(stars, "star")}`;
    fill(
      about,
      avatar(seat),
      el(
        "div",
        {},
        el(
          "div",
          { class: "named" },
          nameTag(seat),
          isHost && el("span", { class: "badge gold" }, "host"),
          marks,
        ),
        score && el("div", { class: "score muted small num" }, score),
      ),
    );
    const text = stateOf(seat);
    state.className = text === "Ready" ? "state badge good" : "state muted small";
    fill(state, text === "Ready" && icon("check"), text);
    manage.hidden = !byHost || isHost || seat.ghost;
    manage.ariaLabel = `Manage ${seat.name}`;
  }

  return { element, draw: whenChanged(draw) };
}

/** @param {PlayerView} seat */
function stateOf({ ghost, connected, out, ready }) {
  if (ghost) return "";
  if (!connected) return "Away";
  if (out) return "Sitting out";
  return ready ? "Ready" : "Not ready";
}
