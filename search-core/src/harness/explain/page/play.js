// The view "Play": make any move from the start, and see what it is worth.

import { BoardView, placeOf, placesOf } from "./board.js";
import { button, element, emptyView, facts, fill, nameOfMove, note, refill, shown } from "./dom.js";
import { ARROWS } from "./search.js";

const MARKS = { optimal: "✓ optimal", detour: "↻ detour", trap: "✗ trap" };

/**
 * @param {Search} search
 * @returns {import("./dom.js").View}
 */
export function playView(search) {
  const { positions, playNote, playCut, isMap } = search;
  if (positions.length === 0) return emptyView(playNote);

  /** @type {Move[]} */
  const made = [];
  const current = () => positions[made.at(-1)?.[2] ?? 0];
  const moves = () => current()[3] ?? [];
  /** @param {Move} move */
  const target = (move) => (move[2] < positions.length ? placeOf(sceneAfter(move)) : null);
  /** @param {Move | undefined} move */
  const sceneAfter = (move) => move?.[5] ?? positions[move?.[2] ?? 0][0];

  const board = new BoardView(search, moveTo);
  const label = element("p", { class: "label" });
  const summary = element("dl", { class: "facts" });
  const status = element("p", { class: "verdict", "aria-live": "polite" });
  const list = element("div", { class: "list moves", role: "group", "aria-label": "Moves" });
  const undo = button(() => keep(made.length - 1), {}, "Undo");
  const restart = button(() => keep(0), {}, "Restart");

  /** @param {Move | undefined} move */
  function make(move) {
    if (!move || move[2] >= positions.length) return;
    made.push(move);
    draw();
  }

  /** @param {Place} place */
  function moveTo(place) {
    make(moves().find((move) => `${target(move)}` === `${place}`));
  }

  /** @param {number} count */
  function keep(count) {
    made.length = Math.max(0, count);
    draw();
  }

  /**
   * @param {Move} move
   * @param {number} index
   */
  function row(move, index) {
    const [action, cost, to, remaining, mark] = move;
    const isHere = to < positions.length;
    const details = [
      `costs ${shown(cost)}`,
      remaining === null ? "the rest is not known" : remaining === false ? "no way to win" : `${shown(remaining)} left`,
      ...(isHere ? [] : ["leads beyond this page"]),
    ];
    return button(
      () => make(move),
      isHere ? {} : { "aria-disabled": "true" },
      element("span", { class: "number" }, `${index + 1}`),
      element(
        "span",
        { class: "text" },
        nameOfMove(action, positions[to]?.[0]),
        element("small", {}, details.join(" · ")),
      ),
      mark && element("span", { class: `mark ${mark}` }, MARKS[mark]),
    );
  }

  function verdict() {
    const [, remaining, isGoal, known] = current();
    const isPerfect = made.every(([, , , , mark]) => mark === "optimal");
    if (isGoal && made.length === 0) return "The start is already a goal.";
    if (isGoal) return isPerfect ? "Solved, at the least cost." : "Solved.";
    if (known === null) return "The states in this page end here. Undo to go back.";
    if (known.length === 0) return "There is no move from here.";
    return remaining === false ? "No goal can be reached from here." : "Choose a move.";
  }

  /** The numbers of the moves, at the other places that they lead to. */
  function labels() {
    /** @type {Map<string, {place: Place, text: string}>} */
    const byPlace = new Map();
    moves().forEach((move, index) => {
      const place = target(move);
      const others = byPlace.get(`${place}`)?.text;
      if (place) byPlace.set(`${place}`, { place, text: others ? `${others},${index + 1}` : `${index + 1}` });
    });
    if (isMap) byPlace.delete(`${placeOf(current()[0])}`);
    return [...byPlace.values()];
  }

  function draw() {
    const [scene, remaining] = [sceneAfter(made.at(-1)), current()[1]];
    const route = isMap ? placesOf([undefined, ...made].map(sceneAfter)) : [];
    board.show(scene, { route, labels: labels() });
    label.textContent = scene[1] === null ? "" : scene[0];
    status.textContent = verdict();
    fill(
      summary,
      ...facts([
        ["Moves made", made.length],
        ["Cost that remains", remaining === null ? "not known" : remaining === false ? "no way to win" : remaining],
      ]),
    );
    for (const each of [undo, restart]) each.setAttribute("aria-disabled", `${made.length === 0}`);
    refill(list, moves().map(row), undo);
  }

  /** @param {string} key */
  function press(key) {
    const [step, here] = [ARROWS[key], placeOf(current()[0])];
    if (/^[1-9]$/.test(key)) make(moves()[Number(key) - 1]);
    else if (key === "u" || key === "Backspace") keep(made.length - 1);
    else if (key === "r") keep(0);
    else if (step && here && isMap) moveTo([here[0] + step[0], here[1] + step[1]]);
    else return false;
    return true;
  }

  const root = element(
    "div",
    {},
    note(`${playNote} ${playCut ?? ""}`),
    element(
      "div",
      { class: "split" },
      element("div", { class: "card" }, board.root, label),
      element("div", { class: "card" }, summary, status, list, element("div", { class: "actions" }, undo, restart)),
    ),
    element("p", { class: "keys" }, `Keys: 1 to 9 ${isMap ? "or the arrows " : ""}move, U undoes, R restarts.`),
  );
  return { root, draw, press };
}
