/** The buttons of the host's tools. Their dialogs are fetched on the first tap. */

/** @import { Session } from "../../room-client/session.js" */
import { button } from "../../lib/widgets.js";
import { matchUnderWay } from "../wording.js";
import { fetchPart } from "./room-widgets.js";

/** @param {Session} session */
export function hostDialogs(session) {
  return fetchPart(session, () => import("./host-dialogs.js"));
}

/** @param {Session} session */
export function settingsButton(session) {
  const open = async () =>
    (await fetchPart(session, () => import("./settings-form.js")))?.openSettings(session);
  const element = button("Change settings", open, { kind: "small", icon: "settings" });
  return {
    element,
    update() {
      element.hidden = !session.isHost || !session.room || !!matchUnderWay(session.room);
    },
  };
}

/** All that a host can do during a race, behind one button. @param {Session} session */
export function raceHostButton(session) {
  const open = async () => (await hostDialogs(session))?.openRaceTools(session);
  const element = button("Host tools", open, { kind: "small host-tools", icon: "settings" });
  return {
    element,
    update() {
      element.hidden = !session.isHost;
    },
  };
}
