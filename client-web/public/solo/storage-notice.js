import { announce } from "../lib/announce.js";
import { byId } from "../lib/dom.js";
import { onStorageTrouble } from "../lib/storage.js";

const TOLD = "hanoi-race:told-of-storage";

/** Says that scores are not being kept: once a visit, or once a page if even that cannot be noted. */
export function watchStorage() {
  onStorageTrouble((message) => {
    try {
      if (sessionStorage.getItem(TOLD) === message) return;
      sessionStorage.setItem(TOLD, message);
    } catch {
      // Blocked too, which is all the more reason to say it.
    }
    byId("storage-notice").textContent = message;
    announce(message);
  });
}
