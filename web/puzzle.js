// The puzzle that is being edited, and its history. A cell is a token in the API's plainest form.

/** @typedef {"battleship" | "kakuro"} Kind */
/** @typedef {{kind: Kind, cells: string[][], rules: string}} Puzzle Never changed in place. */
/** @typedef {{row: number, col: number}} Cell */

/**
 * @param {Kind} kind
 * @param {string[]} rows As `include=grid` gives them.
 * @returns {Puzzle}
 */
export function fromRows(kind, rows, rules = "auto") {
  return { kind, rules, cells: rows.map((row) => row.split(kind === "kakuro" ? " " : "")) };
}

/** @param {Puzzle} puzzle */
export const toRows = ({ kind, cells }) =>
  cells.map((row) => row.join(kind === "kakuro" ? " " : ""));

/**
 * The down and across sums of a block or clue. Any other token has neither.
 * @param {string} token
 */
export const sumsOf = (token) =>
  token === "#" ? ["", ""] : token.includes("\\") ? token.split("\\") : undefined;

/**
 * @param {number} rows
 * @param {number} cols
 * @param {(row: number, col: number) => string} tokenAt
 */
export function tabulate(rows, cols, tokenAt) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (__, col) => tokenAt(row, col)),
  );
}

/**
 * Crops or extends. A Kakuro with clues grows by blocks, which leave its runs as they are.
 * @param {Puzzle} puzzle
 * @param {number} rows
 * @param {number} cols
 */
export function resized(puzzle, rows, cols) {
  const hasClues = puzzle.cells.flat().some((token) => token.includes("\\"));
  const cells = tabulate(rows, cols, (row, col) => {
    const fresh = puzzle.kind === "battleship" ? "*" : hasClues || row * col === 0 ? "#" : ".";
    return puzzle.cells[row]?.[col] ?? fresh;
  });
  return { ...puzzle, cells };
}

/** The current puzzle, with undo and redo. It fires `change`. */
export class Timeline extends EventTarget {
  /** @type {Puzzle[]} */
  #versions;
  #now = 0;
  /** @type {unknown} */
  #gesture;

  /** @param {Puzzle} first */
  constructor(first) {
    super();
    this.#versions = [first];
  }

  get puzzle() {
    return this.#versions[this.#now];
  }

  /**
   * @param {Puzzle} puzzle
   * @param {unknown} [gesture] Changes in a row with the same gesture are undone as one.
   */
  set(puzzle, gesture) {
    if (!gesture || gesture !== this.#gesture) this.#now++;
    this.#versions.splice(this.#now, Infinity, puzzle);
    this.#gesture = gesture;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Cell} cell
   * @param {string} token
   * @param {unknown} [gesture]
   */
  put({ row, col }, token, gesture) {
    const { cells } = this.puzzle;
    if (cells[row][col] === token) return;
    this.set({ ...this.puzzle, cells: cells.with(row, cells[row].with(col, token)) }, gesture);
  }

  /** @param {Kind} kind */
  latest(kind) {
    return this.#versions.slice(0, this.#now + 1).findLast((puzzle) => puzzle.kind === kind);
  }

  /** @param {number} step -1 to undo, 1 to redo. */
  canTravel(step) {
    return this.#now + step in this.#versions;
  }

  /** @param {number} step */
  travel(step) {
    if (!this.canTravel(step)) return;
    this.#now += step;
    this.#gesture = undefined;
    this.dispatchEvent(new Event("change"));
  }
}
