/** The ways into a room: making one, and finding one by its code. */

/** @import { RoomCreated, SettingsChange } from "../types/wire.js" */

import { ApiError, getJson, messageOf, postJson } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { field } from "../lib/widgets.js";
import { defaultLastCall } from "./last-call.js";
import { roomPath } from "./room-path.js";

/**
 * @param {SettingsChange} [settings]
 * @returns {Promise<RoomCreated>}
 */
export function createRoom(settings = {}) {
  // Where the fewest moves win, a rival's route is worth copying.
  const covered = settings.ranking === "fewest";
  return postJson("api/rooms", { last_call_ms: defaultLastCall(settings), covered, ...settings });
}

/** @param {SettingsChange} [settings] */
export async function openNewRoom(settings) {
  const { room } = await createRoom(settings);
  location.assign(new URL(`r/${room}`, document.baseURI));
}

export function joinForm() {
  const code = el("input", {
    name: "code",
    required: true,
    placeholder: "K7M-2QX-9PD",
    translate: "no",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const problem = el("p", { class: "notice bad", role: "alert" });

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    problem.textContent = "";
    try {
      location.assign(await findRoom(code.value));
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  }

  const join = el("button", { class: "button" }, "Join");
  return el(
    "form",
    { class: "join-form", onsubmit },
    field("Room code or link", code),
    join,
    problem,
  );
}

/**
 * Looks before it leaves the page, so that a mistyped code can be mended in place.
 * @param {string} text
 */
async function findRoom(text) {
  const path = roomPath(text);
  if (!path) throw new Error("A room code has nine letters and digits, like K7M-2QX-9PD.");
  const [kind, id] = path.split(/[/#]/);
  try {
    if (kind === "r" || kind === "w") await getJson(`api/rooms/${id}`);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "room_not_found") throw error;
    throw new Error(
      "No room here has that code. Check it with your friend: old rooms close in the end.",
    );
  }
  return new URL(path, document.baseURI);
}
