/** The verify page: paste a board and a route, and see it played and judged. */

/** @import { Reading } from "../types/wire.js" */

import { messageOf, postJson } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import { createVerdictPanel } from "./verdict.js";

/** Servers and chat apps cut longer links. */
const LONGEST_QUERY = 2000;

const EXAMPLE = { board: "123,,", route: "A→C A→B C→B A→C B→C C→A B→C A→C" };

const form = byId("claim", HTMLFormElement);
const board = byId("board", HTMLInputElement);
const route = byId("route", HTMLTextAreaElement);
const problem = byId("problem");
/** @type {ReturnType<typeof createVerdictPanel> | undefined} */
let verdict;
let checks = 0;

async function check() {
  const number = ++checks;
  setText(problem, "");
  verdict?.hide();
  /** @type {Reading} */
  let reading;
  try {
    reading = await postJson("api/read", { board: board.value, route: route.value });
  } catch (error) {
    if (number === checks) setText(problem, messageOf(error));
    return;
  }
  if (number !== checks) return;
  keepInAddress(reading);
  verdict ??= createVerdictPanel(reading.board);
  byId("main").append(verdict.element);
  verdict.show(reading);
}

/**
 * Makes the page's address a link to this claim, which also survives a reload.
 * @param {Reading} reading
 */
function keepInAddress({ key }) {
  const query = new URLSearchParams(key ? { key } : { board: board.value });
  query.set("route", route.value);
  const search = `?${query}`;
  history.replaceState(null, "", location.pathname + (search.length > LONGEST_QUERY ? "" : search));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});

route.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

byId("example").addEventListener("click", () => {
  board.value = EXAMPLE.board;
  route.value = EXAMPLE.route;
  check();
});

const query = new URLSearchParams(location.search);
board.value = query.get("key") ?? query.get("board") ?? board.value;
route.value = query.get("route") ?? route.value;
if (board.value && query.has("route")) check();
