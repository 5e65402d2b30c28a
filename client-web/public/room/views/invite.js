/** @import { Room } from "../state.js" */
import { el, fill, setText } from "../../lib/dom.js";
import { button, openDialog } from "../../lib/widgets.js";
import { canShare, copyText, shareOrCopy, withFlags } from "../../sharing/share.js";
import { siteLink } from "../../sharing/site-link.js";
import { isLinkHidden, setLinkHidden } from "../room-url.js";
import { panel, switchButton } from "./room-widgets.js";

/** The link, code and QR code that bring others in. @param {Room} room */
export function invitePanel(room) {
  const links = Promise.all([siteLink(`r/${room.room}`), siteLink(`w/${room.watch}`)]);
  // Kept apart from the promise: browsers allow copying and sharing only straight from a click.
  let url = new URL(`r/${room.room}`, document.baseURI).href;
  let watchUrl = new URL(`w/${room.watch}`, document.baseURI).href;

  const code = el("p", { class: "code" });
  const field = el("input", { readonly: true, "aria-label": "Room link" });
  field.onfocus = () => field.select();
  const thumbnail = el("div", { class: "qr" });
  const advice = el("p", { class: "notice small" });
  const copy = () => copyText(url, isLinkHidden() ? undefined : field);
  const share = () => shareOrCopy({ title: "Hanoi Race", text: "Race me!", url }, field);
  const enlarge = button("QR code", () => openPoster(room.room, url), { icon: "qr" });
  const hide = switchButton(() => {
    setLinkHidden(room, !isLinkHidden());
    draw();
  }, "small quiet");

  function draw() {
    const hidden = isLinkHidden();
    setText(code, hidden ? "•••-•••-•••" : room.room);
    field.value = hidden ? "Hidden, but you can still copy it" : url;
    enlarge.hidden = thumbnail.hidden = hidden;
    if (hidden) thumbnail.replaceChildren();
    else links.then(() => isLinkHidden() || thumbnail.replaceChildren(qrImage(url)));
    hide.label(hidden ? "Show link" : "Hide link", "eye");
  }

  const element = panel(
    "Invite",
    el(
      "div",
      { class: "invite" },
      el(
        "div",
        { class: "stack" },
        el("div", {}, el("p", { class: "eyebrow" }, "Room code"), code),
        el("div", { class: "field" }, field),
        el(
          "div",
          { class: "row send" },
          canShare() && button("Share", share, { kind: "primary", icon: "share" }),
          button("Copy link", copy, { kind: canShare() ? "" : "primary", icon: "copy" }),
          enlarge,
        ),
      ),
      thumbnail,
    ),
    advice,
    el(
      "div",
      { class: "row" },
      button("Copy watch link", () => copyText(watchUrl), { kind: "small quiet", icon: "link" }),
      hide.element,
    ),
  );
  draw();
  links.then(([play, watch]) => {
    url = play.url;
    watchUrl = watch.url;
    fill(advice, withFlags(play.warning));
    draw();
  });
  return element;
}

/** @param {string} url */
function qrImage(url) {
  const src = `api/qr?url=${encodeURIComponent(url)}`;
  return el("img", { src, alt: "QR code of the room's link", width: 160, height: 160 });
}

/** Large enough for the back of a classroom. @param {string} code @param {string} url */
function openPoster(code, url) {
  const site = url.replace(/^https?:\/\//, "").replace(/\/r\/[^/]*$/, "");
  openDialog(
    "Scan to join",
    el("div", { class: "qr" }, qrImage(url)),
    el("p", {}, "Or go to ", el("b", {}, site), " and enter"),
    el("p", { class: "code" }, code),
  ).classList.add("poster");
}
