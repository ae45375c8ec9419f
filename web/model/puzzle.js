// A puzzle as a grid of tokens, in the API's plainest form. Nothing is changed in place.

/** @typedef {"battleship" | "kakuro"} Kind */
/** @typedef {"auto" | "classic" | "repeats"} Rules */
/** @typedef {string[][]} Cells */
/** @typedef {{kind: Kind, cells: Cells, rules: Rules}} Puzzle */
/** @typedef {{row: number, col: number}} Cell */
/** @typedef {{rows: number, cols: number}} Size */
/** @typedef {{top: number, left: number, bottom: number, right: number}} Area In cells. */

/** @type {Kind[]} */
export const KINDS = ["battleship", "kakuro"];
/** @type {Rules[]} */
export const RULES = ["auto", "classic", "repeats"];
/** The most rows or columns that the page makes or loads. */
export const MAX_SIDE = 1000;

const TOKEN = { battleship: /^[*o#S]$/, kakuro: /^([#.1-9]|\d*\\\d*)$/ };
const SEPARATOR = { battleship: "", kakuro: " " };

/**
 * @param {Kind} kind
 * @param {string[]} rows As `include=grid` gives them.
 * @param {Rules} rules
 * @returns {Puzzle}
 */
export function fromRows(kind, rows, rules = "auto") {
  return { kind, rules, cells: rows.map((row) => row.split(SEPARATOR[kind])) };
}

/** @param {Puzzle} puzzle */
export const toRows = ({ kind, cells }) => cells.map((row) => row.join(SEPARATOR[kind]));

/** @param {Cells} cells */
export const sizeOf = (cells) => ({ rows: cells.length, cols: cells[0].length });

/**
 * A cell as the key of a record.
 * @param {Cell} cell
 */
export const keyOf = ({ row, col }) => `${row},${col}`;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(cells: Cells, place: Cell) => Cell} */
export const nearestCell = (cells, { row, col }) => ({
  row: clamp(row, 0, cells.length - 1),
  col: clamp(col, 0, cells[0].length - 1),
});

/**
 * Whether it is a rectangle of known tokens.
 * @param {Puzzle} puzzle
 */
export function isWellFormed({ kind, cells }) {
  const { cols } = sizeOf(cells);
  const isKnown = (/** @type {string} */ token) => TOKEN[kind].test(token);
  return cols > 0 && cells.every((row) => row.length === cols && row.every(isKnown));
}

/** @type {(cells: Cells, cell: Cell, token: string) => Cells} */
export const withToken = (cells, { row, col }, token) =>
  cells[row][col] === token ? cells : cells.with(row, cells[row].with(col, token));

/**
 * @param {Cells} cells
 * @returns {Area}
 */
const wholeOf = (cells) => ({ top: 0, left: 0, bottom: cells.length, right: cells[0].length });

/**
 * The cells of an area whose tokens pass a test, in reading order.
 * @param {Cells} cells
 * @param {(token: string, cell: Cell) => unknown} test
 */
export function cellsWhere(cells, test, { top, left, bottom, right } = wholeOf(cells)) {
  const found = [];
  for (let row = top; row < bottom; row++) {
    for (let col = left; col < right; col++) {
      if (test(cells[row][col], { row, col })) found.push({ row, col });
    }
  }
  return found;
}

/**
 * A grid of `size`. Each cell comes from the first of `sources` that has it, or else is empty.
 * @param {Kind} kind
 * @param {Size} size
 * @param {Cells[]} sources
 * @returns {Cells}
 */
export function gridOf(kind, { rows, cols }, sources = []) {
  /** @type {(row: number, col: number) => string} */
  const tokenAt = (row, col) => {
    const source = sources.find((cells) => cells[row]?.[col]);
    if (source) return source[row][col];
    if (kind === "battleship") return "*";
    return row === 0 || col === 0 ? "#" : ".";
  };
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (__, col) => tokenAt(row, col)),
  );
}

/**
 * Makes `compute` run once for each grid, as the page asks again at every change of state.
 * @template T
 * @param {(puzzle: Puzzle) => T} compute It may use the cells and the kind, but not the rules.
 * @returns {(puzzle: Puzzle) => T}
 */
export function oncePerGrid(compute) {
  const results = new WeakMap();
  return (puzzle) => {
    if (!results.has(puzzle.cells)) results.set(puzzle.cells, compute(puzzle));
    return results.get(puzzle.cells);
  };
}
