/** @import { Session } from "../../room-client/session.js" */

import { el } from "../../lib/dom.js";
import { loadStyles } from "../../lib/loading.js";
import { siteLink } from "../../lib/site-link.js";
import { openDialog } from "../../lib/widgets.js";
import { privateLink } from "../../sharing/private-link.js";
import { withFlags } from "../../sharing/share.js";

/**
 * Gives the link that opens one's own seat elsewhere.
 * @param {Session} session @param {string} [reason] a first sentence
 */
export async function openPersonalLink(session, reason) {
  const { room, seat, isHost } = session;
  if (!room || !seat) return;
  const [{ url, warning }] = await Promise.all([
    siteLink(`r/${room.room}#seat=${seat.token}`),
    loadStyles("sharing/qr-code.css"),
  ]);
  // The dialog must not open over a race that began meanwhile.
  if (session.room?.phase !== room.phase) return;

  const power = isHost ? "can play as you, and run this room" : "can play as you";
  return openDialog(
    "Continue on another device",
    el("p", {}, reason && `${reason} `, "Your personal link opens your seat in any browser."),
    el("p", { class: "notice" }, el("b", {}, "Keep it private. "), `Whoever has it ${power}.`),
    warning ? el("p", { class: "muted small" }, withFlags(warning)) : null,
    privateLink(url, {
      label: "Your personal link",
      alt: "QR code of your personal link",
      onTaken: () => session.remember({ linked: true }),
    }),
  );
}
