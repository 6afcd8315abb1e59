// What a search knew of each state at each time. The time is the number of expansions so far.

/**
 * One event of a state.
 * @typedef {object} Sighting
 * @property {number} time
 * @property {boolean} isExpanded
 * @property {Cost | null} g
 * @property {Cost | null | undefined} f
 * @property {Sighting | null} earlier
 */

/**
 * @typedef {object} SeenState
 * @property {Scene} scene
 * @property {Cost | undefined} h
 * @property {number} depth
 * @property {number} foundAt
 * @property {number} expandedAt The first time, or infinity.
 * @property {Sighting} latest
 * @property {boolean} isOnRoute
 */

export class SearchHistory {
  /** In the order in which they were found. @type {SeenState[]} */
  states = [];
  /** The state of each expansion. @type {SeenState[]} */
  order = [];

  /** @param {Search} search */
  constructor({ events, templates, route }) {
    for (const event of events) {
      const [, , g, f] = event;
      if (event[0] === 2) {
        const time = this.order.length;
        const latest = { time, isExpanded: false, g, f, earlier: null };
        const depth = (this.order.at(-1)?.depth ?? -1) + 1;
        const [, scene, , , h] = event;
        const [label, , row, column] = scene;
        if (label.startsWith("\n")) scene[0] = templates[Number(label)].replace("\n", `${row}, ${column}`);
        this.states.push({ scene, h, depth, foundAt: time, expandedAt: Infinity, latest, isOnRoute: false });
      } else {
        const state = this.states[event[1]];
        const isExpanded = event[0] === 0;
        if (isExpanded) state.expandedAt = Math.min(state.expandedAt, this.order.push(state));
        state.latest = { time: this.order.length, isExpanded, g, f, earlier: state.latest };
      }
    }
    for (const number of route) if (number < this.states.length) this.states[number].isOnRoute = true;
  }

  /** @param {number} time */
  frontier(time) {
    return this.states.filter((state) => state.foundAt <= time && time < state.expandedAt);
  }

  /**
   * The last event of a state that has been found by `time`.
   * @param {SeenState} state
   * @param {number} time
   */
  sighting({ latest }, time) {
    let sighting = latest;
    while (sighting.time > time && sighting.earlier) sighting = sighting.earlier;
    return sighting;
  }

  /**
   * The number of expansions at each depth.
   * @returns {[number, number][]}
   */
  depths() {
    /** @type {Map<number, number>} */
    const counts = new Map();
    for (const { depth } of this.order) counts.set(depth, (counts.get(depth) ?? 0) + 1);
    return [...counts].sort(([a], [b]) => a - b);
  }
}
