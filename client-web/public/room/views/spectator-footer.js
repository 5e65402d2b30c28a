/** What lies under a watcher's screen between races. All behind its buttons is fetched on the tap. */

/** @import { Session } from "../../room-client/session.js" */
import { el, setText } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { waitingFor } from "../wording.js";
import { fetchPart, linkButton, NEW_TAB } from "./room-widgets.js";

/** The ways to look back, once there is a race to look back on. @param {Session} session */
export function lookBackButtons(session) {
  const [results] = session.room?.history ?? [];
  if (!results) return [];
  /** @param {string} label @param {"share" | "clock"} icon @param {"openShare" | "openHistory"} dialog */
  const opener = (label, icon, dialog) => {
    const open = async () => {
      const dialogs = await fetchPart(session, () => import("./results-dialogs.js"));
      dialogs?.[dialog](session, session.room?.history[0] ?? results);
    };
    return button(label, open, { kind: "small", icon });
  };
  return [
    linkButton(`replay/${results.race}`, "Watch the replay", "play", NEW_TAB),
    opener("Share", "share", "openShare"),
    opener("History", "clock", "openHistory"),
  ];
}

/** @param {Session} session */
export function spectatorFooter(session) {
  const status = el("p", { class: "awaited num" });
  const open = async () => {
    const part = await fetchPart(session, () => import("./spectator-room.js"));
    if (session.room) part?.openWatchedRoom(session, session.room);
  };
  const details = button("Room", open, { kind: "small", icon: "users" });
  return {
    element: el("div", { class: "stage-foot" }, status, lookBackButtons(session), details),
    update: () => session.room && setText(status, waitingFor(session.room, null)),
  };
}
