/** The Class switch, and the settings that it stands for. The server knows only those. */

/** @import { Ranking, Settings } from "../../types/wire.js" */
import { el } from "../../lib/dom.js";
import { checkbox } from "./checkbox.js";

/** @param {Settings} settings @param {boolean} sitsOut */
export function classSettings(settings, sitsOut) {
  const hostStarts = checkbox("Only I start races", !settings.auto_start);
  const out = checkbox("I host without racing", sitsOut);
  const covered = checkbox(
    "Covered boards",
    settings.covered,
    "Nobody sees another player’s moves until the results.",
  );
  const nicknames = checkbox(
    "Nicknames",
    settings.nicknames,
    "Whoever joins from now on gets a name like Brave Otter, and only you can change it.",
  );
  const implied = [hostStarts, out, covered];
  const isClass = () => implied.every(({ box }) => box.checked);
  const wasClass = isClass();
  const all = checkbox(
    "Class",
    wasClass,
    "You start each race and sit out, and boards are covered.",
  );
  const element = el("div", { class: "class-switch" }, all.element);
  const parts = el("div", {}, hostStarts.element, out.element, covered.element);
  let fewest = settings.ranking === "fewest";
  /** Boards that were covered only for the ranking's sake are uncovered with it. */
  let coveredByChoice = settings.covered && !fewest && !wasClass;

  function refresh() {
    all.box.checked = isClass();
    // A class is offered nicknames at once. Others find them with the rest.
    (all.box.checked || nicknames.box.checked ? element : parts).append(nicknames.element);
  }

  all.box.onchange = () => {
    for (const { box } of implied) box.checked = all.box.checked;
    covered.box.checked ||= fewest || coveredByChoice;
    refresh();
  };
  hostStarts.box.onchange = out.box.onchange = refresh;
  covered.box.onchange = () => {
    coveredByChoice = covered.box.checked;
    refresh();
  };
  refresh();

  return {
    element,
    /** The single settings, for those who want only some. */
    parts,
    /** @param {Ranking} ranking */
    followRanking(ranking) {
      fewest = ranking === "fewest";
      covered.box.checked = fewest || coveredByChoice || isClass();
      refresh();
    },
    chosen: () => ({
      auto_start: !hostStarts.box.checked,
      covered: covered.box.checked,
      nicknames: nicknames.box.checked,
      out: out.box.checked,
      startsClass: isClass() && !wasClass,
    }),
  };
}
