// The frame of the page: the case, its answer, and the tabs of the three views.

import { button, element, emptyView, fill, note, picker } from "./dom.js";
import { playView } from "./play.js";
import { searchView } from "./search.js";
import { solutionView } from "./solution.js";

const TABS = ["Solution", "Search", "Play"];
const SIGNS = { Solved: "✓", Unsolvable: "∅", Stopped: "■" };

/** @type {Page} */
const page = JSON.parse(document.getElementById("data")?.textContent ?? "");
const { searches } = page.runs[0];
const content = element("div", { role: "tabpanel" });
const tabs = TABS.map((name, index) => button(() => open(index, chosen), { role: "tab" }, name));
/** A view is made when it is first opened, and then keeps its position. @type {Map<string, import("./dom.js").View>} */
const views = new Map();
let view = emptyView("");
let tab = 0;
let chosen = 0;

function makeView() {
  const search = searches[chosen];
  if (!search) return emptyView("This case was answered without a search.");
  const versions = page.runs.map(({ algorithm, searches }) => ({ algorithm, search: searches[chosen] }));
  const forPlay = versions.find(({ algorithm }) => algorithm === "(play)");
  if (TABS[tab] === "Search") return searchView(versions.filter((it) => it.search && it !== forPlay));
  return TABS[tab] === "Play" ? playView(forPlay?.search ?? search) : solutionView(search);
}

/**
 * @param {number} newTab
 * @param {number} newSearch
 */
function open(newTab, newSearch) {
  [tab, chosen] = [newTab, newSearch];
  view.pause?.();
  view = views.get(`${tab} ${chosen}`) ?? makeView();
  views.set(`${tab} ${chosen}`, view);
  tabs.forEach((each, index) => {
    each.setAttribute("aria-selected", `${index === tab}`);
  });
  content.setAttribute("aria-label", TABS[tab]);
  fill(content, view.root);
  view.draw?.();
}

/**
 * @param {string} title
 * @param {HTMLElement | null} body
 * @param {boolean} isOpen
 */
function folded(title, body, isOpen = false) {
  return (
    body && element("details", { class: "card", ...(isOpen && { open: "" }) }, element("summary", {}, title), body)
  );
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { target, key } = event;
  // A control keeps the keys that it uses itself.
  const own = key === " " ? "button, summary, select" : "select";
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target instanceof Element && target.closest(own)) return;
  if (view.press?.(key)) event.preventDefault();
}

// In an `img`, a puzzle's own picture can neither run a script nor restyle the page.
const picture = page.picture && `data:image/svg+xml,${encodeURIComponent(page.picture)}`;
const titles = searches.map(({ title }) => title);
document.title = `${page.puzzle}: ${page.title}`;
fill(
  document.body,
  element(
    "header",
    {},
    element("h1", {}, page.puzzle, element("small", {}, page.title)),
    element(
      "div",
      { class: "answer" },
      element("span", { class: `mark ${page.status.toLowerCase()}` }, `${SIGNS[page.status]} ${page.status}`),
      element("pre", { tabindex: "0", "aria-label": "Answer" }, page.answer),
    ),
    page.notes.length > 0 ? note(page.notes.join(" ")) : null,
  ),
  element(
    "main",
    {},
    element(
      "nav",
      {},
      element("div", { role: "tablist" }, ...tabs),
      searches.length > 1 ? picker("Which search", titles, 0, (index) => open(tab, index)) : null,
    ),
    content,
    folded(
      "The puzzle's own picture",
      picture ? element("img", { src: picture, alt: "The solved case" }) : null,
      !searches[0]?.base,
    ),
    folded("The puzzle's own explanation", page.story ? element("pre", { tabindex: "0" }, page.story) : null),
    folded("Input", element("pre", { tabindex: "0" }, page.input)),
  ),
);
open(searches[0]?.solution.length === 0 ? 1 : 0, 0);
addEventListener("keydown", press);
addEventListener("resize", () => view.draw?.());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => view.draw?.());
