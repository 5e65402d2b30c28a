/** The room page of a host who sits out, and whose screen is likely to be on a projector. */

/** @import { Session } from "../../room-client/session.js" */
/** @import { ViewOptions } from "./spectator-race.js" */
import { el } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { nextStep } from "./next-step.js";
import { openRoom } from "./room-dialog.js";
import { lookBackButtons } from "./spectator-footer.js";
import { spectatorChoice } from "./spectator-screens.js";

/** Covered, since the racers can see it. The host's changes last from race to race.
 * @type {ViewOptions} */
const options = { covered: true, focus: null };

/** @param {Session} session */
export function projectorChoice(session) {
  return spectatorChoice(session, options, () => {
    const step = nextStep(session);
    const room = button("Room", () => openRoom(session), { kind: "small", icon: "users" });
    return {
      element: el("div", { class: "stage-foot" }, lookBackButtons(session), room, step.element),
      update: step.update,
    };
  });
}
