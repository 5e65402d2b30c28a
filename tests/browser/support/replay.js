/** Recorded races, and the controls that play them. */

import { expect } from "@playwright/test";
import { applyMove, refusal } from "../../../client-web/public/hanoi-engine.js";
import { playedRace } from "./bots.js";

/** `"AC AB"` as a route. */
export function pegMoves(text) {
  return text.split(" ").map((move) => [...move].map((peg) => "ABC".indexOf(peg)));
}

/** Three disks in 10 moves: the first is wasted and the fourth goes backward. */
export const SLOPPY_TOWER = pegMoves("AB BC AB BA AB CB AC BA BC AC");

export const WORDS_KEY = "words-easy-e1:replay";

/** A shortest route for a word key, after a detour that ends where it began. */
export async function sloppyWords(server, key) {
  const { board, shortest } = await server.get(`api/puzzles/${key}`);
  const { route } = await server.post("api/solve", { key });
  const tubes = [0, 1, 2, 3, 4];
  for (const move of tubes.flatMap((from) => tubes.map((to) => [from, to]))) {
    if (refusal(board, move)) continue;
    const { length } = await server.post("api/solve", { board: applyMove(board, move) });
    if (length >= shortest) return [move, move.toReversed(), ...route];
  }
  throw new Error(`Every first move of ${key} is a best one.`);
}

/** Plays a race on bare sockets and opens its replay, past the spoiler gate. */
export async function openReplay(page, server, settings, runs, hash = "") {
  const { results } = await playedRace(server, settings, runs);
  await page.goto(`replay/${results.race}${hash}`);
  await page.getByRole("button", { name: "Watch anyway" }).click();
  return results;
}

export const openTab = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const comment = (page) => page.locator(".comment:visible");
export const studyBoard = (page) => page.locator(".study .board:visible");

export function expectPosition(board, typed) {
  return expect(board).toHaveAttribute("data-position", typed);
}

export function expectFigures(page, figures) {
  return expect(page.locator(".study-figures:visible dd")).toHaveText(figures);
}
