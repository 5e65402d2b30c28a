/** @import { PlayerView } from "../../types/wire.js" */
/** @import { LiveStanding } from "../live-standings.js" */
/** @import { Session } from "../../room-client/session.js" */
import { el, fill, setText } from "../../lib/dom.js";
import { plainText } from "../../lib/format.js";
import { isPlaced } from "../../lib/run-outcome.js";
import { figure } from "../../lib/widgets.js";
import { clockMs, lastCallOf, startedRace } from "../../room-client/state.js";
import { nameOf, roundOf, secondsOf, titleOf } from "../wording.js";
import { clockFigure, heading, nameTag, whenChanged } from "./room-widgets.js";

/** The top of a watched race: what it is, its figures, and the last call. @param {Session} session */
export function createHud(session) {
  const title = heading();
  const round = el("p", { class: "eyebrow" });
  const lastCall = el("p", { class: "closing-call num", role: "timer" });
  const clock = clockFigure();
  const [par, best, home, watching] = [el("span"), el("span"), el("span"), el("span")];
  const lead = el("div");
  const showLeader = whenChanged(
    /** @param {string | null} name @param {string} otherwise */
    (name, otherwise) => fill(lead, name ? nameTag({ name }) : otherwise),
  );
  const leaderFigure = figure("Leader", lead);
  leaderFigure.className = "lead";
  const figures = [figure("Par", par), figure("Best possible", best), figure("Finished", home)];
  return {
    element: el(
      "div",
      { class: "hud" },
      el("div", { class: "title" }, round, title),
      lastCall,
      el(
        "dl",
        { class: "figures" },
        clock.element,
        figures,
        figure("Watching", watching),
        leaderFigure,
      ),
    ),
    /** @param {LiveStanding[]} rows @param {PlayerView | null} leader
     * @param {boolean} ranked whether those still racing can be told apart */
    update(rows, leader, ranked) {
      const { room } = session;
      const race = room && startedRace(room);
      if (!room || !race) return;
      const racing = room.phase === "racing";
      const finished = rows.filter(({ racer }) => isPlaced(racer));
      const callAt = lastCallOf(room);
      const leftMs = callAt - clockMs(room, performance.now());
      if (racing) setText(title, titleOf(room));
      setText(round, roundOf(room));
      lastCall.hidden = !racing || !callAt;
      setText(lastCall, `Last call: ${secondsOf(leftMs)} s`);
      clock.update(room);
      setText(par, race.par);
      setText(best, race.shortest);
      setText(home, `${finished.length}/${rows.length}`);
      setText(watching, room.spectators);
      showLeader(leader && plainText(nameOf(leader)), ranked || finished.length > 0 ? "Tied" : "?");
    },
  };
}
