// Draws a scene as SVG, with the marks of the server's pictures. picture.css has their colours.
//
// Only an area of the grid is drawn, and each layer has one element for each row. So an edit
// changes little of the document, however large the grid is.

import { DIRECTIONS, isOpen, moved, runAfter, sumsOf } from "../model/kakuro.js";
import { keyOf, sizeOf } from "../model/puzzle.js";
import { html, nothing, svg } from "../vendor/lit-html.js";

/** @import { Digits } from "../api.js" */
/** @import { Run, Side } from "../model/kakuro.js" */
/** @import { Cell, Cells, Kind } from "../model/puzzle.js" */
/** @import { Sheet } from "../model/sheet.js" */
/** @import { Area } from "../state/zoom.js" */
/**
 * @typedef {object} Scene
 * @property {Kind} kind
 * @property {Cells} cells
 * @property {Cell[]} [ships]
 * @property {Run[]} [proof]
 * @property {Digits} [digits]
 * @property {Pick<Sheet, "digits" | "marks">} [entries] A player's.
 * @property {Cell[]} [forced]
 * @property {Cell[]} [changed]
 * @property {Cell[]} [wrong]
 * @property {Side[]} [conflict]
 * @property {Side[]} [suspects]
 * @property {Side[]} [unclued]
 * @property {Side[]} [current] The sum that is being edited, or those of the player's cell.
 * @property {Side[]} [reasons] The sums that force the hint.
 * @property {Cell[]} [hint]
 * @property {boolean} [isTiny] Whether numbers would be too small to read.
 */

/** The side of a cell, in the picture's own units. */
export const UNIT = 40;

/** More rings than this around runs would hide the grid, so then only the sums are marked. */
const MOST_RINGS = 60;

export const SQUARE = "h40v40h-40z";
const INSET = "m2 2h36v36h-36z";
const HULL = "m5 23h6v-5h5v-8h5v5h4v3h3v5h8l-5 8h-23z";
const FLOE = "m8 20 6-8 12-1 7 7-4 9-14 2z";
const PEAK = "m6 31 11-23 7 13 4-5 6 15z";
const HALF = { across: "h40v40z", down: "v40h40z" };
/** The middle of a sum, from the top left of its cell. */
const SUM_PLACE = { across: { x: 28, y: 11.5 }, down: { x: 12, y: 29 } };
const MIDDLE = { x: 20, y: 20.5 };

/** @param {Cell} cell */
export const cornerOf = ({ row, col }) => `M${col * UNIT} ${row * UNIT}`;

/**
 * The rectangle that covers a run.
 * @param {Run} run
 */
function strip({ direction, length }) {
  const [width, height] = direction === "across" ? [length * UNIT, UNIT] : [UNIT, length * UNIT];
  return `h${width}v${height}h${-width}z`;
}

/**
 * A band with round ends along a run.
 * @param {Run} run
 * @param {number} radius
 */
