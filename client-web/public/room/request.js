/** @import { ClientMessage, ServerMessage } from "../types/wire.js" */
/** @import { Session } from "../room-client/session.js" */

const OFFLINE = "The connection dropped. Try again in a moment.";

/**
 * Sends a command and waits for its outcome, so that a form can stay open until it has worked.
 * @param {Session} session @param {ClientMessage} command
 * @param {(message: ServerMessage) => boolean} isAnswer
 * @returns {Promise<string | null>} what went wrong, as a sentence
 */
export function request(session, command, isAnswer) {
  if (!session.command(command)) return Promise.resolve(OFFLINE);
  return new Promise((resolve) => {
    /** @param {string | null} problem */
    const settle = (problem) => {
      stop();
      resolve(problem);
    };
    const stop = session.subscribe((message) => {
      if (session.status !== "live") settle(OFFLINE);
      // A refusal with a number is about a move.
      else if (message?.type === "error" && !message.n) settle(message.message);
      else if (message && isAnswer(message)) settle(null);
    });
  });
}
