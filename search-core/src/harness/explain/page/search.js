// The view "Search": the order of expansion, for one algorithm or for two side by side.

import { BoardView, cellAt, EXPANDED, FRONTIER, placeOf, placesOf } from "./board.js";
import { button, counted, element, facts, fill, note, picker, refill, shown } from "./dom.js";
import { SearchHistory } from "./history.js";
import { plot } from "./plot.js";
import { Transport } from "./transport.js";

/** @typedef {import("./history.js").SeenState} SeenState */

/** How many states a list or the table shows. */
const LISTED_STATES = 5;
/** @type {Record<string, Place | undefined>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {{algorithm: string, search: Search}[]} rivals The same search, by each algorithm.
 * @returns {import("./dom.js").View}
 */
export function searchView(rivals) {
  const panels = rivals.map(({ search }) => new Panel(search));
  const last = Math.max(...panels.map((panel) => panel.history.order.length));
  const transport = new Transport("Expansion", last, draw);
  const side = element("div", { class: rivals.length > 1 ? "pair" : "single" });
  const names = rivals.map(({ algorithm }) => algorithm);
  let rival = 1;

  function draw() {
    for (const panel of [panels[0], panels[rival]]) panel?.showAt(transport.position);
  }

  /** @param {number} index */
  function choose(index) {
    rival = index + 1;
    second.replaceChildren(panels[rival].root);
    draw();
  }

  const second = element("div", {}, panels[1]?.root ?? null);
  const heading = rivals.length > 2 ? picker("Compare with", names.slice(1), 0, choose) : names[1];
  fill(
    side,
    element("section", { class: "card" }, names[0] ? element("h2", {}, names[0]) : null, panels[0].root),
    rivals.length > 1 ? element("section", { class: "card" }, element("h2", {}, heading), second) : null,
  );
  const keys = "Keys: ← → step, Home and End jump, Space plays. While a map has the focus, the arrows select a cell.";
  const root = element("div", {}, transport.root, side, element("p", { class: "keys" }, keys));
  transport.seek(last);
  return { root, draw, press: (key) => transport.press(key), pause: () => transport.pause() };
}

/** One algorithm's search. */
class Panel {
  #time = 0;
  /** @type {Place | null} */
  #cell = null;
  /** @type {SeenState | null} */
  #state = null;
  #summary = element("dl", { class: "facts" });
  #table = element("div", { class: "inspector" });
  #recent = element("div", { class: "list", role: "group", "aria-label": "Last expanded" });
  #frontier = element("div", { class: "list", role: "group", "aria-label": "Newest in the frontier" });
  #search;
  #board;
  /** For each state, its cell on the base board, or -1. */
  #cells;
  #isMap;
  #route;

