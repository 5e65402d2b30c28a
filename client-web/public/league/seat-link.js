/** Becomes the member that a personal link names, and loses no other without asking. */

/** @import { Membership } from "../types/wire.js" */

import { whoHolds } from "../league-entry/join-league.js";
import { membershipOf, requireStorage, saveMembership } from "../league-entry/memberships.js";
import { ApiError, messageOf } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { verbatim } from "../lib/format.js";
import { button, openDialog, toast } from "../lib/widgets.js";
import { copyText } from "../sharing/share.js";
import { personalUrl } from "./links.js";
import { league, refresh, update } from "./state.js";

const TOKEN = /^[0-9a-f]{32}$/;
const CUT_SHORT = "That personal link is not complete. Copy the whole of it, and open it again.";
const VOID = "That personal link no longer works. The league’s owner can give you a new one.";

/** The token waits in the history entry until its fate is known, so a reload carries on. */
export async function followSeatLink() {
  if (location.hash.startsWith("#seat=")) {
    // A link at the end of a sentence brings the full stop with it.
    const seatLink = location.hash.slice("#seat=".length).replace(/\W+$/, "").toLowerCase();
    history.replaceState({ seatLink }, "", location.pathname);
  }
  if (!hasSeatLink()) return;
  try {
    update({ linkProblem: await tryLink(history.state.seatLink) });
  } catch (error) {
    if (!(error instanceof ApiError) || error.code === "not_found") dropLink();
    update({ linkProblem: `Your personal link could not be used. ${messageOf(error)}` });
  }
}

export function hasSeatLink() {
  return typeof history.state?.seatLink === "string";
}

function dropLink() {
  history.replaceState(null, "");
}

/** @param {string} token @returns {Promise<string>} What is wrong with it, if anything. */
async function tryLink(token) {
  const linked = TOKEN.test(token) && (await whoHolds(league, token));
  if (!linked) {
    dropLink();
    return linked === null ? VOID : CUT_SHORT;
  }
  const held = membershipOf(league)?.token;
  const holder = held && held !== token && (await whoHolds(league, held));
  requireStorage();
  if (holder) askFirst(holder, held, linked, token);
  else take(linked, token);
  return "";
}

/** @param {Membership} linked @param {string} token */
function take({ name, member_name }, token) {
  saveMembership({ league, token, name, linkOffered: true });
  dropLink();
  toast(`You play as ${verbatim(member_name)} in this browser.`);
}

/**
 * @param {Membership} holder @param {string} held
 * @param {Membership} linked @param {string} token
 */
function askFirst(holder, held, linked, token) {
  const [was, other] = [holder, linked].map(({ member_name }) => verbatim(member_name));
  function change() {
    dialog.close();
    take(linked, token);
    refresh();
  }
  const dialog = openDialog(
    `Switch to ${other}?`,
    el("p", {}, `This browser plays as ${was} here, and the link that you opened is ${other}’s.`),
    el("p", {}, `If you switch, only ${was}’s own personal link brings ${was} back.`),
    button(`Copy ${was}’s personal link`, () => copyText(personalUrl(held)), { icon: "copy" }),
    el(
      "div",
      { class: "row" },
      button(`Stay as ${was}`, () => dialog.close(), { kind: "primary" }),
      button(`Switch to ${other}`, change, { kind: "danger" }),
    ),
  );
  dialog.addEventListener("close", dropLink);
}
