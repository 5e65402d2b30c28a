/** @import { Session } from "../session.js" */

import { siteLink } from "../../lib/api.js";
import { el, fill, loadStyles } from "../../lib/dom.js";
import { button, openDialog } from "../../lib/widgets.js";
import { copyText, withFlags } from "../../sharing/share.js";

const NO_CODE = "The QR code did not arrive. The link works without it.";

/**
 * Gives the link that opens one's own seat elsewhere. The screen may be on a projector or a
 * stream, so nothing of the link is in the page until it is asked for.
 * @param {Session} session @param {string} [reason] a first sentence
 */
export async function openPersonalLink(session, reason) {
  const { room, seat, isHost } = session;
  if (!room || !seat) return;
  const [{ url, warning }] = await Promise.all([
    siteLink(`r/${room.room}#seat=${seat.token}`),
    loadStyles("room/personal-link.css"),
  ]);
  // The dialog must not open over a race that began meanwhile.
  if (session.room?.phase !== room.phase) return;

  const field = el("input", { readonly: true, value: url, "aria-label": "Your personal link" });
  field.onfocus = () => field.select();
  const secret = el("div", { class: "personal-link stack", hidden: true });
  const toggle = button("Show link and QR code", showOrHide, { icon: "qr" });

  function copy() {
    session.remember({ linked: true });
    copyText(url, field);
  }

  function showOrHide() {
    const show = secret.hidden;
    secret.hidden = !show;
    toggle.lastChild?.replaceWith(`${show ? "Hide" : "Show"} link and QR code`);
    if (!show) return fill(secret);
    session.remember({ linked: true });
    const code = el("div", { class: "code-holder" });
    fill(secret, code, field);
    qrImage(url).then((image) => fill(code, image ?? el("p", {}, NO_CODE)));
    secret.scrollIntoView({ block: "nearest" });
  }

  const power = isHost ? "can play as you, and run this room" : "can play as you";
  return openDialog(
    "Continue on another device",
    el("p", {}, reason && `${reason} `, "Your personal link opens your seat in any browser."),
    el("p", { class: "notice" }, el("b", {}, "Keep it private. "), `Whoever has it ${power}.`),
    warning ? el("p", { class: "muted small" }, withFlags(warning)) : null,
    el("div", { class: "row" }, button("Copy link", copy, { icon: "copy" }), toggle),
    secret,
  );
}

/** The link goes in the request's body, since proxies log addresses. @param {string} url */
async function qrImage(url) {
  try {
    const response = await fetch("api/qr", { method: "POST", body: url });
    if (!response.ok) return null;
    const src = `data:image/svg+xml,${encodeURIComponent(await response.text())}`;
    return el("img", { src, alt: "QR code of your personal link" });
  } catch {
    return null;
  }
}