  /** @param {Search} search */
  constructor(search) {
    const { base, expanded, levels, solution } = search;
    this.#search = search;
    this.history = new SearchHistory(search);
    const { states, order } = this.history;
    this.#cells = Int32Array.from(states, ({ scene }) => (base ? cellAt(base, placeOf(scene)) : -1));
    const hasPlaces = this.#cells.some((cell) => cell >= 0);
    this.#isMap = search.isMap;
    this.#route = this.#isMap ? placesOf(solution.map(([, , scene]) => scene)) : [];
    this.#board = new BoardView(search, (place) => this.#select(place, null));
    if (hasPlaces) this.#listenToArrows();

    const kinds = this.#isMap ? ["expanded", "frontier", "route"] : ["expanded", "frontier"];
    const legend = kinds.map((kind) => element("li", {}, element("i", { class: kind }), kind));
    const lists = [this.#recent, this.#frontier].map((list) =>
      element("div", {}, element("h3", {}, list.getAttribute("aria-label")), list),
    );
    const cut = `This page replays only the first ${shown(order.length)} of ${counted(expanded, "expansion")}.`;
    this.root = element(
      "div",
      { class: base ? "panel drawn" : "panel" },
      element("div", { class: "wide" }, note(search.outcome), expanded > order.length ? note(cut) : null),
      element("div", {}, this.#board.root, hasPlaces ? element("ul", { class: "legend" }, ...legend) : null),
      element(
        "div",
        {},
        this.#summary,
        this.#table,
        this.#isMap ? null : element("div", { class: "lists" }, ...lists),
        levels.length > 0 ? plot(levels, search.levelName) : plot(this.history.depths(), "depth"),
      ),
    );
  }

  /** @param {number} time */
  showAt(time) {
    const { states, order } = this.history;
    if (time !== this.#time) this.#state = null;
    this.#time = time;
    const now = Math.min(time, order.length);
    const current = this.#state ?? order[now - 1] ?? states[0];
    const frontier = this.history.frontier(now);
    fill(
      this.#summary,
      ...facts([
        ["Expanded", now],
        ["In the frontier", frontier.length],
      ]),
    );
    const scene = current?.scene ?? this.#search.solution[0]?.[2] ?? ["No state was expanded.", null];
    const route = { [now === order.length ? "route" : "ahead"]: this.#route };
    this.#board.show(scene, { shades: this.#shades(now), selected: this.#cell, ...route });
    this.#inspect(current, now);
    if (this.#isMap) return;
    this.#list(this.#recent, order.slice(Math.max(0, now - LISTED_STATES), now), now);
    this.#list(this.#frontier, frontier.slice(-LISTED_STATES), now);
  }

  /**
   * A cell with several states can be both expanded and in the frontier.
   * @param {number} time
   */
  #shades(time) {
    const { base } = this.#search;
    const shades = new Uint8Array(base ? base.rows * base.columns : 0);
    this.history.states.forEach(({ foundAt, expandedAt }, number) => {
      const cell = this.#cells[number];
      if (cell < 0 || foundAt > time) return;
      shades[cell] |= expandedAt <= time ? EXPANDED : FRONTIER;
    });
    return shades;
  }

  /**
   * Shows g, h and f for the states of the selected cell, or else for `current`.
   * @param {SeenState | undefined} current
   * @param {number} time
   */
  #inspect(current, time) {
    const { base } = this.#search;
    const cell = base ? cellAt(base, this.#cell) : -1;
    const inCell = () => this.history.states.filter((it, at) => this.#cells[at] === cell && it.foundAt <= time);
    const states = cell >= 0 ? inCell() : current ? [current] : [];
    const rows = states.slice(0, LISTED_STATES).map((state) => {
      const { g, f, isExpanded, time: when } = this.history.sighting(state, time);
      const status = (isExpanded ? `expansion ${shown(when)}` : "frontier") + (state.isOnRoute ? ", on the route" : "");
      const costs = [g, state.h, f].map((cost) => element("td", {}, shown(cost ?? "–")));
      return element("tr", {}, element("td", {}, state.scene[0], element("small", {}, status)), ...costs);
    });
    const head = element("tr", {}, ...["State", "g", "h", "f"].map((name) => element("th", {}, name)));
    const title = this.#cell ? `Cell [${this.#cell.join(", ")}]` : this.#state ? "Selected state" : "Current state";
    fill(
      this.#table,
      element("h3", {}, title),
      rows.length > 0 ? element("table", {}, head, ...rows) : note("The search has not been here."),
      states.length > rows.length ? note(`… and ${counted(states.length - rows.length, "more state")}`) : null,
    );
  }

  /**
   * @param {HTMLElement} list
   * @param {SeenState[]} states
   * @param {number} time
   */
  #list(list, states, time) {
    const rows = states
      .toReversed()
      .map((state) =>
        button(
          () => this.#select(null, state),
          state === this.#state ? { "aria-current": "true" } : {},
          element("span", { class: "text" }, state.scene[0]),
          element("span", { class: "aside" }, `g ${shown(this.history.sighting(state, time).g ?? "–")}`),
        ),
      );
    refill(list, rows, list);
  }

  /**
   * @param {Place | null} cell
   * @param {SeenState | null} state
   */
  #select(cell, state) {
    const { base } = this.#search;
    if (cell && (!base || cellAt(base, cell) < 0 || this.#board.canvas.tabIndex < 0)) return;
    this.#cell = cell;
    this.#state = state;
    this.showAt(this.#time);
  }

  #listenToArrows() {
    const { canvas } = this.#board;
    canvas.tabIndex = 0;
    canvas.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      const start = placeOf(this.history.states[0].scene);
      if (event.key === "Escape") this.#select(null, null);
      else if (!step) return;
      else this.#select(this.#cell ? [this.#cell[0] + step[0], this.#cell[1] + step[1]] : start, null);
      event.preventDefault();
    });
  }
}
