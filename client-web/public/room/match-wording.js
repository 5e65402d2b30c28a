/** The sentences about a match. It has no DOM. */

/** @import { MatchView, Results, TableRow } from "../types/wire.js" */

import { ordinal, plainText, plural } from "../lib/format.js";
import { isPlaced } from "../lib/run-outcome.js";
import { ownOutcome } from "./results-wording.js";
import { headlineOf, listOf, nameOf } from "./wording.js";

const MEDALS = ["🥇", "🥈", "🥉"];
const MOST_SHARED_ROWS = 8;

/** The top of the table. Nobody leads before a point is scored. @param {MatchView} match */
export function leadersOf({ table }) {
  return table.filter(({ rank, points }) => rank === 1 && points > 0);
}

/** Who stands on the podium. A match alone is no win. @param {MatchView} match */
export function scorersOf({ table }) {
  return table.length > 1 ? table.filter(({ points }) => points > 0) : [];
}

/** @param {MatchView} match @param {number | null} me */
export function championHeadline(match, me) {
  const leaders = leadersOf(match);
  if (leaders.length === 0) return "No champion this time";
  if (match.table.length === 1) return `${plural(leaders[0].points, "point")} in all`;
  if (leaders.length > 1) return `${listOf(leaders.map(nameOf))} share the title`;
  const [champion] = leaders;
  return champion.player === me ? "You are the champion!" : `${nameOf(champion)} is the champion!`;
}

/** @param {MatchView} match @param {number | null} me */
export function leadHeadline(match, me) {
  const leaders = leadersOf(match);
  if (leaders.length === 0) return "No points yet";
  if (match.table.length === 1) return `${plural(leaders[0].points, "point")} so far`;
  if (leaders.length > 1) return `${listOf(leaders.map(nameOf))} share the lead`;
  const [leader] = leaders;
  const ledAlone = match.table.every((row) => (row.previous_rank === 1) === (row === leader));
  const verb = match.round > 1 && ledAlone ? "keep" : "take";
  return leader.player === me ? `You ${verb} the lead!` : `${nameOf(leader)} ${verb}s the lead`;
}

/** @param {MatchView} match */
export function lengthOf({ round, rounds }) {
  return round < rounds ? `Ended after round ${round} of ${rounds}` : plural(rounds, "round");
}

/** What settled a match whose top two are level on points. @param {MatchView} match */
export function tieBreakOf({ table: [first, second] }) {
  if (!second || second.rank === 1 || first.points !== second.points) return "";
  return `Level on points, so ${first.wins === second.wins ? "stars" : "rounds won"} decided it.`;
}

/** Such as "joint 2nd". @param {MatchView} match @param {TableRow} row */
function placeIn({ table }, row) {
  const shared = table.some((other) => other !== row && other.rank === row.rank);
  return `${shared ? "joint " : ""}${ordinal(row.rank)}`;
}

/** Empty for one who is not in the table. @param {MatchView} match @param {number | null} me */
export function ownPlace(match, me) {
  const own = match.table.find(({ player }) => player === me);
  if (!own) return "";
  const points = plural(own.points, "point");
  return `You came ${placeIn(match, own)} of ${match.table.length} with ${points}.`;
}

/** @param {Results} results @param {MatchView} match @param {number | null} me */
export function roundOutcome(results, match, me) {
  const run = results.standings.find(({ player }) => player === me);
  const row = match.table.find(({ player }) => player === me);
  if (!run || !row) return `${headlineOf(results, me)} this round.`;
  const overall = `${placeIn(match, row)} overall.`;
  if (match.table.length === 1) return ownOutcome(results, run);
  if (!isPlaced(run) || results.standings.length === 1)
    return `${ownOutcome(results, run)} You are ${overall}`;
  return `You ${run.rank === 1 ? "won the round" : `came ${ordinal(run.rank)}`}, and are ${overall}`;
}

/** A match to paste in a chat. It names the players, but neither the room nor a board.
 * @param {MatchView} match @param {number | null} me */
export function matchShareText(match, me) {
  const rows = match.table.filter(({ player }, i) => i < MOST_SHARED_ROWS || player === me);
  const lines = rows.map((row) => {
    const place = (row.points > 0 && MEDALS[row.rank - 1]) || ordinal(row.rank);
    return `${place} ${nameOf(row)} · ${plural(row.points, "point")}`;
  });
  const head = [`Hanoi Race match · ${lengthOf(match)}`, `🏆 ${championHeadline(match, null)}`];
  return plainText([...head, ...lines].join("\n"));
}

/**
 * Splits a room's races into matches and single races.
 * @param {Results[]} races Newest first.
 * @returns {Results[][]} A match's rounds share a group, newest first.
 */
export function groupByMatch(races) {
  /** @type {Results[][]} */
  const groups = [];
  for (const race of races) {
    const group = groups.at(-1);
    const later = group?.at(-1)?.match;
    if (group && later && race.match?.round === later.round - 1) group.push(race);
    else groups.push([race]);
  }
  return groups;
}