function band(run, radius) {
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
function label({ row, col }, { x, y }, text) {
  const { length } = `${text}`;
  const size = length > 2 ? 34 / length : nothing;
  return svg`<text x=${col * UNIT + x} y=${row * UNIT + y} font-size=${size}>${text}</text>`;
}

/** Makes the layers of one area of a grid. */
class Painter {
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
    const { top, left, bottom, right } = this.area;
    const found = [];
    for (let row = top; row < bottom; row++) {
      for (let col = left; col < right; col++) {
        if (test(this.cells[row][col], { row, col })) found.push({ row, col });
      }
    }
    return found;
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

/**
 * @param {Scene} scene
 * @param {Painter} painter
 */
function battleship({ cells, ships, proof }, painter) {
  const tiles = (/** @type {string} */ tile) => painter.where((token) => token === tile);
  const icebergs = tiles("#");
  const fixed = tiles("S");
  const added = ships?.filter(({ row, col }) => cells[row]?.[col] === "*");
  return [
    painter.stamp("iceberg", icebergs, SQUARE),
    painter.stamp("peak", icebergs, PEAK),
    painter.lines(),
    painter.stamp("proof answer", proof, (run) => band(run, 5)),
    painter.stamp("ice", tiles("o"), FLOE),
    painter.stamp("berth", fixed, INSET),
    painter.stamp("fixed", fixed, HULL),
    painter.stamp("ship answer", added, HULL),
  ];
}

/**
 * @param {Scene} scene
 * @param {Painter} painter
 */
function kakuro(scene, painter) {
  const clues = painter.where((token) => token.includes("\\"));
  const givens = painter.where((token) => isOpen(token) && token !== ".");
  const walls = painter.where((token) => !isOpen(token));
  const uncluedWalls = scene.unclued?.filter(({ row, col }) => row >= 0 && col >= 0);
  const currentRuns = scene.current?.map((side) => runAfter(scene.cells, side));
  return [
    painter.stamp("wall", walls, SQUARE),
    painter.stamp("current-run", currentRuns, strip),
    painter.stamp("shade", givens, SQUARE),
    painter.stamp("hint", scene.hint, SQUARE),
    painter.halves("current", scene.current),
    painter.halves("reason", scene.reasons),
    painter.halves("fault answer", scene.conflict),
    painter.halves("suspect answer", scene.suspects),
    painter.stamp("split", [...clues, ...(uncluedWalls ?? [])], "l40 40"),
    painter.lines(),
    painter.rings("unclued", scene.unclued),
    painter.rings("conflict answer", scene.conflict),
    painter.rings("reason-run", scene.reasons),
    scene.isTiny ? nothing : numbers({ ...scene, unclued: uncluedWalls }, painter),
  ];
}

/**
 * @param {Scene} scene
 * @param {Painter} painter
 */
function numbers({ cells, digits, entries, unclued }, painter) {
  /**
   * @param {string} name
   * @param {(token: string, cell: Cell) => unknown} textOf Nothing for a cell to leave empty.
   */
  const write = (name, textOf, place = MIDDLE) =>
    painter.write(name, painter.where(textOf), (cell) =>
      label(cell, place, textOf(cells[cell.row][cell.col], cell)),
    );
  const marksAt = (/** @type {Cell} */ cell) =>
    [...((!entries?.digits[keyOf(cell)] && entries?.marks[keyOf(cell)]) || "")].map(Number);
  const marked = entries && painter.where((token) => token === ".");
  return [
    DIRECTIONS.map((side) => write("sum", (token) => sumsOf(token)[side], SUM_PLACE[side])),
    painter.write("sum missing", unclued, (side) => label(side, SUM_PLACE[side.direction], "?")),
    write("given", (token) => isOpen(token) && token !== "." && token),
    write("digit answer", (token, { row, col }) => token === "." && digits?.[row]?.[col]),
    write("digit", (token, cell) => token === "." && entries?.digits[keyOf(cell)]),
    painter.write("pencil", marked, (cell) =>
      marksAt(cell).map((mark) => label(cell, markPlace(mark), mark)),
    ),
  ];
}

/**
 * Pencil marks stand as on a telephone's keys.
 * @param {number} mark
 */
const markPlace = (mark) => ({
  x: 9 + 11 * ((mark - 1) % 3),
  y: 9 + 11.5 * Math.floor((mark - 1) / 3),
});

/**
 * @param {Scene} scene
 * @param {Area} area
 */
export function layers(scene, area) {
  const painter = new Painter(scene.cells, area);
  const { rows, cols } = sizeOf(scene.cells);
  return svg`<g class="picture ${scene.kind}">
    <rect class="ground" width=${cols * UNIT} height=${rows * UNIT} />
    ${(scene.kind === "kakuro" ? kakuro : battleship)(scene, painter)}
    ${painter.stamp("forced answer", scene.forced, "m28 0h12v12z")}
    ${painter.stamp("changed answer", scene.changed, INSET)}
    ${painter.stamp("wrong", scene.wrong, `${INSET}m0 36 36-36`)}
  </g>`;
}

/**
 * A picture that stands alone.
 * @param {Scene} scene
 * @param {number} most The most rows and columns to show, from the top left.
 */
export function figure(scene, most = Infinity) {
  const { rows, cols } = sizeOf(scene.cells);
  const area = { top: 0, left: 0, bottom: Math.min(rows, most), right: Math.min(cols, most) };
  const box = `0 0 ${area.right * UNIT} ${area.bottom * UNIT}`;
  const frame = svg`<svg width=${area.right * UNIT} height=${area.bottom * UNIT}>
    ${layers(scene, area)}
  </svg>`;
  return html`<svg class="figure" viewBox=${box} aria-hidden="true">${frame}</svg>`;
}
