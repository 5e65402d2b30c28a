// Leagues and their members, set up without a browser.
import { applyMove, refusal } from "../../../client-web/public/hanoi-engine.js";
import { seatBot } from "./bots.js";

/** Gives `{league, url, name}`. Its first member will own it. */
export async function createLeague(server, settings = {}) {
  const request = { name: "The Lovelaces", puzzle: "hanoi-3", ...settings };
  return { ...(await server.post("api/leagues", request)), name: request.name };
}

/** Gives `{member, token, name, league}`, where `league` is what `createLeague` gave. */
export async function joinLeague(server, league, name) {
  return { ...(await server.post(`api/leagues/${league.league}/members`, { name })), name, league };
}

/** Joins them in order, so that the first owns a new league. */
export async function joinAll(server, league, names) {
  const members = [];
  for (const name of names) members.push(await joinLeague(server, league, name));
  return members;
}

/** Calls a route under `api/leagues/LEAGUE` with a member's token. */
export async function callAs(server, { league, token }, method, route = "", body = undefined) {
  const response = await fetch(new URL(`api/leagues/${league.league}${route}`, server.url), {
    method,
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${route}: ${response.status} ${await response.text()}`);
  return response.json();
}

/** Starts an attempt on a bare socket, and gives its seat and its board after the countdown. */
export async function startAttempt(server, member, date = undefined) {
  const { room, token } = await callAs(server, member, "POST", "/attempts", { date });
  const seat = await seatBot(server, room, member.name, { token });
  seat.send({ type: "start" });
  return { seat, board: (await seat.next("started")).board };
}

/**
 * Plays a whole attempt, `extra` moves over the best possible, and gives the room's results.
 * Each waits out a countdown of three seconds, so play several at once where order is no matter.
 */
export async function playAttempt(server, member, { date, extra = 0, resign = false } = {}) {
  const { seat, board } = await startAttempt(server, member, date);
  if (resign) seat.send({ type: "resign" });
  else await seat.play(lengthened(board, await seat.route(), extra));
  const results = await seat.next("results");
  seat.close();
  return results;
}

/** Makes a browser a member before its pages load, once: what a page then forgets stays forgotten. */
export function giveMembership(context, { league, token }) {
  return context.addInitScript(
    (membership) => {
      const given = `test:given:${membership.token}`;
      if (!location.protocol.startsWith("http") || localStorage.getItem(given)) return;
      localStorage.setItem(given, "yes");
      const held = JSON.parse(localStorage.getItem("hanoi-race:leagues"))?.leagues ?? [];
      const leagues = [membership, ...held.filter(({ league }) => league !== membership.league)];
      localStorage.setItem("hanoi-race:leagues", JSON.stringify({ version: 1, leagues }));
    },
    { league: league.league, name: league.name, token },
  );
}

/** Moves there and back add two each, and a move by way of a third stack adds one. */
function lengthened(board, route, extra) {
  const [first] = route;
  const pairs = Array.from({ length: Math.floor(extra / 2) }, () => [first, first.toReversed()]);
  return [...pairs.flat(), ...(extra % 2 ? withDetour(board, route) : route)];
}

function withDetour(board, [[from, to], ...rest]) {
  const stacks = [...(board.pegs ?? board.tubes).keys()];
  const via = stacks.find((stack) => stack !== to && !refusal(board, [from, stack]));
  if (via !== undefined) return [[from, via], [via, to], ...rest];
  return [[from, to], ...withDetour(applyMove(board, [from, to]), rest)];
}
