// Shapes and numbers on a grid, as layers of SVG.
//
// Only an area of the grid is drawn, and each layer has one element for each row. So an edit
// changes little of the document, however large the grid is.

import { moved, runAfter } from "../model/kakuro.js";
import { cellsWhere } from "../model/puzzle.js";
import { nothing, svg } from "../vendor/lit-html.js";

/** @import { Run, Side } from "../model/kakuro.js" */
/** @import { Area, Cell, Cells } from "../model/puzzle.js" */

/** The side of a cell, in the picture's own units. */
export const UNIT = 40;

/** More rings than this around runs would hide the grid, so then only the sums are marked. */
const MOST_RINGS = 60;

export const SQUARE = "h40v40h-40z";
const HALF = { across: "h40v40z", down: "v40h40z" };

/** @param {Cell} cell */
export const cornerOf = ({ row, col }) => `M${col * UNIT} ${row * UNIT}`;

/**
 * The rectangle that covers a run.
 * @param {Run} run
 */
export function strip({ direction, length }) {
  const [width, height] = direction === "across" ? [length * UNIT, UNIT] : [UNIT, length * UNIT];
  return `h${width}v${height}h${-width}z`;
}

/**
 * A band with round ends along a run.
 * @param {Run} run
 * @param {number} radius
 */
export function band(run, radius) {
  const inset = radius + 3;
  const length = run.length * UNIT - 2 * inset;
  const width = 2 * radius;
  const turn = "a1 1 0 0 1";
  return run.direction === "across"
    ? `m${inset} ${20 - radius}h${length}${turn} 0 ${width}h${-length}${turn} 0 ${-width}z`
    : `m${20 + radius} ${inset}v${length}${turn} ${-width} 0v${-length}${turn} ${width} 0z`;
}

/**
 * @param {Cell} cell
 * @param {{x: number, y: number}} place
 * @param {unknown} text
 */
export function label({ row, col }, { x, y }, text) {
  const { length } = `${text}`;
  const size = length > 2 ? 34 / length : nothing;
  return svg`<text x=${col * UNIT + x} y=${row * UNIT + y} font-size=${size}>${text}</text>`;
}

/** Makes the layers of one area of a grid. */
export class Painter {
  /**
   * @param {Cells} cells
   * @param {Area} area
   */
  constructor(cells, area) {
    this.cells = cells;
    this.area = area;
  }

  /** @param {(token: string, cell: Cell) => unknown} test */
  where(test) {
    return cellsWhere(this.cells, test, this.area);
  }

  /** @param {Cell | Run} item */
  reaches(item) {
    const { top, left, bottom, right } = this.area;
    const last = "length" in item ? moved(item, item.direction, item.length - 1) : item;
    return last.row >= top && last.col >= left && item.row < bottom && item.col < right;
  }

  /**
   * @template {Cell} T
   * @param {string} name
   * @param {T[] | undefined} items
   * @param {(items: T[]) => unknown} drawRow
   */
  layer(name, items, drawRow) {
    /** @type {T[][]} */
    const rows = [];
    for (const item of items ?? []) if (this.reaches(item)) (rows[item.row] ??= []).push(item);
    return rows.length > 0 ? svg`<g class=${name}>${rows.map(drawRow)}</g>` : nothing;
  }

  /**
   * @template {Cell} T
   * @param {string} name
   * @param {T[] | undefined} items
   * @param {string | ((item: T) => string)} shape Path data, from the top left of the cell.
   */
  stamp(name, items, shape) {
    const pathOf = (/** @type {T} */ item) =>
      cornerOf(item) + (typeof shape === "string" ? shape : shape(item));
    return this.layer(name, items, (row) => svg`<path d=${row.map(pathOf).join("")} />`);
  }

  /**
   * @template {Cell} T
   * @param {string} name
   * @param {T[] | undefined} items
   * @param {(item: T) => unknown} labelOf
   */
  write(name, items, labelOf) {
    return this.layer(name, items, (row) => svg`<g>${row.map(labelOf)}</g>`);
  }

  /** @type {(name: string, sides?: Side[]) => unknown} */
  halves = (name, sides) => this.stamp(name, sides, ({ direction }) => HALF[direction]);

  /** @type {(name: string, sides?: Side[]) => unknown} */
  rings = (name, sides) => {
    const runs = sides?.map((side) => runAfter(this.cells, side)).filter((run) => run.length > 0);
    const inSight = runs?.filter((run) => this.reaches(run)) ?? [];
    return inSight.length > MOST_RINGS
      ? nothing
      : this.stamp(name, inSight, (run) => band(run, 15));
  };

  lines() {
    const { top, left, bottom, right } = this.area;
    let path = "";
    for (let row = top; row <= bottom; row++) {
      path += `${cornerOf({ row, col: left })}H${right * UNIT}`;
    }
    for (let col = left; col <= right; col++) {
      path += `${cornerOf({ row: top, col })}V${bottom * UNIT}`;
    }
    return svg`<path class="lines" d=${path} />`;
  }
}
