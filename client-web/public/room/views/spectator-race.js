/** @import { PlayerView } from "../../types/wire.js" */
/** @import { LiveStanding, Sight } from "../live-standings.js" */
/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */
import { gameOf } from "../../games/games.js";
import { el, setText } from "../../lib/dom.js";
import { loadStyles, withStyles } from "../../lib/loading.js";
import { isPlaced } from "../../lib/run-outcome.js";
import { soundSwitch } from "../../lib/sound.js";
import { button } from "../../lib/widgets.js";
import { startedRace } from "../../room-client/state.js";
import { leaderOf, liveStandings, sightOf, waitLeft } from "../live-standings.js";
import { raceHostButton } from "./host-tools.js";
import { managedNames } from "./managed-names.js";
import { fetchPart, keyedRows } from "./room-widgets.js";
import { startingBoard } from "./spectator-boards.js";
import { createHud } from "./spectator-hud.js";
import { createLanes } from "./spectator-lanes.js";
import { lineList, OVERLAY_ROWS, pointsCell } from "./spectator-rows.js";
import { tallyKey } from "./spectator-tally.js";

loadStyles("room/watch.css");

/**
 * How an onlooker has chosen to watch.
 * @typedef {object} ViewOptions
 * @property {boolean} covered shows no more than the racers may see
 * @property {number | "leader" | null} focus
 * @property {boolean} [boards] shows large boards in their seats' order, in place of lanes
 * @property {boolean} [overlay]
 * @property {boolean} [words] lets an overlay show letters while the race is on
 * @property {() => void} [onChange]
 */

const MOST_LARGE_BOARDS = 2;
const PLACES_SHOWN = 3;
const TABLE_ROWS = 12;

/** Lanes do without the large boards. @type {typeof import("./racer-cards.js") | undefined} */
let cards;

/** The options to fall back on if they do not arrive. */
export const LANES_ONLY = { boards: false, focus: null };

export async function loadCards() {
  cards = await withStyles(import("./racer-cards.js"));
}

/** @param {ViewOptions} options */
export function needsCards({ boards, focus }) {
  return !!boards || focus !== null;
}

