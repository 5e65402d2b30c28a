/** @import { Session } from "../session.js" */
import { el, fill, setText } from "../../lib/dom.js";
import { goalOf, listOf, nameOf, rulesOf, titleOf } from "../wording.js";
import { heading, whenChanged } from "./room-widgets.js";

/** @param {Session} session */
export function countdownScreen(session) {
  const title = heading();
  const goal = el("p");
  const racers = el("p", { class: "muted" });
  const dial = el("div", { class: "dial num", role: "timer" });
  // A fresh element for each number starts its animation again.
  const showSeconds = whenChanged(
    /** @param {number} seconds */ (seconds) => fill(dial, el("span", {}, seconds || "…")),
  );
  return {
    element: el("div", { class: "countdown" }, title, dial, goal, racers),
    update() {
      const { room, player } = session;
      if (!room) return;
      const names = listOf(room.players.filter(({ status }) => status).map(nameOf));
      const part = player && !player.status ? "You watch this one." : rulesOf(room.settings)[0];
      setText(title, titleOf(room));
      setText(goal, goalOf(room.settings.puzzle));
      setText(racers, `Racing: ${names}. ${part}`);
      showSeconds(Math.max(0, Math.ceil((room.zeroAt - performance.now()) / 1000)));
    },
  };
}
