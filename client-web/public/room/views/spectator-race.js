/** @import { PlayerView } from "../../../types/wire.js" */
/** @import { Session } from "../session.js" */
import { el, setText } from "../../lib/dom.js";
import { button, figure } from "../../lib/widgets.js";
import { leaderOf, liveStandings, sightOf } from "../live-standings.js";
import { startedRace } from "../state.js";
import { nameOf, titleOf } from "../wording.js";
import { raceHostButton } from "./host-tools.js";
import { createRacerCard, createRacerGrid } from "./racer-cards.js";
import { clockFigure, heading, keyedRows } from "./room-widgets.js";

/**
 * How an onlooker has chosen to watch.
 * @typedef {object} ViewOptions
 * @property {boolean} covered shows no more than the racers may see
 * @property {number | "leader" | null} focus
 * @property {boolean} [overlay]
 * @property {() => void} [onChange]
 */

const OVERLAY_CARDS = 8;
const MOST_LARGE_BOARDS = 2;
const PLACES_SHOWN = 3;

/** Every board of a race, for one who is not in it. @param {Session} session @param {ViewOptions} options */
export function spectatorRaceScreen(session, options) {
  const title = heading();
  const clock = clockFigure();
  const [par, home, watching, lead] = [el("span"), el("span"), el("span"), el("bdi")];
  const note = el("p", { class: "muted small" });
  const host = raceHostButton(session);
  const pick = (/** @type {ViewOptions["focus"]} */ focus) =>
    changeOptions({ focus: options.focus === focus ? null : focus });
  const racers = session.room?.players.filter(({ status }) => status) ?? [];
  const grid = createRacerGrid("Racers", {
    onPick: options.overlay ? undefined : pick,
    small: racers.length > MOST_LARGE_BOARDS,
  });
  const spotlight = el("ul", { class: "spotlight", "aria-label": "In focus" });
  const spotlit = keyedRows(spotlight, (player) => createRacerCard(player, { small: false }));
  const follow = button("Follow the leader", () => pick("leader"), {
    kind: "small",
    icon: "crown",
  });
  const cover = button("Hide spoilers", () => changeOptions({ covered: !options.covered }), {
    kind: "small",
    icon: "eye",
  });
  const leaderFigure = figure("Leader", lead);
  leaderFigure.className = "lead";
  const element = el(
    "div",
    { class: "gallery" },
    el(
      "div",
      { class: "hud" },
      title,
      el(
        "dl",
        { class: "figures" },
        clock.element,
        figure("Par", par),
        figure("Finished", home),
        figure("Watching", watching),
        leaderFigure,
      ),
    ),
    el("div", { class: "boards" }, spotlight, grid.element),
    el("div", { class: "controls row" }, note, follow, cover, host.element),
  );
  /** Kept through a tie, so that the camera does not jump. @type {PlayerView | null} */
  let lastLeader = null;

  /** @param {Partial<ViewOptions>} change */
  function changeOptions(change) {
    Object.assign(options, change);
    options.onChange?.();
    update();
  }

  function update() {
    const { room, player } = session;
    const race = room && startedRace(room);
    if (!room || !race) return;
    const sight = sightOf(room, null, options.covered);
    const rows = liveStandings(room, sight);
    const leader = leaderOf(rows);
    const level = rows.filter(({ place }) => place === 1).map(({ racer }) => racer);
    lastLeader = level.find((racer) => racer.player === lastLeader?.player) ?? level[0] ?? null;
    const focus = options.focus === "leader" ? lastLeader?.player : options.focus;
    const focused = rows.find(({ racer }) => racer.player === focus);
    /** A place is shown once won, or while held alone near the front.
     * @param {(typeof rows)[number]} row */
    const placed = ({ racer, place }) =>
      racer.status === "finished" ||
      (racer.status === "racing" &&
        place <= Math.min(PLACES_SHOWN, rows.length - 1) &&
        rows[place]?.place !== place);

    if (room.phase === "racing") setText(title, titleOf(room));
    clock.update(room);
    setText(par, String(race.par));
    setText(
      home,
      `${rows.filter(({ racer }) => racer.status === "finished").length}/${rows.length}`,
    );
    setText(watching, String(room.spectators));
    setText(lead, leader ? nameOf(leader) : "Level");
    setText(note, !player ? "" : player.out ? "You are sitting out." : "You race in the next one.");
    follow.ariaPressed = String(options.focus === "leader");
    cover.ariaPressed = String(options.covered);
    cover.hidden = sightOf(room, null, true) === "all";
    host.update();

    element.classList.toggle("focused", !!focused);
    spotlight.hidden = !focused;
    const large = spotlit(focused ? [focused.racer.player] : []).get(focus ?? -1);
    if (focused && large) {
      spotlight.dataset.sight = sight;
      large.draw(focused.racer, sight, race.par);
      large.rank(placed(focused) ? focused.place : null, focused.racer === leader);
    }
    grid.update(options.overlay ? rows.slice(0, focused ? 0 : OVERLAY_CARDS) : rows, {
      sight,
      par: race.par,
      placed,
      leader: leader?.player,
      focus: focused?.racer.player,
    });
  }

  return {
    element,
    update,
    destroy() {
      grid.destroy();
      spotlit([]);
    },
  };
}
