/** The league's link, which is for everybody, and a personal link, which is for one member. */

/** @import { Child } from "../lib/dom.js" */

import { leaguePath } from "../league-entry/league-api.js";
import { siteLink } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { button, openDialog } from "../lib/widgets.js";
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

/**
 * Others may be looking at the screen, so nothing of the link is in the page until it is asked for.
 * @param {string} title @param {string} token @param {Child} advice @param {Child} [below]
 */
export function openPersonalLink(title, token, advice, below) {
  const url = personalUrl(token);
  const field = linkField("Personal link", url);
  const secret = el("div", { class: "stack parts" });
  const toggle = button("Show link and QR code", showOrHide, { icon: "qr" });

  function showOrHide() {
    const show = !secret.hasChildNodes();
    toggle.lastChild?.replaceWith(`${show ? "Hide" : "Show"} link and QR code`);
    fill(secret, show && [qrCode(url, "QR code of the personal link"), field]);
    secret.scrollIntoView({ block: "nearest" });
  }

  const copy = button("Copy link", () => copyText(url, field), { icon: "copy" });
  const buttons = el("div", { class: "row" }, copy, toggle);
  return openDialog(title, advice, reachWarning(), buttons, secret, below);
}

/** @param {string} token */
export function personalUrl(token) {
  return `${link.url}#seat=${token}`;
}

function reachWarning() {
  return !!link.warning && el("p", { class: "muted small" }, withFlags(link.warning));
}

/** @param {string} label @param {string} value */
function linkField(label, value) {
  const field = el("input", { readonly: true, value, "aria-label": label });
  field.onfocus = () => field.select();
  return field;
}

/** The link goes in the request's body, since proxies log addresses.
 * @param {string} url @param {string} alt */
function qrCode(url, alt) {
  const holder = el("div", { class: "qr-holder" });
  fetch("api/qr", { method: "POST", body: url })
    .then((response) => (response.ok ? response.text() : Promise.reject()))
    .then((picture) => el("img", { src: `data:image/svg+xml,${encodeURIComponent(picture)}`, alt }))
    .catch(() => el("p", {}, "The QR code did not arrive. The link works without it."))
    .then((content) => fill(holder, content));
  return holder;
}
