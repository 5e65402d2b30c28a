/** @import { Settings } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */
import { parsePuzzle, puzzleName } from "../../games/games.js";
import { el, fill, setText } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { planOf, winnerRuleOf } from "../wording.js";
import { settingsButton } from "./host-tools.js";
import { invitePanel } from "./invite.js";
import { nextStep } from "./next-step.js";
import { playerListPanel } from "./player-list.js";
import { fetchPart, heading, whenChanged } from "./room-widgets.js";
import { warmUp } from "./warm-up.js";

/** Before a room's first race: what is on, who is here, the invitation and one button.
 * @param {Session} session */
export function lobbyScreen(session) {
  const title = heading();
  const summary = el("p", { class: "summary muted" });
  const practice = warmUp();
  const [change, players, invite, bar] = [
    settingsButton(session),
    playerListPanel(session),
    invitePanel(session),
    nextStep(session),
  ];
  const openExtras = async () =>
    (await fetchPart(session, () => import("./room-details.js")))?.openLobbyExtras(session);
  const extras = button("Rules and room", openExtras, { kind: "small", icon: "help" });
  const showSummary = whenChanged(
    /** @param {Settings} settings @param {string} next */
    (settings, next) =>
      fill(
        summary,
        settings.match && `First up: ${puzzleName(next)}. `,
        winnerRuleOf(settings),
        settings.match?.handicap && " Even it up is on.",
        settings.covered && " Boards are covered.",
        settings.locked && " The room is locked.",
      ),
  );
  const element = el(
    "div",
    { class: "lobby" },
    el(
      "div",
      { class: "bill" },
      el("div", {}, title, summary),
      el("div", { class: "row" }, change.element, extras),
    ),
    invite.element,
    players.element,
    practice.element,
    bar.element,
  );
  return {
    element,
    update() {
      const { room, player } = session;
      if (!room) return;
      setText(title, planOf(room));
      showSummary(room.settings, room.next_puzzle);
      // One who sits out is likely to be on a projector, where the names need the room.
      practice.show(player?.out ? null : parsePuzzle(room.next_puzzle).game);
      for (const part of [change, players, invite, bar]) part.update();
    },
    destroy: () => practice.show(null),
  };
}
