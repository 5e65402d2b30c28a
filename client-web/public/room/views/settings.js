/** @import { Settings } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */
import { puzzleName } from "../../games/games.js";
import { el, fill, setText } from "../../lib/dom.js";
import { rulesOf } from "../rules-wording.js";
import { matchUnderWay, planOf } from "../wording.js";
import { settingsButton } from "./host-tools.js";
import { whenChanged } from "./room-widgets.js";

/** What will be played and by which rules, in full. @param {Session} session */
export function settingsPanel(session) {
  const name = el("h2");
  const rounds = el("ol", { class: "round-list" });
  const rules = el("ul", { class: "rules" });
  const change = settingsButton(session);
  const show = whenChanged(
    /** @param {Settings} settings @param {number} played @param {string} next */
    (settings, played, next) => {
      const item = (/** @type {string} */ puzzle, /** @type {number} */ i) =>
        el("li", { class: i < played ? "muted" : null }, puzzleName(i === played ? next : puzzle));
      fill(rounds, settings.match?.rounds.map(item));
      rounds.hidden = !settings.match;
      fill(
        rules,
        rulesOf(settings).map((rule) => el("li", {}, rule)),
      );
    },
  );
  const props = { class: "stack next-race", "aria-label": "Next race" };
  return {
    element: el("section", props, name, rounds, rules, change.element),
    update() {
      const { room } = session;
      if (!room) return;
      setText(name, planOf(room));
      show(room.settings, matchUnderWay(room)?.round ?? 0, room.next_puzzle);
      change.update();
    },
  };
}
