/** An upgraded server has none of this page's files, so what the page has yet to fetch is lost to it. */

/** @import { Session } from "../room-client/session.js" */

/**
 * Reloads the page once the server has been upgraded, but not in a race or under an open dialog.
 * @param {Session} session
 * @returns {() => Promise<void>} looks again, for a page that has missed a file
 */
export function reloadAfterUpgrade(session) {
  let isOutdated = false;
  let welcomes = 0;

  async function check() {
    const own = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(
      () => null,
    );
    isOutdated = own?.status === 404;
    reloadIfIdle();
  }

  function reloadIfIdle() {
    const isBetweenRaces = session.room?.phase === "lobby" || session.room?.phase === "results";
    // A tab that has lost its seat would take it back by reloading.
    if (!isOutdated || session.status !== "live") return;
    if (!isBetweenRaces || document.querySelector("dialog[open]")) return;
    isOutdated = false;
    location.reload();
  }

  session.subscribe((message) => {
    if (message?.type === "welcome" && ++welcomes > 1) check();
    else reloadIfIdle();
  });
  return check;
}
