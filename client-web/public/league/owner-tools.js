/** What only the owner can do, but for striking out an entry, which is in the day's table. */

/** @import { LeagueView, MemberToken } from "../types/wire.js" */

import { callLeague } from "../league-entry/league-api.js";
import { forgetMembership, membershipOf } from "../league-entry/memberships.js";
import { keyed } from "../league-entry/patch.js";
import { TIMEOUT_MS } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { verbatim } from "../lib/format.js";
import { button, openDialog, toast } from "../lib/widgets.js";
import { askForName, confirmThen, report } from "./dialogs.js";
import { openPersonalLink } from "./links.js";
import { nameOf } from "./lookups.js";
import { change, currentView, league } from "./state.js";

/** @param {LeagueView} view */
export function ownerCard({ locked }) {
  const lock = button(locked ? "Unlock league" : "Lock league", toggleLock, {
    kind: "small",
    icon: "lock",
  });
  const advice = locked
    ? "The league is locked, so nobody new can join."
    : "Once everybody is in, lock the league. Then nobody can join twice to see a board early.";
  return el(
    "section",
    { class: "card stack", "aria-labelledby": "owner-title" },
    el("h2", { id: "owner-title" }, "Owner’s tools"),
    el("p", { class: "muted small" }, advice),
    el(
      "div",
      { class: "row" },
      keyed("lock", lock),
      button("Rename league", renameLeague, { kind: "small" }),
      button("Export CSV", exportCsv, { kind: "small", icon: "download" }),
      button("Delete league", deleteLeague, { kind: "small danger" }),
    ),
  );
}

function toggleLock() {
  const locked = !currentView().locked;
  report(change("PATCH", "", { locked }), `The league is ${locked ? "locked" : "unlocked"}.`);
}

function renameLeague() {
  askForName("Rename the league", currentView().name, (name) => change("PATCH", "", { name }));
}

/** A plain link could not carry the owner's token. */
async function exportCsv() {
  const file = await fetch(`api/leagues/${league}/export.csv`, {
    headers: { authorization: `Bearer ${membershipOf(league)?.token}` },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  })
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);
  if (!file) return toast("The export did not arrive. Try again in a moment.");
  const name = `hanoi-race-league-${currentView().today}.csv`;
  el("a", { href: URL.createObjectURL(file), download: name }).click();
  toast(`Saved as ${name}.`);
}

function deleteLeague() {
  const detail = "Every result, streak and champion goes with it, for everybody and for good.";
  confirmThen(`Delete ${verbatim(currentView().name)}?`, detail, "Delete for good", async () => {
    await callLeague(league, "", { method: "DELETE" });
    forgetMembership(league);
    location.replace(document.baseURI);
  });
}

/** @param {number} member */
export function openMemberTools(member) {
  const name = nameOf(currentView(), member);
  /** @param {string} label @param {(member: number, name: string) => void} open */
  function tool(label, open, kind = "") {
    function choose() {
      dialog.close();
      open(member, verbatim(name));
    }
    return button(label, choose, { kind });
  }
  const dialog = openDialog(
    verbatim(name),
    tool("Rename", renameMember),
    tool("New personal link", renewLink),
    tool("Make owner", handOver),
    tool("Remove from league", remove, "danger"),
  );
}

/** @param {number} member @param {string} who */
function renameMember(member, who) {
  /** @param {string} name */
  const save = (name) => change("PATCH", `/members/${member}`, { name });
  const note = "After this, only the owner can change their name.";
  askForName(`Rename ${who}`, nameOf(currentView(), member), save, note);
}

/** @param {number} member @param {string} who */
function renewLink(member, who) {
  const detail =
    `This is for a lost device. ${who} keeps every result, but cannot play anywhere ` +
    "until they open the new link.";
  confirmThen(`Give ${who} a new personal link?`, detail, "Make a new link", async () => {
    /** @type {MemberToken} */
    const { token } = await callLeague(league, `/members/${member}/token`, { method: "POST" });
    const advice = el(
      "p",
      { class: "notice" },
      el("b", {}, `Send it to ${who} alone. `),
      "Whoever has it can play as them. It is shown only this once.",
    );
    openPersonalLink(`New link for ${who}`, token, advice);
  });
}

/** @param {number} member @param {string} who */
function handOver(member, who) {
  const detail = `You stay a member, and lose the owner’s tools. Only ${who} can give them back.`;
  confirmThen(`Make ${who} the owner?`, detail, "Hand over", async () => {
    await change("PATCH", "", { owner: member });
    toast(`${who} owns the league now.`);
  });
}

/** @param {number} member @param {string} who */
function remove(member, who) {
  const detail =
    "Their results stay in the tables, and this cannot be undone. " +
    "Unless the league is locked, they can join again as a new member.";
  confirmThen(`Remove ${who}?`, detail, "Remove", async () => {
    await change("DELETE", `/members/${member}`);
    toast(`${who} is no longer a member.`);
  });
}
