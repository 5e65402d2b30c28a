/** The form that asks a newcomer's name. It is in the page, and works before the room's code arrives. */

import { byId, setText } from "../lib/dom.js";
import { fetchTheRest } from "../lib/loading.js";
import { playerName } from "../lib/profile.js";
import { hasSeatLink, isLinkHidden, roomId } from "./room-url.js";
import { openSeatStorage } from "./seat-storage.js";

const form = byId("join-form", HTMLFormElement);
const name = byId("join-name", HTMLInputElement);
const nameField = byId("join-name-field");
const nickname = byId("join-nickname");
const join = byId("join");
const seats = openSeatStorage(roomId());
let isPressed = false;
let onJoin = () => {
  isPressed = true;
  joinForm.showWaiting(true);
};

export const joinForm = {
  element: form,
  name,
  title: byId("join-title"),
  goal: byId("join-goal"),
  company: byId("join-company"),
  problem: byId("door-problem"),
  watch: byId("join-watch", HTMLAnchorElement),
  askedName: () => (nameField.hidden ? "" : name.value.trim()),
  /** @param {boolean} waiting */
  showWaiting: (waiting) => setText(join, waiting ? "Joining…" : "Join"),
  /** @param {boolean} given */
  showNicknames(given) {
    nameField.hidden = name.disabled = given;
    nickname.hidden = !given;
  },
  reset() {
    form.hidden = false;
    name.value = playerName();
  },
  focus() {
    if (nameField.hidden) return join.focus();
    name.focus();
    name.select();
  },
  /** A press that came before this counts. @param {() => void} listener */
  onJoin(listener) {
    onJoin = listener;
    if (isPressed) listener();
    isPressed = false;
  },
};

/** Whether the page began with the form. Anybody but a plain newcomer waits for the room's code. */
export const beganWithForm =
  form.dataset.asks !== "" &&
  !location.hash &&
  !hasSeatLink() &&
  !isLinkHidden() &&
  !seats.load() &&
  !seats.barredUntil();

form.addEventListener("submit", (event) => {
  event.preventDefault();
  onJoin();
});
joinForm.showNicknames(form.dataset.asks === "nickname");
if (beganWithForm) {
  byId("main").replaceChildren(form);
  joinForm.reset();
  joinForm.focus();
} else form.remove();
fetchTheRest();