/** A race, for one who is not in it. @param {Session} session @param {ViewOptions} options */
export function spectatorRaceScreen(session, options) {
  const first = /** @type {Room} */ (session.room);
  const race = /** @type {NonNullable<ReturnType<typeof startedRace>>} */ (startedRace(first));
  /** The server sends no boards, so there are none to enlarge or to hide. */
  const boardless = first.settings.covered;
  const hud = createHud(session);
  const start = startingBoard(race.board);
  const key = tallyKey(race);
  const note = el("p", { class: "muted small" });
  const host = raceHostButton(session);
  const pick = (/** @type {ViewOptions["focus"]} */ focus) =>
    changeOptions({ focus: options.focus === focus ? null : focus });
  const wantsGrid = () => !!options.boards && !boardless && !!cards;
  let isGrid = wantsGrid();
  let field = createField();
  const spotlight = el("ul", { class: "spotlight", "aria-label": "In focus" });
  const spotlit = keyedRows(spotlight, (player) =>
    /** @type {NonNullable<typeof cards>} */ (cards).createRacerCard(player, {
      small: false,
      drawName: managedNames(session),
    }),
  );
  const table = lineList(session, "Match table", "match-points");
  const aside = el("aside", {}, el("h2", { class: "eyebrow" }, "Match points"), table.element);
  /** @param {string} label @param {"crown" | "eye" | "qr"} icon @param {() => void} onclick */
  const toggle = (label, icon, onclick) => button(label, onclick, { kind: "small", icon });
  const follow = toggle("Follow the leader", "crown", () => pick("leader"));
  const cover = toggle("Hide spoilers", "eye", () => changeOptions({ covered: !options.covered }));
  const boards = toggle("Big boards", "qr", () => changeOptions({ boards: !options.boards }));
  const element = el(
    "div",
    { class: "gallery" },
    hud.element,
    el("div", { class: "boards" }, start.element, spotlight, field.element, aside),
    el(
      "div",
      { class: "under" },
      key,
      el(
        "div",
        { class: "controls row" },
        note,
        !boardless && [follow, boards, cover],
        host.element,
        soundSwitch(),
      ),
    ),
  );
  /** Kept through a tie, so that the camera does not jump. @type {PlayerView | null} */
  let lastLeader = null;

  function createField() {
    const onPick = options.overlay || boardless ? undefined : pick;
    const drawName = managedNames(session);
    if (!isGrid || !cards) return createLanes(race, { onPick, drawName });
    const racers = session.room?.players.filter(({ status }) => status) ?? [];
    return cards.createRacerGrid("Racers", {
      onPick,
      drawName,
      small: racers.length > MOST_LARGE_BOARDS,
    });
  }

  /** @param {Sight} sight @param {boolean} veiled @returns {Sight} */
  function boardSight(sight, veiled) {
    if (veiled) return "counts";
    // Racers may be watching the stream, and a word that is nearly made can be read too.
    const hidesWords = options.overlay && !options.words && gameOf(race.board).hasSecretPieces;
    return hidesWords && sight === "all" ? "face-down" : sight;
  }

  /** @param {Partial<ViewOptions>} change */
  async function changeOptions(change) {
    Object.assign(options, change);
    options.onChange?.();
    update();
    if (cards || !needsCards(options)) return;
    await fetchPart(session, loadCards);
    if (element.isConnected) changeOptions(cards ? {} : LANES_ONLY);
  }

  function update() {
    const { room, player } = session;
    if (!room || startedRace(room)?.race !== race.race) return;
    if (isGrid !== wantsGrid()) {
      const old = field;
      isGrid = !isGrid;
      field = createField();
      old.element.replaceWith(field.element);
      old.destroy();
    }
    const sight = sightOf(room, null, options.covered);
    // One whose own board is still covered must not find it on the projector.
    const veiled =
      (options.covered || boardless) && room.players.some((racer) => waitLeft(room, racer));
    const cardSight = boardSight(sight, veiled);
    const rows = liveStandings(room, sight);
    const leader = leaderOf(rows);
    const level = rows.filter(({ place }) => place === 1).map(({ racer }) => racer);
    lastLeader = level.find((racer) => racer.player === lastLeader?.player) ?? level[0] ?? null;
    const focus = options.focus === "leader" ? lastLeader?.player : options.focus;
    const focused =
      boardless || !cards ? undefined : rows.find(({ racer }) => racer.player === focus);
    /** On a card, a place is shown once won, or while held alone near the front.
     * @param {LiveStanding} row */
    const placed = ({ racer, place }) =>
      isPlaced(racer) ||
      (racer.status === "racing" &&
        place <= Math.min(PLACES_SHOWN, rows.length - 1) &&
        rows[place]?.place !== place);

    hud.update(rows, leader, sight === "all");
    // A latecomer who races this board next must not study it.
    const racesItNext = options.covered && !!player && !player.out;
    start.show(boardless && !veiled && !racesItNext && !options.overlay);
    key.hidden = sight === "all" || isGrid || (!!options.overlay && !!focused);
    setText(note, !player ? "" : player.out ? "You are sitting out." : "You race in the next one.");
    follow.ariaPressed = String(options.focus === "leader");
    boards.ariaPressed = String(!!options.boards);
    cover.ariaPressed = String(options.covered);
    cover.hidden = sightOf(room, null, true) === "all" && !room.settings.match?.handicap;
    host.update();

    // Before the first round's results, a table would be all zeros.
    const entries = room.match?.table.some(({ points }) => points > 0) ? room.match.table : [];
    aside.hidden = entries.length === 0 || (!!options.overlay && !!focused);
    table.show(
      entries
        .slice(0, options.overlay ? OVERLAY_ROWS : TABLE_ROWS)
        .map((person) => ({ person, place: person.rank, cells: () => pointsCell(person.points) })),
    );

    element.classList.toggle("focused", !!focused);
    spotlight.hidden = !focused;
    const large = spotlit(focused ? [focused.racer.player] : []).get(focus ?? -1);
    if (focused && large) {
      spotlight.dataset.sight = cardSight;
      large.draw(focused.racer, cardSight, race.par, waitLeft(room, focused.racer));
      large.rank(placed(focused) ? focused.place : null, focused.racer === leader);
    }
    const look = {
      room,
      sight: cardSight,
      courseSight: sight,
      par: race.par,
      placed,
      leader: leader?.player,
      focus: focused?.racer.player,
    };
    field.update(options.overlay ? rows.slice(0, focused ? 0 : OVERLAY_ROWS) : rows, look);
  }

  return {
    element,
    update,
    destroy() {
      field.destroy();
      table.destroy();
    },
  };
}
