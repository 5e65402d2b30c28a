/** @import { Session } from "../session.js" */
/** @import { Room } from "../state.js" */
import { el } from "../../lib/dom.js";
import { formatWait } from "../../lib/format.js";
import { soundSwitch } from "../../lib/sound.js";
import { goalOf, listOf, nameOf, roundOf, secondsOf, titleOf, winnerRuleOf } from "../wording.js";
import { dial, heading } from "./room-widgets.js";

/** @param {Session} session */
export function countdownScreen(session) {
  const { me } = session;
  const room = /** @type {Room} */ (session.room);
  const racers = room.players.filter(({ status }) => status);
  const late = racers.filter(({ wait_ms }) => wait_ms > 0).sort((a, b) => b.wait_ms - a.wait_ms);
  const watches = session.player && !session.player.status;
  const round = roundOf(room);
  const seconds = dial();
  const waits = late.map((racer) =>
    el(
      "li",
      { class: racer.player === me ? "mine" : null },
      racer.player === me ? "You wait " : `${nameOf(racer)} waits `,
      el("b", {}, formatWait(racer.wait_ms)),
    ),
  );
  const part = watches ? "You watch this one." : winnerRuleOf(room.settings);
  return {
    element: el(
      "div",
      { class: "countdown" },
      round && el("p", { class: "eyebrow" }, round),
      heading(titleOf(room)),
      seconds.element,
      el("p", {}, goalOf(room.next_puzzle)),
      late.length > 0 && el("ul", { class: "waits", "aria-label": "Late starts" }, waits),
      el("p", { class: "muted" }, `Racing: ${listOf(racers.map(nameOf))}. ${part}`),
      soundSwitch(),
    ),
    update: () => void seconds.show(secondsOf((session.room ?? room).zeroAt - performance.now())),
  };
}
