/** @import { PlayerView } from "../../../types/wire.js" */
/** @import { LiveStanding } from "../live-standings.js" */
/** @import { Session } from "../session.js" */
import { el, setText } from "../../lib/dom.js";
import { figure } from "../../lib/widgets.js";
import { clockMs, startedRace } from "../state.js";
import { nameOf, roundOf, secondsOf, titleOf } from "../wording.js";
import { clockFigure, heading } from "./room-widgets.js";

/** The top of a watched race: what it is, its figures, and the last call. @param {Session} session */
export function createHud(session) {
  const title = heading();
  const round = el("p", { class: "eyebrow" });
  const lastCall = el("p", { class: "closing-call num", role: "timer" });
  const clock = clockFigure();
  const [par, best, home, watching] = [el("span"), el("span"), el("span"), el("span")];
  const lead = el("bdi");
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
    /** @param {LiveStanding[]} rows @param {PlayerView | null} leader */
    update(rows, leader) {
      const { room } = session;
      const race = room && startedRace(room);
      if (!room || !race) return;
      const racing = room.phase === "racing";
      const finished = rows.filter(({ racer }) => racer.status === "finished");
      const leftMs = (race.last_call ?? 0) - clockMs(room, performance.now());
      if (racing) setText(title, titleOf(room));
      setText(round, roundOf(room));
      lastCall.hidden = !racing || !race.last_call;
      setText(lastCall, `Last call: ${secondsOf(leftMs)} s`);
      clock.update(room);
      setText(par, race.par);
      setText(best, race.shortest);
      setText(home, `${finished.length}/${rows.length}`);
      setText(watching, room.spectators);
      setText(lead, leader ? nameOf(leader) : "Tied");
    },
  };
}
