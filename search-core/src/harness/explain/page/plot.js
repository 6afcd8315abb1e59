// A bar chart of the states that were expanded at each depth or bound.

import { element, shown } from "./dom.js";

const MOST_BARS = 40;
/** With up to so many bars, each has its own label. */
const MOST_LABELS = 8;

/**
 * Puts the levels into bars of equal width.
 * @param {[number, number][]} levels In rising order.
 */
function bars(levels) {
  const low = levels[0][0];
  const span = levels[levels.length - 1][0] - low;
  const areWhole = levels.every(([level]) => Number.isInteger(level));
  const width = areWhole ? Math.ceil((span + 1) / MOST_BARS) : span / (MOST_BARS - 0.5) || 1;
  const all = Array.from({ length: Math.floor(span / width) + 1 }, () => ({ from: NaN, to: NaN, count: 0 }));
  for (const [level, count] of levels) {
    const bar = all[Math.floor((level - low) / width)];
    if (bar.count === 0) bar.from = level;
    bar.to = level;
    bar.count += count;
  }
  return all;
}

/**
 * @param {[number, number][]} levels
 * @param {string} name What a level is.
 */
export function plot(levels, name) {
  if (levels.length === 0) return null;
  const all = bars(levels);
  const tallest = Math.max(...all.map(({ count }) => count));
  /** @param {number} level */
  const brief = (level) => shown(Number.isInteger(level) ? level : Number(level.toPrecision(4)));
  /** @param {{from: number, to: number}} bar */
  const range = ({ from, to }) => (from === to ? brief(from) : `${brief(from)} to ${brief(to)}`);

  const columns = all.map((bar) => {
    const column = element("div", bar.count ? { title: `${name} ${range(bar)}: ${shown(bar.count)}` } : {});
    column.style.height = bar.count ? `max(2px, ${(100 * bar.count) / tallest}%)` : "0";
    return column;
  });
  const isLabelled = all.length <= MOST_LABELS;
  const ends = [levels[0], levels[levels.length - 1]].map(([level]) => brief(level));
  const ticks = isLabelled ? all.map((bar) => (bar.count ? range(bar) : "")) : ends;
  const rows = all
    .filter(({ count }) => count > 0)
    .map((bar) => element("tr", {}, element("td", {}, range(bar)), element("td", {}, shown(bar.count))));
  const head = element("tr", {}, element("th", {}, name), element("th", {}, "expanded"));
  return element(
    "figure",
    { class: isLabelled ? "plot labelled" : "plot" },
    element("figcaption", {}, `States expanded at each ${name}`),
    element("span", { class: "axis" }, shown(tallest)),
    element("div", { class: "bars", role: "img", "aria-label": "A bar chart. Its table follows." }, ...columns),
    element("div", { class: "axis" }, ...ticks.map((tick) => element("span", {}, tick))),
    element("details", {}, element("summary", {}, "As a table"), element("table", {}, head, ...rows)),
  );
}
