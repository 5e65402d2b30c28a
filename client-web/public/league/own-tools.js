/** What any member can do about their own place in the league. */

/** @import { LeagueView } from "../types/wire.js" */

import { callLeague } from "../league-entry/league-api.js";
import {
  forgetMembership,
  joiningToken,
  membershipOf,
  saveMembership,
  setJoiningToken,
} from "../league-entry/memberships.js";
import { el } from "../lib/dom.js";
import { verbatim } from "../lib/format.js";
import { randomToken } from "../lib/profile.js";
import { erasureWarning } from "../lib/storage.js";
import { button, openDialog, toast } from "../lib/widgets.js";
import { askForName, confirmThen } from "./dialogs.js";
import { openPersonalLink } from "./links.js";
import { isOwner, memberOf, nameOf, presentMembers } from "./lookups.js";
import { change, currentView, league, refresh, update } from "./state.js";

/** @param {LeagueView} view */
export function ownCard(view) {
  const mayRename = isOwner(view) || !memberOf(view, view.you)?.named_by_owner;
  const warning = erasureWarning("you");
  const advice = warning
    ? `${warning} Your personal link brings you back, here or on another device.`
    : "Your personal link lets you play on another device too.";
  return el(
    "section",
    { class: "card stack", "aria-labelledby": "own-title" },
    el("h2", { id: "own-title" }, "You play as ", el("bdi", {}, nameOf(view, view.you))),
    el("p", { class: "muted small" }, advice, !mayRename && " The owner chose your name."),
    el(
      "div",
      { class: "row" },
      button("Personal link", showOwnLink, { kind: "small", icon: "link" }),
      mayRename && button("Change name", rename, { kind: "small" }),
      button("Leave league", leave, { kind: "small danger" }),
    ),
  );
}

/** The owner can give anybody else a new link, but nobody can do that for the owner.
 * @param {LeagueView} view */
function whySaveLink(view) {
  const warning = erasureWarning("you");
  if (!isOwner(view)) return warning && `${warning} Save your personal link to get back in.`;
  const advice = "You own this league, so keep your personal link safe.";
  if (warning) return `${warning} ${advice} Nobody can give you a new one.`;
  return `${advice} If this browser forgets you, nobody can give you a new one.`;
}

/** @param {LeagueView} view */
export function linkNudge(view) {
  const text = view.you !== null && whySaveLink(view);
  if (!text || membershipOf(league)?.linkOffered) return null;
  return el(
    "div",
    { class: "notice nudge" },
    el("p", {}, text),
    el(
      "div",
      { class: "row" },
      button("Save my link", showOwnLink, { kind: "small", icon: "link" }),
      button("No thanks", noteLinkOffered, { kind: "small quiet" }),
    ),
  );
}

function noteLinkOffered() {
  const saved = membershipOf(league);
  if (saved) saveMembership({ ...saved, linkOffered: true });
  update();
}

function showOwnLink() {
  const token = membershipOf(league)?.token;
  if (!token) return;
  noteLinkOffered();
  const power = isOwner(currentView()) ? "play as you, and run this league" : "play as you";
  const advice = [
    el("p", {}, "Open this link in any browser, and you play as yourself there too."),
    el("p", { class: "notice" }, el("b", {}, "Keep it private. "), `Whoever has it can ${power}.`),
  ];
  function replace() {
    dialog.close();
    const detail = "The old link stops working, and your other devices will need the new one.";
    confirmThen("Replace your personal link?", detail, "Replace it", renewOwnLink);
  }
  const below = button("Replace this link", replace, { kind: "quiet small link" });
  const dialog = openPersonalLink("Your personal link", token, advice, below);
}

/** The new token is stored first, since a lost answer would otherwise lock its owner out. */
async function renewOwnLink() {
  const body = { new_token: joiningToken(league) ?? randomToken() };
  setJoiningToken(league, body.new_token);
  const isHeld = () => membershipOf(league)?.token === body.new_token;
  await change("POST", `/members/${currentView().you}/token`, body).catch((error) => {
    if (!isHeld()) throw error;
  });
  if (!isHeld()) saveMembership({ league, token: body.new_token, name: currentView().name });
  showOwnLink();
}

function rename() {
  const view = currentView();
  askForName("Change your name", nameOf(view, view.you), async (name) => {
    await change("PATCH", `/members/${view.you}`, { name });
    toast(`You play as ${verbatim(nameOf(currentView(), view.you))}.`);
  });
}

function leave() {
  const view = currentView();
  if (isOwner(view) && presentMembers(view).length > 1) {
    const text =
      "A league needs an owner. Press Manage beside another member and make them the owner, " +
      "and then you can leave.";
    openDialog("Hand the league over first", el("p", {}, text));
    return;
  }
  const detail = isOwner(view)
    ? "You are its only member. The link stays open, and whoever joins next becomes the owner."
    : "Your results stay in the tables. If you join again, you start from nothing.";
  confirmThen(`Leave ${verbatim(view.name)}?`, detail, "Leave league", async () => {
    await callLeague(league, `/members/${view.you}`, { method: "DELETE" });
    forgetMembership(league);
    await refresh();
    toast("You have left the league.");
  });
}
