// Draws a scene as SVG, with the marks of the server's pictures. picture.css has their colours.

import { DIRECTIONS, isOpen, runAfter, sumsOf } from "../model/kakuro.js";
import { keyOf, sizeOf } from "../model/puzzle.js";
import { html, nothing, svg } from "../vendor/lit-html.js";
import { Painter, SQUARE, UNIT, band, label, strip } from "./painter.js";

/** @import { Digits } from "../api.js" */
/** @import { Run, Side } from "../model/kakuro.js" */
/** @import { Area, Cell, Cells, Kind } from "../model/puzzle.js" */
/** @import { Sheet } from "../model/sheet.js" */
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

const INSET = "m2 2h36v36h-36z";
const HULL = "m5 23h6v-5h5v-8h5v5h4v3h3v5h8l-5 8h-23z";
const FLOE = "m8 20 6-8 12-1 7 7-4 9-14 2z";
const PEAK = "m6 31 11-23 7 13 4-5 6 15z";
/** The middle of a sum, from the top left of its cell. */
const SUM_PLACE = { across: { x: 28, y: 11.5 }, down: { x: 12, y: 29 } };
const MIDDLE = { x: 20, y: 20.5 };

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
