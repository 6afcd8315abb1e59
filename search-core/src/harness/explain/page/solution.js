// The view "Solution": the path, one step at a time.

import { BoardView, placesOf } from "./board.js";
import { button, counted, element, emptyView, facts, fill, nameOfMove, note, refill, shown } from "./dom.js";
import { Transport } from "./transport.js";

/** The list shows this many steps around the current one. */
const LISTED_STEPS = 9;

/**
 * @param {Search} search
 * @returns {import("./dom.js").View}
 */
export function solutionView(search) {
  const { solution, isMap } = search;
  if (solution.length === 0) return emptyView(`There is no solution to show. ${search.outcome}`);

  const board = new BoardView(search);
  const places = isMap ? placesOf(solution.map(([, , scene]) => scene)) : [];
  const summary = element("dl", { class: "facts", "aria-live": "polite" });
  const label = element("p", { class: "label" });
  const list = element("div", { class: "list", role: "group", "aria-label": "Steps" });
  const transport = new Transport("Step", solution.length - 1, draw);

  /**
   * @param {Step} step
   * @param {number} index
   */
  function row([action, cost, scene], index) {
    return button(
      () => transport.seek(index),
      index === transport.position ? { "aria-current": "step" } : {},
      element("span", { class: "number" }, shown(index)),
      element("span", { class: "text" }, index === 0 ? "Start" : nameOfMove(action, scene)),
      element("span", { class: "aside" }, shown(cost ?? "")),
    );
  }

  function draw() {
    const at = transport.position;
    const [action, cost, scene] = solution[at];
    board.show(scene, { route: places.slice(0, at + 1), ahead: places.slice(at) });
    label.textContent = scene[1] === null ? "" : scene[0];
    fill(
      summary,
      ...facts([
        ["Action", at === 0 ? "Start" : nameOfMove(action, scene)],
        ["Cost so far", cost ?? "unknown"],
      ]),
    );
    const first = Math.max(0, Math.min(at - (LISTED_STEPS >> 1), solution.length - LISTED_STEPS));
    const rows = solution.slice(first, first + LISTED_STEPS).map((step, index) => row(step, first + index));
    refill(list, rows, list);
  }

  const isCut = search.length > transport.last;
  const root = element(
    "div",
    {},
    note(search.outcome),
    isCut ? note(`This page has only the first ${shown(transport.last)} of ${counted(search.length, "move")}.`) : null,
    transport.root,
    element(
      "div",
      { class: "split" },
      element("div", { class: "card" }, board.root, label),
      element("div", { class: "card" }, summary, list),
    ),
    element("p", { class: "keys" }, "Keys: ← → step, Home and End jump, Space plays."),
  );
  transport.seek(0);
  return { root, draw, press: (key) => transport.press(key), pause: () => transport.pause() };
}
