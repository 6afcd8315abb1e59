// The buttons, slider and keys that move through a sequence.

import { button, element, shown } from "./dom.js";

/** Playing takes at most this long. A short sequence goes at `SLOWEST` steps a second. */
const SECONDS = 12;
const SLOWEST = 3;

export class Transport {
  position = 0;
  /** The pending animation frame, or 0 while paused. */
  #frame = 0;
  #slider;
  #toggle = button(() => this.#playOrPause(), { class: "primary" }, "Play");
  #readout = element("span", { class: "readout" });
  #show;

  /**
   * @param {string} noun What one position is called.
   * @param {number} last
   * @param {() => void} show Is called after each change of `position`.
   */
  constructor(noun, last, show) {
    this.noun = noun;
    this.last = last;
    this.#show = show;
    this.#slider = element("input", { type: "range", min: "0", max: `${last}`, value: "0", "aria-label": noun });
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    /** @type {(name: string, sign: string, key: string) => HTMLElement} */
    const jump = (name, sign, key) => button(() => this.press(key), { "aria-label": name, title: name }, sign);
    const buttons = [
      jump("First", "«", "Home"),
      jump("Previous", "‹", "ArrowLeft"),
      this.#toggle,
      jump("Next", "›", "ArrowRight"),
      jump("Last", "»", "End"),
    ];
    this.root = element("div", { class: "transport" }, element("div", {}, ...buttons), this.#slider, this.#readout);
  }

  /** @param {string} key */
  press(key) {
    const target = { Home: 0, ArrowLeft: this.position - 1, ArrowRight: this.position + 1, End: this.last }[key];
    if (target !== undefined) this.seek(target);
    else if (key === " ") this.#playOrPause();
    else return false;
    return true;
  }

  /** @param {number} position */
  seek(position) {
    this.pause();
    this.#moveTo(position);
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#toggle.textContent = "Play";
  }

  #playOrPause() {
    if (this.#frame) return this.pause();
    const from = this.position === this.last ? 0 : this.position;
    const perMillisecond = Math.max(SLOWEST, this.last / SECONDS) / 1000;
    const began = performance.now();
    const advance = () => {
      const position = from + Math.floor((performance.now() - began) * perMillisecond);
      if (position !== this.position) this.#moveTo(position);
      if (position < this.last) this.#frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.#toggle.textContent = "Pause";
    advance();
  }

  /** @param {number} position */
  #moveTo(position) {
    this.position = Math.max(0, Math.min(this.last, position));
    this.#slider.valueAsNumber = this.position;
    this.#readout.textContent = `${this.noun} ${shown(this.position)} of ${shown(this.last)}`;
    this.#show();
  }
}
