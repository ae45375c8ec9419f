// The clues and runs of a Kakuro. A wall is a block or a clue, and any other cell is open.

import { cellsWhere, oncePerGrid } from "./puzzle.js";

/** @import { Cell, Cells } from "./puzzle.js" */
/** @typedef {"across" | "down"} Direction */
/** @typedef {Record<Direction, string>} Sums A missing sum is empty. */
/** @typedef {Cell & {direction: Direction}} Side One half of a wall. */
/** @typedef {Cell & {direction: Direction, length: number}} Run From its first open cell. */

/** @type {Direction[]} */
export const DIRECTIONS = ["down", "across"];

/** @param {string | undefined} token */
export const isOpen = (token) => token?.length === 1 && token !== "#" && token !== "\\";

/**
 * @param {string | undefined} token
 * @returns {Sums}
 */
export function sumsOf(token) {
  const [down, across] = token?.includes("\\") ? token.split("\\") : ["", ""];
  return { down, across };
}

/** @param {Sums} sums */
export function wallOf(sums) {
  const [down, across] = DIRECTIONS.map((direction) => sums[direction].replace(/^0+/, ""));
  return down || across ? `${down}\\${across}` : "#";
}

/** @type {(token: string, direction: Direction, sum: string) => string} */
export const withSum = (token, direction, sum) => wallOf({ ...sumsOf(token), [direction]: sum });

/** @type {(cell: Cell, direction: Direction, steps: number) => Cell} */
export const moved = ({ row, col }, direction, steps) =>
  direction === "down" ? { row: row + steps, col } : { row, col: col + steps };

/** @type {(cells: Cells, cell: Cell) => string | undefined} */
const tokenAt = (cells, { row, col }) => cells[row]?.[col];

/**
 * The run that a side of a wall sums, which may have no cells.
 * @param {Cells} cells
 * @param {Side} side
 * @returns {Run}
 */
export function runAfter(cells, side) {
  const { direction } = side;
  let length = 0;
  while (isOpen(tokenAt(cells, moved(side, direction, length + 1)))) length++;
  return { ...moved(side, direction, 1), direction, length };
}

/**
 * The sides that sum an open cell. They lie outside the grid where a run starts at its edge.
 * @param {Cells} cells
 * @param {Cell} cell
 * @returns {Side[]}
 */
export function sidesOver(cells, cell) {
  return DIRECTIONS.map((direction) => {
    let wall = cell;
    while (isOpen(tokenAt(cells, wall))) wall = moved(wall, direction, -1);
    return { row: wall.row, col: wall.col, direction };
  });
}

export const hasClues = oncePerGrid(({ cells }) =>
  cells.some((row) => row.some((token) => token.includes("\\"))),
);

/** The sides that have a run but no sum. */
export const missingClues = oncePerGrid(({ cells }) => {
  const open = cellsWhere(cells, isOpen);
  return DIRECTIONS.flatMap((direction) =>
    open
      .map((cell) => moved(cell, direction, -1))
      .filter((cell) => !isOpen(tokenAt(cells, cell)) && !sumsOf(tokenAt(cells, cell))[direction])
      .map(({ row, col }) => ({ row, col, direction })),
  );
});

export const blanksOf = oncePerGrid(({ cells }) => cellsWhere(cells, (token) => token === "."));
