/** @import { Session } from "../../room-client/session.js" */
/** @import { Room } from "../../room-client/state.js" */

import { el, fill, setText } from "../../lib/dom.js";
import { siteLink } from "../../lib/site-link.js";
import { button, openDialog } from "../../lib/widgets.js";
import { canShare, copyText, shareOrCopy, withFlags } from "../../sharing/share.js";
import { isLinkHidden } from "../room-url.js";
import { whenChanged } from "./room-widgets.js";

/** The link, code and QR code that bring others in. @param {Session} session */
export function invitePanel(session) {
  const { room } = /** @type {Room} */ (session.room);
  // Kept apart from the promise: browsers allow copying and sharing only straight from a click.
  let url = new URL(`r/${room}`, document.baseURI).href;
  let settled = false;

  const code = el("p", { class: "code", translate: "no" });
  const field = el("input", { readonly: true, "aria-label": "Room link" });
  field.onfocus = () => field.select();
  const thumbnail = el("div", { class: "qr" });
  const advice = el("p", { class: "notice small" });
  const copy = () => copyText(url, isLinkHidden() ? undefined : field);
  const share = () => shareOrCopy({ title: "Hanoi Race", text: "Race me!", url }, field);
  const enlarge = button("QR code", () => openPoster(room, url), { kind: "icon-only", icon: "qr" });

  const draw = whenChanged(
    /** @param {boolean} hidden @param {boolean} known whether the link is the final one */
    (hidden, known) => {
      setText(code, hidden ? "•••-•••-•••" : room);
      field.value = hidden ? "Hidden, but you can still copy it" : url;
      enlarge.hidden = thumbnail.hidden = hidden;
      fill(thumbnail, known && !hidden && qrImage(url));
    },
  );
  const update = () => void draw(isLinkHidden(), settled);

  siteLink(`r/${room}`).then((link) => {
    url = link.url;
    settled = true;
    fill(advice, withFlags(link.warning));
    update();
  });
  const words = el(
    "div",
    { class: "words" },
    el("div", {}, el("h2", { class: "eyebrow" }, "Invite a friend"), code),
    field,
    el(
      "div",
      { class: "row send" },
      canShare() && button("Share", share, { icon: "share" }),
      button("Copy link", copy, { icon: "copy" }),
      enlarge,
    ),
  );
  const props = { class: "invite", "aria-label": "Invite" };
  return { element: el("section", props, words, thumbnail, advice), update };
}

/** A thumbnail that the layout has no room for is never fetched. @param {string} url */
function qrImage(url) {
  const src = `api/qr?url=${encodeURIComponent(url)}`;
  const alt = "QR code of the room's link";
  return el("img", { loading: "lazy", src, alt, width: 160, height: 160 });
}

/** Large enough for the back of a classroom. @param {string} code @param {string} url */
function openPoster(code, url) {
  const site = url.replace(/^https?:\/\//, "").replace(/\/r\/[^/]*$/, "");
  openDialog(
    "Scan to join",
    el("div", { class: "qr" }, qrImage(url)),
    el("p", {}, "Or go to ", el("b", { translate: "no" }, site), " and enter"),
    el("p", { class: "code", translate: "no" }, code),
  ).classList.add("poster");
}
