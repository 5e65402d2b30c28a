/** The tower solver's page. */

/** @import { Board } from "../types/wire.js" */

import { createBoard } from "../board/board.js";
import { describeMove, typedBoard } from "../board/describe.js";
import { puzzleName } from "../games/games.js";
import { DISKS, parseTowerKey } from "../games/hanoi.js";
import { capacity, replay, solve, stacks } from "../hanoi-engine.js";
import { announce } from "../lib/announce.js";
import { messageOf } from "../lib/api.js";
import { byId, el, fill, setText } from "../lib/dom.js";
import { capitalise, plural } from "../lib/format.js";
import { segmented } from "../lib/widgets.js";
import { markHinted } from "../records/records.js";
import { readTower } from "./read-tower.js";
import { createRouteViewer } from "./route-viewer.js";
import { standsAt, towersGivenAway } from "./solver-spoilers.js";
import { scrambledKey } from "./tower-setup.js";

const query = new URLSearchParams(location.search);
const typed = byId("position", HTMLInputElement);
const problem = byId("problem");
const list = byId("route");
let board = readTower("hanoi-4");
/** The key of the tower that the player came from. @type {string | null} */
let game = null;
/** The towers that the route now held back would give away. @type {string[]} */
let atStake = [];
const viewer = createRouteViewer(board, markStep);
const preview = createBoard({ board, label: "The position being set", small: true });

byId("player").replaceWith(viewer.element);
byId("preview").append(preview.element);
byId("typed").addEventListener("submit", (event) => {
  event.preventDefault();
  read(typed.value);
});
byId("shuffle").addEventListener("click", () => read(scrambledKey(capacity(board))));
list.addEventListener("click", ({ target }) => {
  const step = target instanceof Element ? [...list.children].indexOf(target) : -1;
  if (step >= 0) viewer.goTo(step + 1);
});

byId("reveal").addEventListener("click", () => {
  for (const key of atStake) markHinted(key);
  show(board);
  byId("length").focus();
});

// Only the link beside a game has `round`, and it says the cost. An old copy of it has not.
const round = query.get("round");
if (round && standsAt(round, query.get("board"))) markHinted(round);
offerWayBack(round ?? query.get("back"));
if (!read(query.get("board") ?? query.get("key") ?? "hanoi-4")) {
  show(board);
  drawEditor();
}

/** @param {string | null} key */
function offerWayBack(key) {
  if (!key || !parseTowerKey(key)) return;
  game = key;
  const back = byId("back", HTMLAnchorElement);
  back.href = `hanoi?key=${key}`;
  back.hidden = false;
}

/** @param {string} text */
function read(text) {
  try {
    const position = readTower(text);
    problem.textContent = "";
    show(position);
    drawEditor();
    return true;
  } catch (error) {
    problem.textContent = messageOf(error);
    return false;
  }
}

/** @param {Board} position */
function show(position) {
  board = position;
  const route = solve(board) ?? [];
  const positions = replay(board, route);
  atStake = towersGivenAway(positions);
  const isHeld = atStake.length > 0;
  const shown = isHeld ? [] : route;
  const lines = shown.map((move, step) => capitalise(describeMove(positions[step], move)));
  const summary =
    route.length > 0 ? `Best possible: ${plural(route.length, "move")}` : "Already solved";
  byId("gate").hidden = !isHeld;
  for (const spoiler of [viewer.element, byId("solution")]) spoiler.hidden = isHeld;
  fill(
    list,
    lines.map((line) => el("li", {}, line)),
  );
  setText(byId("length"), summary);
  if (isHeld) warn();
  else announce(`${summary}.`);
  typed.value = typedBoard(board);
  history.replaceState(null, "", `solver?board=${typed.value}${game ? `&back=${game}` : ""}`);
  viewer.load(board, shown);
  preview.set(board);
}

function warn() {
  const names = [...new Set(atStake.map((key) => puzzleName(key)))].join("; ");
  const warning =
    `This shows how to finish a game that you’re halfway through (${names}). ` +
    "Look, and it counts as a hint there: two stars at most, and no record.";
  setText(byId("gate-text"), warning);
  announce(warning);
  offerWayBack(game ?? atStake[atStake.length - 1]);
}

/** Choosing a peg for each disk can only give a legal position, since their order is forced. */
function drawEditor() {
  const counts = Object.fromEntries(DISKS.map((count) => [count, String(count)]));
  const resize = (/** @type {string} */ count) => {
    place(Array.from({ length: Number(count) }, (_, index) => pegsOfDisks()[index] ?? 0));
    drawDisks();
  };
  fill(byId("size"), segmented("Disks", counts, String(capacity(board)), resize));
  drawDisks();
}

function drawDisks() {
  const rows = pegsOfDisks().map((peg, index) => {
    const move = (/** @type {string} */ to) => place(pegsOfDisks().with(index, Number(to)));
    const row = segmented(`Disk ${index + 1}`, { 0: "A", 1: "B", 2: "C" }, String(peg), move);
    row.style.setProperty("--potion", `var(--potion-${index + 1})`);
    return row;
  });
  fill(byId("disks"), rows);
}

/** The peg that each disk is on, smallest first. */
function pegsOfDisks() {
  const pegs = stacks(board);
  return Array.from({ length: capacity(board) }, (_, index) =>
    pegs.findIndex((peg) => peg.some((disk) => disk === index + 1)),
  );
}

/** @param {number[]} homes The peg for each disk, smallest first. */
function place(homes) {
  const disks = homes.map((_, index) => index + 1);
  problem.textContent = "";
  show({ game: "hanoi", pegs: [0, 1, 2].map((peg) => disks.filter((n) => homes[n - 1] === peg)) });
}

/** @param {number} step */
function markStep(step) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const next = list.children[step];
  if (!(next instanceof HTMLElement)) return;
  next.ariaCurrent = "step";
  list.scrollTop = next.offsetTop - list.clientHeight / 2;
}
