// Draws a state: as a board on a canvas if it has one, and otherwise as text.

import { element } from "./dom.js";
import { Pen } from "./pen.js";

const LARGEST_CELL = 56;
/** A smaller cell, in pixels, is only a patch of colour. */
const SMALLEST_DETAIL = 9;
export const EXPANDED = 1;
export const FRONTIER = 2;

/**
 * What is drawn over a board.
 * @typedef {object} Overlay
 * @property {Uint8Array} [shades] For each cell of the base board: the bits `EXPANDED` and `FRONTIER`.
 * @property {Place[]} [route]
 * @property {Place[]} [ahead] The part of the route that is still to come.
 * @property {{place: Place, text: string}[]} [labels]
 * @property {Place | null} [selected]
 */

/**
 * @param {Scene} scene
 * @returns {Place | null}
 */
export function placeOf([, , row, column]) {
  return row === undefined || column === undefined ? null : [row, column];
}

/** @param {Scene[]} scenes */
export function placesOf(scenes) {
  return scenes.map(placeOf).filter((place) => place !== null);
}

/**
 * The index of a place among the cells of a board, or -1.
 * @param {Omit<Board, "cells">} board
 * @param {Place | null} place
 */
export function cellAt({ rows, columns, top, left }, place) {
  if (!place) return -1;
  const [row, column] = [place[0] - top, place[1] - left];
  return row >= 0 && row < rows && column >= 0 && column < columns ? row * columns + column : -1;
}

/**
 * In a patch, a decimal number skips that many cells. Any other character sets one cell, to the
 * symbol whose number is the character's distance from `A`.
 * @param {Uint16Array} cells
 * @param {string} patch
 */
function applyPatch(cells, patch) {
  let at = 0;
  let skip = 0;
  for (let index = 0; index < patch.length; index++) {
    const code = patch.charCodeAt(index);
    if (code < 65) {
      skip = 10 * skip + code - 48;
    } else {
      cells[at + skip] = code - 65;
      at += skip + 1;
      skip = 0;
    }
  }
  return cells;
}

