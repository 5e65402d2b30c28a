/** What a visitor sees in place of the day's board. It is built once, so that a half-typed name stays. */

/** @import { LeagueView } from "../types/wire.js" */

import { parsePuzzle } from "../games/games.js";
import { joinLeague, memberNameInput } from "../league-entry/join-league.js";
import { patch } from "../league-entry/patch.js";
import { patientForm } from "../league-entry/patient-form.js";
import { byId, el } from "../lib/dom.js";
import { verbatim } from "../lib/format.js";
import { button, field, icon, openDialog, toast } from "../lib/widgets.js";
import { nameOf, namesake, presentMembers } from "./lookups.js";
import { openAttempt, practiceNotice } from "./play-card.js";
import { currentView, refresh } from "./state.js";
import { ONE_ATTEMPT } from "./wording.js";

/** The server has the last word. This only spares a visitor typing a name in vain. */
const MOST_MEMBERS = 200;

export function joinCard() {
  const intro = el("div", { class: "stack close" });
  const name = memberNameInput();
  const play = el("button", { class: "button primary large" }, icon("play"), "Play today");
  const later = el("button", { class: "button quiet" }, "Join and play later");
  const form = patientForm(
    [field("Your name", name), el("p", { class: "muted small" }, ONE_ATTEMPT)],
    el("div", { class: "row go" }, play, later),
    (pressed) => join(name.value.trim(), pressed !== later),
  );
  const help = button("Already a member?", explainPersonalLink, { kind: "quiet small link" });
  const props = { class: "card stack call", "aria-labelledby": "join-title" };
  return {
    element: el("section", props, intro, form, help),
    /** @param {LeagueView} view */
    update(view) {
      const closed = whyClosed(view);
      form.hidden = !!closed;
      patch(
        intro,
        el("h2", { id: "join-title" }, closed?.title ?? "Join in with today’s board"),
        el(
          "p",
          {},
          closed?.text ?? [
            parsePuzzle(view.puzzle).game.rules,
            " ",
            el("a", { href: "guide" }, "How to play"),
          ],
        ),
        !closed && practiceNotice(view),
      );
    },
  };
}

/** @param {LeagueView} view */
function whyClosed(view) {
  const owner = verbatim(nameOf(view, view.owner));
  if (view.locked) {
    return { title: "This league is locked", text: `To join, ask ${owner} to unlock it.` };
  }
  if (presentMembers(view).length < MOST_MEMBERS) return null;
  const text = `It has ${MOST_MEMBERS} members, which is as many as a league can hold.`;
  return { title: "This league is full", text };
}

/** @param {string} name @param {boolean} playNow */
async function join(name, playNow) {
  // The name may have been taken since the page was drawn, even by this browser.
  await refresh();
  const before = currentView();
  const twin = before.you === null && namesake(before, name);
  if (twin && !(await isSomebodyElse(twin.name))) return;
  await joinLeague(before, name);
  if (playNow) return openAttempt(before.today);
  await refresh();
  const view = currentView();
  if (view.you !== null) toast(`Welcome, ${verbatim(nameOf(view, view.you))}!`);
  byId("play").querySelector("h2")?.focus();
}

/** @param {string} twin @returns {Promise<boolean>} */
function isSomebodyElse(twin) {
  const name = verbatim(twin);
  const dialog = openDialog(
    `${name} is already a member`,
    el("p", {}, "Is that you? Joining again would start a second score from nothing."),
    personalLinkAdvice(),
    el(
      "div",
      { class: "row" },
      button("That’s me", () => dialog.close(), { kind: "primary" }),
      button(`I’m another ${name}`, () => dialog.close("another")),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "another"));
  });
}

function explainPersonalLink() {
  openDialog("Already a member?", personalLinkAdvice());
}

function personalLinkAdvice() {
  const view = currentView();
  const owner = view.owner === null ? "the owner" : verbatim(nameOf(view, view.owner));
  return [
    el(
      "p",
      {},
      "Open this league on the device or in the app where you joined, and press ",
      el("b", {}, "Personal link"),
      ". Open that link here, and you play as yourself in both places.",
    ),
    el("p", { class: "muted small" }, `Lost that device? Ask ${owner} for a new personal link.`),
  ];
}
