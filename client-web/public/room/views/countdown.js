/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */
import { el, fill, setText } from "../../lib/dom.js";
import { formatWait } from "../../lib/format.js";
import { soundSwitch } from "../../lib/sound.js";
import { goalOf, listOf, nameOf, roundOf, secondsOf, titleOf, winnerRuleOf } from "../wording.js";
import { dial, heading, whenChanged } from "./room-widgets.js";

/** @param {Session} session */
export function countdownScreen(session) {
  const { me } = session;
  const room = /** @type {Room} */ (session.room);
  const watches = session.player && !session.player.status;
  const part = watches ? "You watch this one." : winnerRuleOf(room.settings);
  const round = roundOf(room);
  const seconds = dial();
  const waits = el("ul", { class: "waits", "aria-label": "Late starts" });
  const field = el("p", { class: "muted" });

  // The host may mend a name that is on the projector just now.
  const showRacers = whenChanged(
    /** @param {Room["players"]} players */
    (players) => {
      const racers = players.filter(({ status }) => status);
      const late = racers.filter(({ wait_ms }) => wait_ms).sort((a, b) => b.wait_ms - a.wait_ms);
      const rows = late.map((racer) =>
        el(
          "li",
          { class: racer.player === me ? "mine" : null },
          racer.player === me ? "You wait " : `${nameOf(racer)} waits `,
          el("b", {}, formatWait(racer.wait_ms)),
        ),
      );
      fill(waits, rows);
      waits.hidden = late.length === 0;
      setText(field, `Racing: ${listOf(racers.map(nameOf))}. ${part}`);
    },
  );
  return {
    element: el(
      "div",
      { class: "countdown" },
      round && el("p", { class: "eyebrow" }, round),
      heading(titleOf(room)),
      seconds.element,
      el("p", {}, goalOf(room.next_puzzle)),
      waits,
      field,
      soundSwitch(),
    ),
    update() {
      const { zeroAt, players } = session.room ?? room;
      seconds.show(secondsOf(zeroAt - performance.now()));
      showRacers(players);
    },
  };
}
