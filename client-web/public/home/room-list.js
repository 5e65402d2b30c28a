/** The front page's list of the rooms that this browser was last in. */

/** @import { RecentRoom } from "../room-entry/recent-rooms.js" */

import { puzzleName } from "../games/games.js";
import { announce } from "../lib/announce.js";
import { ApiError, getJson } from "../lib/api.js";
import { byId, el, fill } from "../lib/dom.js";
import { matchName, plural } from "../lib/format.js";
import { button } from "../lib/widgets.js";
import {
  forgetRoom,
  onlyComputers,
  recentRooms,
  watchRecentRooms,
} from "../room-entry/recent-rooms.js";

watchRecentRooms(draw);

/** Shows the list at once, and then drops the rooms that the server says are gone. */
export function showRecentRooms() {
  draw();
  for (const { room } of recentRooms()) {
    getJson(`api/rooms/${room}`).catch((error) => {
      // A server that is merely out of reach says nothing about the room.
      if (!(error instanceof ApiError) || error.code !== "room_not_found") return;
      forgetRoom(room);
      draw();
    });
  }
}

function draw() {
  const rooms = recentRooms();
  byId("recent").hidden = rooms.length === 0;
  fill(byId("recent-rooms"), rooms.map(row));
}

/** The code is left out, since a host may have hidden it from a projector. @param {RecentRoom} recent */
function row(recent) {
  const { room, puzzle, rounds } = recent;
  const company = companyOf(recent);
  const title = rounds > 0 ? matchName(rounds) : puzzleName(puzzle);
  function forget() {
    forgetRoom(room);
    draw();
    announce("Room forgotten.");
    byId(recentRooms().length > 0 ? "recent-title" : "create").focus({ preventScroll: true });
  }
  const link = el(
    "a",
    { href: `r/${room}` },
    el("b", {}, company),
    " ",
    el("span", { class: "muted small" }, title),
  );
  const options = { kind: "quiet icon-only", icon: /** @type {const} */ ("close") };
  return el("li", { class: "card" }, link, button(`Forget: ${company}, ${title}`, forget, options));
}

/** @param {RecentRoom} recent */
function companyOf(recent) {
  const { others, people, rivals } = recent;
  if (onlyComputers(recent)) return `With ${plural(rivals, "computer")}`;
  const unnamed = people - others.length;
  // Isolated, so that a name written right to left cannot reorder the rest.
  const parts = others.map((name) => `\u2068${name}\u2069`);
  if (unnamed > 0) parts.push(`${unnamed} more`);
  return parts.length > 0
    ? `With ${new Intl.ListFormat("en-GB").format(parts)}`
    : "Just you so far";
}
