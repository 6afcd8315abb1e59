// Builds elements. Text is always added as text, so nothing from a puzzle can become markup.

/** @typedef {Node | string | null} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== null));
}

/**
 * @param {() => void} act
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function button(act, attributes, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", act);
  return made;
}

/**
 * Replaces a list of buttons, and keeps the keyboard's focus in the list if it was there.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} buttons
 * @param {HTMLElement} fallback Gets the focus if the list is now empty.
 */
export function refill(list, buttons, fallback) {
  const focused = [...list.children].findIndex((child) => child.matches(":focus"));
  fill(list, ...buttons);
  if (focused >= 0) (buttons[focused] ?? buttons[0] ?? fallback).focus({ preventScroll: true });
}

/**
 * @param {string} label
 * @param {string[]} choices
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
export function picker(label, choices, chosen, choose) {
  const select = element("select", { "aria-label": label }, ...choices.map((text) => element("option", {}, text)));
  select.selectedIndex = chosen;
  select.addEventListener("change", () => choose(select.selectedIndex));
  return select;
}

/** @param {[name: string, value: Cost][]} pairs */
export function facts(pairs) {
  return pairs.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, shown(value))));
}

/** @param {string} text */
export function note(text) {
  return element("p", { class: "note" }, text);
}

/** @param {Cost} value */
export function shown(value) {
  return typeof value === "number" ? value.toLocaleString("en", { maximumSignificantDigits: 16 }) : value;
}

/**
 * A model that has no use for actions makes them `()`. The state that a move leads to names it then.
 * @param {string} action
 * @param {Scene | undefined} to
 */
export function nameOfMove(action, to) {
  return action === "()" ? `→ ${to?.[0] ?? "…"}` : action;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${shown(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * One of the three views.
 * @typedef {object} View
 * @property {HTMLElement} root
 * @property {(key: string) => boolean} [press] Handles a key, and tells whether it meant something.
 * @property {() => void} [draw] Draws the view again, after a change of size or theme.
 * @property {() => void} [pause]
 */

/**
 * A view that only says why there is nothing to show.
 * @param {string} text
 * @returns {View}
 */
export function emptyView(text) {
  return { root: element("p", { class: "card empty" }, text) };
}
