/** The dialog that starts a league. */

/** @import { LeagueCreated } from "../types/wire.js" */

import { wordsLevel } from "../games/words.js";
import { boardNote } from "../league-entry/board-note.js";
import { joinLeague, memberNameInput } from "../league-entry/join-league.js";
import { leaguePath } from "../league-entry/league-api.js";
import { requireStorage } from "../league-entry/memberships.js";
import { patientForm } from "../league-entry/patient-form.js";
import { postJson } from "../lib/api.js";
import { el, setText } from "../lib/dom.js";
import { field, openDialog, segmented } from "../lib/widgets.js";
import { puzzleSelect } from "../room-entry/puzzle-picker.js";

const RANKINGS = { fewest: "Fewest moves", fastest: "Fastest time" };

export function openStartLeague() {
  const name = el("input", {
    required: true,
    autofocus: true,
    dir: "auto",
    autocomplete: "off",
    placeholder: "The Breakfast Club",
  });
  const puzzle = puzzleSelect(wordsLevel("medium"));
  const note = el("p", { class: "muted small", "aria-live": "polite" }, boardNote(puzzle.value));
  puzzle.onchange = () => setText(note, boardNote(puzzle.value));
  const memberName = memberNameInput();
  const hints = el("input", { type: "checkbox", checked: true });
  let ranking = "fewest";
  /** If only the joining failed, the next try needs no second league. @type {Map<string, string>} */
  const made = new Map();

  async function start() {
    requireStorage();
    const wanted = { name: name.value.trim(), puzzle: puzzle.value, ranking, hints: hints.checked };
    const league = made.get(JSON.stringify(wanted)) ?? (await create(wanted));
    made.set(JSON.stringify(wanted), league);
    await joinLeague({ league, name: wanted.name }, memberName.value.trim());
    dialog.close();
    location.assign(new URL(leaguePath(league), document.baseURI));
  }

  const options = el(
    "div",
    { class: "stack" },
    segmented("Who wins a day?", RANKINGS, ranking, (value) => {
      ranking = value;
    }),
    el("label", { class: "check" }, hints, "Allow hints"),
    el("p", { class: "muted small" }, "The board and these options stay as you set them now."),
  );
  const fields = [
    field("League name", name),
    field("Your name", memberName),
    el("div", { class: "field" }, field("Kind of board", puzzle), note),
    el("details", {}, el("summary", {}, "Options"), options),
  ];
  const submit = el("button", { class: "button primary large" }, "Start the league");
  const dialog = openDialog("Start a league", patientForm(fields, submit, start));
  dialog.classList.add("start-league");
}

/** @param {object} request */
async function create(request) {
  /** @type {LeagueCreated} */
  const { league } = await postJson("api/leagues", request);
  return league;
}