export class BoardView {
  canvas = element("canvas", { role: "img" });
  #text = element("pre", { class: "state" });
  root = element("div", { class: "board" }, this.canvas, this.#text);
  /** One pixel for each cell. Scaling it up is much faster than drawing a million squares. */
  #pixels = element("canvas");
  #symbols;
  #isMap;
  /** @type {Board | null} */
  #base;
  /** @type {Board | null} */
  #shown = null;

  /**
   * @param {Search} search
   * @param {(place: Place) => void} [click]
   */
  constructor({ symbols, base, isMap }, click) {
    this.#isMap = isMap;
    this.#symbols = symbols;
    this.#base = base && { ...base, cells: applyPatch(new Uint16Array(base.rows * base.columns), base.patch) };
    this.canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      if (!this.#shown) return;
      const size = this.canvas.clientWidth / this.#shown.columns;
      click?.([this.#shown.top + Math.floor(offsetY / size), this.#shown.left + Math.floor(offsetX / size)]);
    });
  }

  /**
   * @param {Scene} scene
   * @param {Overlay} overlay
   */
  show(scene, overlay = {}) {
    const [label, patch] = scene;
    this.#shown = patch === null ? null : this.#boardOf(patch);
    this.canvas.hidden = !this.#shown;
    this.#text.hidden = !!this.#shown;
    this.#text.textContent = label;
    if (!this.#shown) return;
    this.canvas.setAttribute("aria-label", this.#isMap ? `The map, at ${label}` : this.#inWords(this.#shown));
    // A board that changes shows the place by itself, and a token would hide it.
    this.#paint(this.#shown, overlay, this.#isMap ? placeOf(scene) : null);
  }

  /**
   * A board of another size than the base has `ROWS,COLUMNS:` before its patch.
   * @param {string} patch
   * @returns {Board | null}
   */
  #boardOf(patch) {
    const size = /^(\d+),(\d+):/.exec(patch);
    if (size) {
      const [rows, columns] = [Number(size[1]), Number(size[2])];
      const cells = applyPatch(new Uint16Array(rows * columns), patch.slice(size[0].length));
      return { rows, columns, top: 0, left: 0, cells };
    }
    return this.#base && patch ? { ...this.#base, cells: applyPatch(this.#base.cells.slice(), patch) } : this.#base;
  }

  /** @param {Board} board */
  #inWords({ cells, columns }) {
    const words = Array.from(cells.slice(0, 400), (cell) => this.#symbols[cell].text);
    return words.map((word, index) => word + ((index + 1) % columns ? " " : "\n")).join("");
  }

  /**
   * @param {Board} board
   * @param {Overlay} overlay
   * @param {Place | null} here
   */
  #paint(board, overlay, here) {
    const room = Math.min(this.root.clientWidth / board.columns, Math.max(260, 0.56 * innerHeight) / board.rows);
    const size = room < 2 ? room : Math.min(LARGEST_CELL, Math.floor(room));
    const context = this.canvas.getContext("2d");
    if (!context || !(size * board.rows * board.columns > 0)) return;
    const [width, height] = [Math.max(1, size * board.columns), Math.max(1, size * board.rows)];
    this.canvas.style.width = `${width}px`;
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    context.scale(this.canvas.width / board.columns, this.canvas.height / board.rows);

    const style = getComputedStyle(this.root);
    const pen = new Pen(context, board, size, (name) => style.getPropertyValue(`--${name}`).trim());
    const shades = overlay.shades?.length === board.cells.length ? overlay.shades : undefined;
    const isDetailed = size >= SMALLEST_DETAIL;
    this.#paintGround(pen, shades, isDetailed);
    if (isDetailed) pen.rulings();
    pen.route(overlay.ahead ?? [], true);
    pen.route(overlay.route ?? [], false);
    if (isDetailed) this.#paintDetails(pen, shades);
    for (const { place, text } of overlay.labels ?? []) pen.badge(place, text);
    if (here) pen.token(here);
    if (overlay.selected) pen.cursor(overlay.selected);
  }

  /**
   * @param {Pen} pen
   * @param {Uint8Array | undefined} shades
   * @param {boolean} isDetailed Pieces are then drawn later, as tiles.
   */
  #paintGround({ context, board, colour, size }, shades, isDetailed) {
    /** @param {string} name */
    const pixel = (name) => {
      const [, red, green, blue] = colour(name).match(/^#|../g) ?? [];
      return Number.parseInt(`ff${blue}${green}${red}`, 16);
    };
    const ground = this.#symbols.map(({ paint }) => pixel(isDetailed && paint !== "wall" ? "floor" : paint));
    const names = isDetailed ? ["expanded", "frontier", "expanded"] : ["expanded", "frontier-edge", "frontier-edge"];
    const shaded = [0, ...names.map(pixel)];
    const image = new ImageData(board.columns, board.rows);
    const pixels = new Uint32Array(image.data.buffer);
    for (let at = 0; at < pixels.length; at++) pixels[at] = shades?.[at] ? shaded[shades[at]] : ground[board.cells[at]];
    this.#pixels.width = board.columns;
    this.#pixels.height = board.rows;
    this.#pixels.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = size * devicePixelRatio < 1;
    context.drawImage(this.#pixels, 0, 0);
  }

  /**
   * @param {Pen} pen
   * @param {Uint8Array | undefined} shades
   */
  #paintDetails(pen, shades) {
    pen.board.cells.forEach((cell, at) => {
      const { text, paint } = this.#symbols[cell];
      const [x, y] = [at % pen.board.columns, Math.floor(at / pen.board.columns)];
      if (paint === "wall") return;
      if (paint !== "floor") pen.tile(x, y, paint, text);
      else if (text.trim() && text !== ".") pen.write(x, y, text, "muted");
      if (shades && shades[at] & EXPANDED) pen.corner(x, y);
      if (shades && shades[at] & FRONTIER) pen.outline(x, y);
    });
  }
}
