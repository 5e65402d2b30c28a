/** Becoming a member, and only one, however often an answer is lost or however many tabs ask. */

/** @import { MemberToken, Membership } from "../types/wire.js" */

import { ApiError } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { playerName, randomToken, setPlayerName } from "../lib/profile.js";
import { callLeague } from "./league-api.js";
import {
  forgetMembership,
  joiningToken,
  membershipOf,
  requireStorage,
  saveMembership,
  setJoiningToken,
} from "./memberships.js";

/**
 * @param {{league: string, name: string}} joined
 * @param {string} memberName
 * @returns {Promise<void>}
 */
export async function joinLeague(joined, memberName) {
  const { league, name } = joined;
  const held = membershipOf(league);
  if (held) {
    // Either another tab has joined, or this is what is left of a membership that has ended.
    if (await whoHolds(league, held.token)) return;
    if (membershipOf(league)?.token === held.token) forgetMembership(league);
    return joinLeague(joined, memberName);
  }
  requireStorage();
  const body = { name: memberName, new_token: joiningToken(league) ?? randomToken() };
  setJoiningToken(league, body.new_token);
  /** @type {MemberToken} */
  const { token } = await callLeague(league, "/members", { method: "POST", body });
  saveMembership({ league, token, name });
  setPlayerName(memberName);
}

/**
 * Null only if the server says that the token is nobody's. Any other failure is thrown.
 * @param {string} league @param {string} token
 * @returns {Promise<Membership | null>}
 */
export function whoHolds(league, token) {
  return callLeague(league, "/me", { token }).catch((error) => {
    if (error instanceof ApiError && error.code === "bad_token") return null;
    throw error;
  });
}

export function memberNameInput() {
  const hints = { dir: "auto", autocomplete: "nickname", enterkeyhint: "go", spellcheck: "false" };
  return el("input", { value: playerName(), required: true, ...hints });
}
