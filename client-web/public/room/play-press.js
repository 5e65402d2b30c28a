/** An attempt can be started only once, so only a press of Play may start it. */

/** @import { Session } from "../room-client/session.js" */

/** One who pressed longer ago than this, on a dead line, may have put the phone down. */
const PRESS_LASTS_MS = 30_000;

/**
 * Sends `start` for a press, on the league's page or on this one.
 * @param {Session} session
 * @param {string} leaguePage relative to the site's root
 */
export function followPlayPress(session, leaguePage) {
  let pressedAt = cameByPlay(leaguePage) ? Date.now() - performance.now() : null;

  function start() {
    // The countdown would run out unseen in a tab that was opened in the background.
    if (document.hidden || Date.now() - (pressedAt ?? 0) > PRESS_LASTS_MS) pressedAt = null;
    if (pressedAt !== null && session.room?.phase === "lobby") session.command({ type: "start" });
  }

  session.subscribe((message) => {
    // With each welcome, since a start can be lost with its socket.
    if (message?.type === "welcome") start();
    if (message?.type === "error" || message?.type === "countdown") pressedAt = null;
  });
  return {
    isPressed: () => pressedAt !== null,
    press() {
      pressedAt = Date.now();
      start();
      session.refresh();
    },
  };
}

/**
 * The address cannot say so, since it may be copied. The referrer does, but it lives on through a
 * reload, Forward and a restored tab, so the history entry notes that it has been used.
 * @param {string} leaguePage
 */
function cameByPlay(leaguePage) {
  const isFirstVisit = !history.state?.visited;
  history.replaceState({ visited: true }, "");
  const [from] = document.referrer.split("?");
  return isFirstVisit && from === new URL(leaguePage, document.baseURI).href;
}
