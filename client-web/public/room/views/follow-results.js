/** @import { Results } from "../../types/wire.js" */
/** @import { Session } from "../../room-client/session.js" */

/** What can change a result, or a name in it. */
const AMENDMENTS = ["amended", "renamed", "match", "welcome"];

/**
 * Shows a race's results as they now stand, and again at each change while the dialog is open.
 * @param {Session} session @param {Results} opened @param {HTMLDialogElement} dialog
 * @param {(results: Results) => void} show
 */
export function followResults(session, opened, dialog, show) {
  const redraw = () =>
    show(session.room?.history.find(({ race }) => race === opened.race) ?? opened);
  const stop = session.subscribe((message) => {
    if (message && AMENDMENTS.includes(message.type)) redraw();
  });
  dialog.addEventListener("close", stop);
  redraw();
}
