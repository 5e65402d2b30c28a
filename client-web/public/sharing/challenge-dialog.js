/** Turns a race or a solo run into a challenge link. */

/** @import { ChallengeCreated, ChallengeInfo, ChallengeRequest, LoggedMove } from "../types/wire.js" */
/** @typedef {{race: string, player?: number} | {key: string, log: LoggedMove[], hinted: boolean, name?: string}} ChallengeSource */

import { announce } from "../lib/announce.js";
import { getJson, messageOf, postJson } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { playerName, setPlayerName } from "../lib/profile.js";
import { siteLink } from "../lib/site-link.js";
import { button, field, openDialog } from "../lib/widgets.js";
import { invitation, whatIsSent } from "./challenge-wording.js";
import { canShare, copyText, shareOrCopy, withFlags } from "./share.js";

/**
 * Links made on this page, so that opening the dialog again uploads nothing twice.
 * @type {WeakMap<ChallengeSource, string>}
 */
const challenges = new WeakMap();

/**
 * @param {ChallengeSource} source
 * @param {string} title
 */
export function openChallengeDialog(source, title) {
  const body = el("div", { class: "stack" });
  const problem = el("p", { class: "notice bad", role: "alert" });
  openDialog(title, body, problem);

  /**
   * @param {ChallengeRequest} request
   * @returns {Promise<boolean>} Whether the link is now shown.
   */
  async function create(request) {
    problem.textContent = "";
    try {
      /** @type {ChallengeCreated} */
      const { challenge } = await postJson("api/challenges", request);
      challenges.set(source, challenge);
      await showLink(body, challenge);
      return true;
    } catch (error) {
      problem.textContent = messageOf(error);
      return false;
    }
  }

  async function createFromRace() {
    body.replaceChildren(el("p", { class: "muted" }, "Making the link…"));
    if (!(await create(source))) body.replaceChildren(button("Try again", createFromRace));
  }

  const known = challenges.get(source);
  if (known) showLink(body, known);
  else if ("race" in source) createFromRace();
  else askToUpload(body, source.name || playerName(), (name) => create({ ...source, name }));
}

/**
 * Solo play stays in the browser, so the player is told what will leave it before it does.
 * @param {HTMLElement} body
 * @param {string} suggestion
 * @param {(name: string) => Promise<boolean>} upload
 */
function askToUpload(body, suggestion, upload) {
  const name = el("input", { required: true, autocomplete: "nickname", value: suggestion });
  const send = el("button", { class: "button primary" }, "Upload and get the link");
  let sending = false;

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (sending) return;
    sending = true;
    if (await upload(name.value)) setPlayerName(name.value.trim());
    sending = false;
  }

  const explanation =
    "Your friend races your ghost on this board. That sends your name, moves and times to the " +
    "server, where the times are marked as self-reported. Nothing has been sent yet.";
  body.append(
    el(
      "form",
      { class: "stack", onsubmit },
      el("p", {}, explanation),
      field("Your name", name),
      send,
    ),
  );
  (name.value ? send : name).focus();
}

/**
 * @param {HTMLElement} body
 * @param {string} challenge
 */
async function showLink(body, challenge) {
  /** The link is good without it. @type {Promise<ChallengeInfo | null>} */
  const asked = getJson(`api/challenges/${challenge}`).catch(() => null);
  const [{ url, warning }, info] = await Promise.all([siteLink(`c/${challenge}`), asked]);
  const text = info ? invitation(info) : undefined;
  const link = el("input", { readonly: true, value: url, onfocus: () => link.select() });
  const copy = button("Copy link", () => copyText(url, link), { kind: "primary", icon: "copy" });
  const share = () => shareOrCopy({ title: "Hanoi Race", text, url }, link);
  fill(
    body,
    el("p", {}, info && `${whatIsSent(info)} `, "The link shows neither the moves nor the room."),
    field("Challenge link", link),
    el("p", { class: "notice" }, withFlags(warning)),
    el(
      "div",
      { class: "row strip-actions" },
      copy,
      canShare() && button("Share", share, { icon: "share" }),
    ),
  );
  copy.focus();
  announce("The challenge link is ready.");
}
