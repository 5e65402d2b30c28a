/** The challenge page: who is to be beaten, and one tap into a race against their ghosts. */

/** @import { ChallengeInfo, GhostInfo } from "../types/wire.js" */

import { parsePuzzle, puzzleName } from "../games/games.js";
import { messageOf } from "../lib/api.js";
import { byId, el, fill, setText } from "../lib/dom.js";
import { formatTime, plural } from "../lib/format.js";
import { loadPageData } from "../lib/load-page-data.js";
import { fileUrl } from "../lib/loading.js";
import { playerName, setPlayerName } from "../lib/profile.js";
import { badges } from "../lib/run-badges.js";
import { button, field, stars } from "../lib/widgets.js";
import { createRoom } from "../room-entry/create-and-join.js";
import { SELF_REPORTED_GHOST } from "../sharing/challenge-wording.js";
import { headingAround, rankGhosts, target } from "./wording.js";

const MISSING = {
  title: "No such challenge",
  text: "The link may be cut short, or the challenge may have expired. Ask your friend for a new one.",
};

const main = byId("main");
loadPageData(main, "api/challenges", MISSING, showChallenge);

/** @param {ChallengeInfo} info */
function showChallenge(info) {
  const ghosts = rankGhosts(info);
  // The best ghost may be the reader's own, in a challenge that has been sent back.
  const sender = info.ghosts[info.sender];
  const [before, after] = headingAround(sender, playerName());
  const title = puzzleName(info.is_daily ? "daily" : info.puzzle);
  const counts = "This board is a daily. If you haven’t solved it yet, this counts as your daily.";
  fill(
    main,
    el(
      "header",
      { class: "challenge-head" },
      el("img", { class: "challenge-ghost", src: fileUrl("challenge/ghost.svg"), alt: "" }),
      el("p", { class: "eyebrow" }, `${title} · Par ${info.par}`),
      el("h1", {}, before, el("bdi", {}, sender.name), after),
      el("p", {}, target(sender, info.ranking)),
      info.is_daily && el("p", { class: "muted small" }, counts),
    ),
    entryForm(info),
    el(
      "section",
      { class: "card stack" },
      el("h2", { class: "eyebrow" }, "Racing beside you"),
      el("ol", { class: "ghosts" }, ghosts.map(ghostRow)),
      ghosts.some((ghost) => ghost.self_reported) &&
        el("p", { class: "muted small" }, SELF_REPORTED_GHOST),
    ),
  );
}

/** @param {GhostInfo} ghost */
function ghostRow(ghost) {
  const score = `${formatTime(ghost.ms, 2)} · ${plural(ghost.moves, "move")}`;
  return el(
    "li",
    {},
    el("div", { class: "row" }, el("strong", {}, el("bdi", {}, ghost.name)), badges(ghost)),
    el("div", { class: "row" }, el("span", { class: "num" }, score), stars(ghost.stars)),
  );
}

/** @param {ChallengeInfo} info */
function entryForm({ challenge, puzzle, ranking, ghosts }) {
  const name = el("input", { required: true, autocomplete: "nickname", value: playerName() });
  const label = ghosts.length > 1 ? "Race the ghosts" : "Race the ghost";
  const now = el("button", { class: "button primary large" }, label);
  // The room's join screen asks for a name, so this way needs none yet.
  const later = button("Invite others first", () => openRoom(""), { kind: "quiet" });
  const problem = el("p", { class: "notice bad", role: "alert" });
  let opening = false;
  // The browser's Back button restores this page just as it was left.
  addEventListener("pageshow", () => {
    opening = false;
  });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (name.value.trim()) openRoom("#go");
    else setText(problem, "Type a name to race under.");
  }

  /** @param {"#go" | ""} hash With `#go` the room page takes a seat and starts, unasked. */
  async function openRoom(hash) {
    if (opening) return;
    opening = true;
    setText(problem, "");
    try {
      const { room } = await createRoom({ challenge, ranking });
      if (name.value.trim()) setPlayerName(name.value.trim());
      location.assign(new URL(`r/${room}${hash}`, document.baseURI));
    } catch (error) {
      opening = false;
      setText(problem, messageOf(error));
    }
  }

  const rules = `${parsePuzzle(puzzle).game.rules} Tap to lift a piece and tap again to drop it, or drag it. `;
  return el(
    "form",
    { class: "card stack", onsubmit },
    el("p", { class: "muted small" }, rules, el("a", { href: "guide" }, "How to play")),
    field("Your name", name),
    now,
    later,
    problem,
  );
}
