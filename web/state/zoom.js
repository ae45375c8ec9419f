// How large the cells are drawn, and which of them are in sight.

import { clamp, sizeOf } from "../model/puzzle.js";
import { state } from "./store.js";

/** @import { Area } from "../model/puzzle.js" */

/** The pixels that the numbers of the rows and of the columns take. */
export const RULER = 20;
/** Room for the cursor's outline, past the last row and column. */
const MARGIN = 4;
const LARGEST = 72;
const SMALLEST = 4;
/** A Kakuro that only fits with smaller cells opens with these, and scrolls. */
const LEGIBLE = 20;
const COMFORTABLE = 30;
/** The area in sight grows to a multiple of this, so that most scrolling redraws nothing. */
const CHUNK = 4;

/** The range of the side of a cell, in pixels. At its least, the grid fits if it can. */
export function zoomRange() {
  const { rows, cols } = sizeOf(state.sheet.cells);
  const { width, height } = state.stage;
  const fit = Math.min((width - RULER - MARGIN) / cols, (height - RULER - MARGIN) / rows);
  return { least: clamp(Math.floor(fit), SMALLEST, LARGEST), most: LARGEST };
}

export function cellSide() {
  const { least, most } = zoomRange();
  const usual = state.sheet.kind === "kakuro" && least < LEGIBLE ? COMFORTABLE : least;
  return clamp(state.zoom ?? usual, least, most);
}

/** @returns {Area} */
export function areaInSight() {
  const { rows, cols } = sizeOf(state.sheet.cells);
  const { left, top, width, height } = state.stage;
  const chunk = cellSide() * CHUNK;
  return {
    top: Math.max(0, Math.floor(top / chunk) * CHUNK),
    left: Math.max(0, Math.floor(left / chunk) * CHUNK),
    bottom: Math.min(rows, Math.ceil((top + height) / chunk) * CHUNK),
    right: Math.min(cols, Math.ceil((left + width) / chunk) * CHUNK),
  };
}
