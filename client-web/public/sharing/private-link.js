/** Showing a link that must stay out of logs, and out of sight until it is asked for. */

import { el, fill } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { copyText } from "./share.js";

/** @param {string} label @param {string} value */
export function linkField(label, value) {
  const field = el("input", { readonly: true, value, "aria-label": label });
  field.onfocus = () => field.select();
  return field;
}

/** It needs `sharing/qr-code.css`. The link goes in the request's body, since proxies log addresses.
 * @param {string} url @param {string} alt */
export function qrCode(url, alt) {
  const holder = el("div", { class: "qr-holder" });
  fetch("api/qr", { method: "POST", body: url })
    .then((response) => (response.ok ? response.text() : Promise.reject()))
    .then((picture) => el("img", { src: `data:image/svg+xml,${encodeURIComponent(picture)}`, alt }))
    .catch(() => el("p", {}, "The QR code did not arrive. The link works without it."))
    .then((content) => fill(holder, content));
  return holder;
}

/**
 * The screen may be on a projector or a stream, so nothing of the link is in the page before a tap.
 * @param {string} url
 * @param {{label: string, alt: string, onTaken?: () => void}} options `onTaken` hears of a copy or a look.
 */
export function privateLink(url, { label, alt, onTaken }) {
  const field = linkField(label, url);
  const secret = el("div", { class: "stack", hidden: true });
  const toggle = button("Show link and QR code", showOrHide, { icon: "qr" });

  function copy() {
    onTaken?.();
    copyText(url, field);
  }

  function showOrHide() {
    const show = secret.hidden;
    secret.hidden = !show;
    toggle.lastChild?.replaceWith(`${show ? "Hide" : "Show"} link and QR code`);
    if (!show) return fill(secret);
    onTaken?.();
    fill(secret, qrCode(url, alt), field);
    secret.scrollIntoView({ block: "nearest" });
  }

  return [el("div", { class: "row" }, button("Copy link", copy, { icon: "copy" }), toggle), secret];
}
