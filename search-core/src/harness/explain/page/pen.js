// Draws the marks of a board, on a canvas whose unit is one cell.

export class Pen {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Board} board
   * @param {number} size The side of a cell, in pixels.
   * @param {(name: string) => string} lookUp Gives a colour of the theme.
   */
  constructor(context, board, size, lookUp) {
    this.context = context;
    this.board = board;
    this.size = size;
    /** @type {Record<string, string>} */
    const known = {};
    /** @param {string} name */
    this.colour = (name) => {
      known[name] ??= lookUp(name);
      return known[name];
    };
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineJoin = "round";
    context.lineCap = "round";
  }

  rulings() {
    const { context, board } = this;
    context.beginPath();
    for (let x = 1; x < board.columns; x++) context.rect(x, 0, 0, board.rows);
    for (let y = 1; y < board.rows; y++) context.rect(0, y, board.columns, 0);
    this.#stroke("ruling", 1 / this.size);
  }

  /**
   * @param {Place[]} places
   * @param {boolean} isDotted
   */
  route(places, isDotted) {
    const width = Math.max(isDotted ? 0.1 : 0.16, 2 / this.size);
    this.context.beginPath();
    for (const place of places) this.context.lineTo(...this.#centre(place));
    this.context.setLineDash(isDotted ? [0, 2.5 * width] : []);
    this.#stroke("route", width);
    this.context.setLineDash([]);
  }

  /** @type {(x: number, y: number, paint: string, text: string) => void} */
  tile(x, y, paint, text) {
    this.context.beginPath();
    this.context.roundRect(x + 0.08, y + 0.08, 0.84, 0.84, 0.16);
    this.#fill(paint);
    this.write(x, y, text, "on-tile");
  }

  /** @type {(x: number, y: number, text: string, ink: string, height?: number) => void} */
  write(x, y, text, ink, height = 0.58) {
    // Browsers round tiny fonts, so text is drawn in pixels and not in cells.
    const { context, size } = this;
    context.save();
    context.scale(1 / size, 1 / size);
    context.font = `600 ${height * size}px ${this.colour("mono")}`;
    context.fillStyle = this.colour(ink);
    context.fillText(text, (x + 0.5) * size, (y + 0.53) * size, 0.72 * size);
    context.restore();
  }

  /** @type {(x: number, y: number) => void} */
  outline(x, y) {
    this.context.beginPath();
    this.context.rect(x + 0.07, y + 0.07, 0.86, 0.86);
    this.#stroke("frontier-edge", 0.09);
  }

  /** @type {(x: number, y: number) => void} */
  corner(x, y) {
    this.context.beginPath();
    this.context.lineTo(x, y);
    this.context.lineTo(x + 0.28, y);
    this.context.lineTo(x, y + 0.28);
    this.#fill("expanded-edge");
  }

  /** @param {Place} place */
  token(place) {
    // A ring leaves the cell's symbol readable.
    const radius = Math.max(0.42, 6 / this.size);
    this.context.beginPath();
    this.context.arc(...this.#centre(place), radius, 0, 2 * Math.PI);
    this.#stroke("card", radius / 1.8);
    this.#stroke("route", radius / 2.8);
  }

  /**
   * @param {Place} place
   * @param {string} text
   */
  badge(place, text) {
    if (this.size < 14) return;
    // In a large cell, it leaves the symbol readable.
    const [x, y] = this.#centre(place).map((at) => (this.size >= 34 ? at - 0.3 : at));
    const height = Math.min(0.9, Math.max(0.4, 17 / this.size));
    const width = Math.min(0.96, height * (0.6 + 0.4 * text.length));
    this.context.beginPath();
    this.context.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    this.#fill("card");
    this.#stroke("ink", 0.03);
    this.write(x - 0.5, y - 0.5, text, "ink", 0.7 * height);
  }

  /** @param {Place} place */
  cursor(place) {
    const [x, y] = this.#centre(place);
    const reach = Math.max(0.46, 6 / this.size);
    this.context.beginPath();
    this.context.rect(x - reach, y - reach, 2 * reach, 2 * reach);
    this.#stroke("ink", 2.5 / this.size);
  }

  /**
   * @param {Place} place
   * @returns {[x: number, y: number]}
   */
  #centre([row, column]) {
    return [column - this.board.left + 0.5, row - this.board.top + 0.5];
  }

  /** @param {string} name */
  #fill(name) {
    this.context.fillStyle = this.colour(name);
    this.context.fill();
  }

  /** @type {(name: string, width: number) => void} */
  #stroke(name, width) {
    this.context.strokeStyle = this.colour(name);
    this.context.lineWidth = width;
    this.context.stroke();
  }
}
