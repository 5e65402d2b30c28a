/** @import { PlayerView } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */
import { el, fill, setText } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { loadStyles } from "../../lib/loading.js";
import { button, icon } from "../../lib/widgets.js";
import { playerOf } from "../../room-client/state.js";
import { matchUnderWay, winsOf } from "../wording.js";
import { hostDialogs } from "./host-tools.js";
import { avatar, badges, fetchPart, keyedRows, nameTag, whenChanged } from "./room-widgets.js";

loadStyles("room/lobby.css");

/**
 * Who is here and ready; after the first race, by their running score. The host taps a player to
 * manage them, and anybody taps their own name to change it.
 * @param {Session} session
 */
export function playerListPanel(session) {
  const count = el("h2");
  const list = el("ul", { class: "people" });
  const rowsFor = keyedRows(list, (player) => playerRow(session, player));
  const addRival = button("Add computer", () => openRivals(session), {
    kind: "small quiet",
    icon: "computer",
  });
  const head = el("div", { class: "row spread" }, count, addRival);
  return {
    element: el("section", { class: "roster", "aria-label": "Players" }, head, list),
    update() {
      const { room, isHost } = session;
      if (!room) return;
      const seats = room.players.filter(({ ghost }) => !ghost).length;
      const watching = room.spectators > 0 ? ` · ${room.spectators} watching` : "";
      const setsRivals = isHost && !matchUnderWay(room);
      setText(count, `${plural(seats, "player")}${watching}`);
      addRival.hidden = !setsRivals;
      const players = [...room.players].sort(
        (a, b) =>
          Number(a.ghost) - Number(b.ghost) ||
          winsOf(b.score) - winsOf(a.score) ||
          b.score.stars - a.score.stars,
      );
      const rows = rowsFor(players.map(({ player }) => player));
      for (const seat of players) {
        const hosts = seat.player === room.host;
        const namesSelf = seat.player === session.me && !room.settings.nicknames;
        const managed = seat.level ? setsRivals : isHost || namesSelf;
        const state = stateOf(seat, room.settings.auto_start);
        rows.get(seat.player)?.draw(seat, state, hosts, managed, room.history.length > 0);
      }
    },
  };
}

/** @param {Session} session @param {boolean} [adding] */
async function openRivals(session, adding = true) {
  const part = await fetchPart(session, () => import("./rivals-dialog.js"));
  part?.openRivalsDialog(session, adding);
}

/** @param {Session} session @param {number} player */
function playerRow(session, player) {
  const about = el("div", { class: "about" });
  async function onclick() {
    const seat = session.room && playerOf(session.room, player);
    if (seat?.level) openRivals(session, false);
    else if (seat) (await hostDialogs(session))?.openSeatDialog(session, seat);
  }
  const manage = el("button", { type: "button", class: "manage", onclick });
  const element = el("li", { class: "person" }, about, manage);

  /** @param {PlayerView} seat @param {string} state @param {boolean} hosts
   * @param {boolean} managed @param {boolean} scored */
  function draw(seat, state, hosts, managed, scored) {
    const [wins, stars] = [winsOf(seat.score), seat.score.stars];
    const score = scored && !seat.ghost && `${plural(wins, "win")} · ${plural(stars, "star")}`;
    const shown = state === "Away" || state === "Sitting out";
    element.dataset.state = state;
    fill(
      about,
      el("span", { class: "face" }, avatar(seat), state === "Ready" && icon("check")),
      nameTag(seat),
      el(
        "span",
        { class: "tags" },
        hosts && el("span", { class: "badge gold" }, "host"),
        badges({ ...seat, hinted: false }, player === session.me),
        el("span", { class: shown ? "state badge" : "state visually-hidden" }, state),
        score && el("span", { class: "score muted num" }, score),
      ),
    );
    manage.hidden = !managed;
    manage.ariaLabel = player === session.me ? "Rename yourself" : `Manage ${seat.name}`;
  }

  return { element, draw: whenChanged(draw) };
}

/** @param {PlayerView} seat @param {boolean} readyCounts */
function stateOf({ ghost, connected, out, ready }, readyCounts) {
  if (ghost) return "";
  if (!connected) return "Away";
  if (out) return "Sitting out";
  if (!readyCounts) return "";
  return ready ? "Ready" : "Not ready";
}
