// The mouse, a pen or a finger on the grid.

import { nearestCell, keyOf, withToken } from "../model/puzzle.js";
import { isPlayed } from "../model/sheet.js";
import { moveTo, put, toggleBlock } from "../state/editing.js";
import { state } from "../state/store.js";
import { edit } from "../state/timeline.js";
import { locate } from "./stage.js";

/** @import { Cell } from "../model/puzzle.js" */

/**
 * The Battleship stroke that is being painted.
 * @typedef {object} Stroke
 * @property {Cell | undefined} last The cell under the pointer, unless it has left the grid.
 * @property {boolean} erases Whether it is so far a click on a tile that is the brush's already.
 */

/** @type {Stroke | undefined} */
let stroke;

/** @param {Cell} point */
const cellOf = ({ row, col }) =>
  nearestCell(state.sheet.cells, { row: Math.floor(row), col: Math.floor(col) });

/**
 * A quick pointer skips cells, so this paints the whole line between two of its reports.
 * @param {Cell} from
 * @param {Cell} to
 */
function paint(from, to) {
  const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col), 1);
  let { cells } = state.sheet;
  for (let step = 0; step <= steps; step++) {
    const row = Math.round(from.row + ((to.row - from.row) * step) / steps);
    const col = Math.round(from.col + ((to.col - from.col) * step) / steps);
    cells = withToken(cells, { row, col }, state.brush);
  }
  edit({ cells }, { cursor: to, gesture: stroke });
}

/** @param {PointerEvent} event */
export function startStroke(event) {
  const point = locate(event);
  const paints = state.sheet.kind === "battleship" && state.brush;
  if (!point || !paints || event.button !== 0 || !event.isPrimary) return;
  /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  const cell = cellOf(point);
  stroke = { last: cell, erases: state.sheet.cells[cell.row][cell.col] === state.brush };
  paint(cell, cell);
}

/** @param {PointerEvent} event */
export function continueStroke(event) {
  if (!stroke || !event.isPrimary) return;
  const point = locate(event);
  const cell = point && cellOf(point);
  if (cell && stroke.last && keyOf(cell) === keyOf(stroke.last)) return;
  if (cell) paint(stroke.last ?? cell, cell);
  stroke.last = cell;
  stroke.erases = false;
}

/** @param {PointerEvent} event */
export function endStroke(event) {
  if (stroke?.erases && event.type === "pointerup") put("*");
  stroke = undefined;
}

/**
 * Selects a Kakuro's cell. This waits for the click, so that a swipe only scrolls.
 * @param {MouseEvent} event
 */
export function select(event) {
  const point = locate(event);
  if (!point || state.sheet.kind !== "kakuro") return;
  const cell = cellOf(point);
  // The first click of two may have been on something that has gone, such as a repair.
  const isDouble = event.detail === 2 && keyOf(cell) === keyOf(state.cursor);
  moveTo(cell, point.col % 1 > point.row % 1 ? "across" : "down");
  if (isDouble && !isPlayed(state.sheet)) toggleBlock();
}
