import { getJson, messageOf } from "../../lib/api.js";
import { el, fill, setText } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";

/**
 * A list of the API's, which grows by a page at each press of its button.
 * @template Item
 * @param {string} path @param {string} field where a page holds its items
 * @param {(all: Item[]) => HTMLElement[]} draw @param {string} moreLabel
 */
export function pagedList(path, field, draw, moreLabel) {
  const list = el("ol", { class: "past" });
  const note = el("p", { class: "notice", role: "status" });
  const more = button(moreLabel, () => fetchPage(before), { kind: "small quiet" });
  more.hidden = true;
  /** @type {number | null} */
  let before = null;
  /** @type {Item[]} */
  let all = [];
  /** Counts changes, so that a page which was asked for before one is not shown after it. */
  let version = 0;

  /** @param {Item[]} items @param {number | null} next */
  function show(items, next) {
    version++;
    all = items;
    before = next;
    // Drawn afresh, since a page can end in the middle of a match.
    fill(list, draw(all));
    more.hidden = next === null;
    setText(note, all.length > 0 ? "" : "Nobody has finished without a hint yet.");
  }

  /** @param {number | null} from null begins again, with the newest */
  async function fetchPage(from) {
    const asked = ++version;
    try {
      const page = await getJson(from === null ? path : `${path}?before=${from}`);
      if (asked === version) show([...(from === null ? [] : all), ...page[field]], page.next);
    } catch (error) {
      setText(note, messageOf(error));
      more.hidden = false;
    }
  }

  return {
    element: el("div", {}, list, note, more),
    items: () => all,
    show,
    fetchAfresh: () => fetchPage(null),
  };
}
