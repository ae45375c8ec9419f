// Turns the mouse, touch and the keyboard into changes of cells.

import { locate, mark } from "./board.js";
import { sumsOf } from "./puzzle.js";
import { element, input } from "./ui.js";

/** @import { Cell, Timeline } from "./puzzle.js" */

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};
/** @type {Record<string, string | undefined>} */
const TILE_KEYS = {
  "#": "#",
  o: "o",
  O: "o",
  s: "S",
  S: "S",
  "*": "*",
  ".": "*",
  Delete: "*",
  Backspace: "*",
};
/** @type {Record<string, string | undefined>} */
const SQUARE_KEYS = { "#": "#", x: "#", ".": ".", Delete: ".", Backspace: "." };

const board = element("board");
const [down, across] = [input("down"), input("across")];
const padButtons = [...element("pad").querySelectorAll("button")];

export class Editor {
  cursor = { row: 1, col: 1 };
  #timeline;
  /** What the mouse paints while its button is down. @type {{token: string} | undefined} */
  #stroke;
  /** The sum that typing on a clue starts with. */
  #firstSum = down;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.#timeline = timeline;
    board.addEventListener("keydown", (event) => {
      const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
      if (!isShortcut && this.#press(event.key)) event.preventDefault();
    });
    // A tap sends these mouse events too, while a swipe scrolls and sends none.
    board.addEventListener("mousedown", (event) => event.button === 0 && this.#point(event));
    board.addEventListener("mousemove", (event) => this.#drag(event));
    board.addEventListener("dblclick", () => this.#isKakuro && this.#press(" "));
    addEventListener("mouseup", () => (this.#stroke = undefined));
    for (const key of padButtons) key.addEventListener("click", () => this.#put(key.value));
    for (const field of [down, across]) this.#watchSum(field);
    timeline.addEventListener("change", () => this.#moveTo(this.cursor));
    this.#moveTo(this.cursor);
  }

  get #isKakuro() {
    return this.#timeline.puzzle.kind === "kakuro";
  }

  get #token() {
    return this.#timeline.puzzle.cells[this.cursor.row][this.cursor.col];
  }

  /** The brush's tile, or sea where that tile is already. */
  get #paint() {
    const brush = element("brush").querySelector(":checked")?.getAttribute("value") ?? "*";
    return brush === this.#token ? "*" : brush;
  }

  /**
   * @param {string} token
   * @param {unknown} [gesture]
   */
  #put(token, gesture) {
    this.#timeline.put(this.cursor, token, gesture);
  }

  /** @param {Cell} place Any point, which is taken to the nearest cell. */
  #moveTo(place) {
    const { cells } = this.#timeline.puzzle;
    const row = Math.max(0, Math.min(Math.floor(place.row), cells.length - 1));
    const col = Math.max(0, Math.min(Math.floor(place.col), cells[0].length - 1));
    this.cursor = { row, col };
    mark("cursor", this.cursor);
    [down.value, across.value] = sumsOf(this.#token) ?? ["", ""];
    for (const key of padButtons) key.ariaPressed = String(key.value === this.#token);
    const [hasRunBelow, hasRunRight] = [cells[row + 1]?.[col], cells[row][col + 1]].map(
      (next) => next && !sumsOf(next),
    );
    const leansAcross = place.col % 1 > place.row % 1;
    this.#firstSum = hasRunRight && (leansAcross || !hasRunBelow) ? across : down;
    board.dispatchEvent(new Event("cursor"));
  }

  /** @param {MouseEvent} event */
  #point(event) {
    this.#moveTo(locate(event));
    if (this.#isKakuro) return;
    this.#stroke = { token: this.#paint };
    this.#put(this.#stroke.token, this.#stroke);
  }

  /** @param {MouseEvent} event */
  #drag(event) {
    const [stroke, from, to] = [this.#stroke, this.cursor, locate(event)];
    if (!stroke) return;
    // A quick mouse skips cells, so walk the line between its reports.
    const [rows, cols] = [Math.floor(to.row) - from.row, Math.floor(to.col) - from.col];
    const steps = Math.max(Math.abs(rows), Math.abs(cols));
    for (let step = 1; step <= steps; step++) {
      this.#moveTo({
        row: from.row + 0.5 + (rows * step) / steps,
        col: from.col + 0.5 + (cols * step) / steps,
      });
      this.#put(stroke.token, stroke);
    }
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether the key is used up.
   */
  #press(key) {
    const step = STEPS[key];
    if (step) {
      this.#moveTo({ row: this.cursor.row + step[0], col: this.cursor.col + step[1] });
      element("cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
      return true;
    }
    const isWall = Boolean(sumsOf(this.#token));
    const isDigit = /^[1-9]$/.test(key);
    if (this.#isKakuro && (key === "Enter" || key === "\\" || (isDigit && isWall))) {
      const field = key === "\\" ? across : this.#firstSum;
      field.focus({ preventScroll: true });
      field.select();
      // A digit goes on into the field.
      return !isDigit;
    }
    const token = this.#isKakuro
      ? (SQUARE_KEYS[key] ?? (isDigit ? key : key === " " && (isWall ? "." : "#")))
      : (TILE_KEYS[key] ?? ((key === " " || key === "Enter") && this.#paint));
    if (token) this.#put(token);
    return Boolean(token);
  }

  /** @param {HTMLInputElement} field */
  #watchSum(field) {
    let visit = {};
    field.addEventListener("focus", () => (visit = {}));
    field.addEventListener("input", () => {
      for (const each of [down, across])
        each.value = each.value.replace(/\D/g, "").replace(/^0+/, "");
      this.#put(down.value || across.value ? `${down.value}\\${across.value}` : "#", visit);
    });
    field.addEventListener("keydown", (event) => {
      const { key } = event;
      if (key === "\\" || key === "/") {
        across.focus();
        across.select();
      } else if (key === "Enter" || key === "Escape" || key.startsWith("Arrow")) {
        board.focus({ preventScroll: true });
        if (key !== "Enter") this.#press(key);
      } else return;
      event.preventDefault();
    });
  }
}
