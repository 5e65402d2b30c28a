/** The league's link, which is for everybody, and a personal link, which is for one member. */

/** @import { Child } from "../lib/dom.js" */

import { leaguePath } from "../league-entry/league-api.js";
import { el } from "../lib/dom.js";
import { siteLink } from "../lib/site-link.js";
import { button, openDialog } from "../lib/widgets.js";
import { linkField, privateLink, qrCode } from "../sharing/private-link.js";
import { canShare, copyText, shareOrCopy, withFlags } from "../sharing/share.js";
import { currentView, league, update } from "./state.js";

/** Kept apart from its promise: browsers allow copying and sharing only straight from a click. */
let link = { url: new URL(leaguePath(league), document.baseURI).href, warning: "" };

export async function findLeagueLink() {
  link = await siteLink(leaguePath(league));
  update();
}

export function leagueUrl() {
  return link.url;
}

/** The link, and the ways to send it. */
export function invitation() {
  const field = linkField("League link", link.url);
  function share() {
    const { name } = currentView();
    const text = `Join ${name}: one puzzle a day, and no account needed.`;
    return shareOrCopy({ title: name, text, url: link.url });
  }
  const copy = () => copyText(link.url, field);
  return [
    el(
      "div",
      { class: "row send" },
      field,
      canShare() && button("Share", share, { icon: "share" }),
      button("Copy link", copy, { kind: "primary", icon: "copy" }),
    ),
    reachWarning(),
  ];
}

export function openInvitation() {
  const advice = currentView().locked
    ? "The league is locked. Anybody with this link can look, but nobody new can join."
    : "Anybody with this link can join. It never changes, so pin it in your group chat.";
  const code = qrCode(link.url, "QR code of the league’s link");
  openDialog("Invite to the league", el("p", {}, advice), invitation(), code);
}

/** @param {string} title @param {string} token @param {Child} advice @param {Child} [below] */
export function openPersonalLink(title, token, advice, below) {
  const names = { label: "Personal link", alt: "QR code of the personal link" };
  return openDialog(title, advice, reachWarning(), privateLink(personalUrl(token), names), below);
}

/** @param {string} token */
export function personalUrl(token) {
  return `${link.url}#seat=${token}`;
}

function reachWarning() {
  return !!link.warning && el("p", { class: "muted small" }, withFlags(link.warning));
}
