// The scrolling box around the grid: its geometry, and moving about in it.

import { clamp, keyOf, sizeOf } from "../model/puzzle.js";
import { state, update } from "../state/store.js";
import { RULER, cellSide } from "../state/zoom.js";

/** @import { Cell } from "../model/puzzle.js" */

const ZOOM_STEP = 1.5;

export const stage = () => /** @type {HTMLElement} */ (document.getElementById("stage"));

const gridBox = () =>
  /** @type {Element} */ (document.getElementById("grid")).getBoundingClientRect();

export const focusStage = () => stage().focus({ preventScroll: true });

/** The size includes the scroll bars, so that their coming and going does not change the zoom. */
export function measureStage() {
  const { offsetWidth: width, offsetHeight: height, scrollLeft: left, scrollTop: top } = stage();
  update({ stage: { width, height, left, top } });
}

/**
 * Where a pointer is, in cells and parts of a cell, if it is over a cell that is in sight.
 * @param {MouseEvent} event
 * @returns {Cell | undefined}
 */
export function locate({ clientX, clientY }) {
  if (!document.elementFromPoint(clientX, clientY)?.closest("#grid")) return undefined;
  const { left, top } = gridBox();
  return { row: (clientY - top) / cellSide(), col: (clientX - left) / cellSide() };
}

/**
 * Scrolls as little as it takes to show a cell and its neighbours.
 * @param {Cell} cell
 */
export function reveal({ row, col }) {
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = stage();
  const side = cellSide();
  stage().scrollTo(
    clamp(scrollLeft, RULER + (col + 2) * side - clientWidth, (col - 1) * side),
    clamp(scrollTop, RULER + (row + 2) * side - clientHeight, (row - 1) * side),
  );
}

/**
 * Zooms about the middle of what is in sight.
 * @param {1 | -1} steps
 */
export function zoom(steps) {
  const { left, top } = stage().getBoundingClientRect();
  const middle = { x: left + state.stage.width / 2, y: top + state.stage.height / 2 };
  const before = gridBox();
  update({ zoom: Math.round(cellSide() * ZOOM_STEP ** steps) });
  const after = gridBox();
  const scale = after.width / before.width;
  stage().scrollBy(
    after.left + (middle.x - before.left) * scale - middle.x,
    after.top + (middle.y - before.top) * scale - middle.y,
  );
  measureStage();
}

const resizing = new ResizeObserver(() => stage() && measureStage());
/** @type {{stage?: HTMLElement, shape?: string, spot?: string}} */
let settled = {};

/**
 * To be called after drawing. It fits a grid of a new shape, and scrolls to a cell that has just
 * come to matter, unless the user is busy typing or painting elsewhere.
 * @param {Cell | undefined} spot
 */
export function settleStage(spot) {
  const before = settled;
  const shape = JSON.stringify([state.sheet.id, state.sheet.views, sizeOf(state.sheet.cells)]);
  settled = { stage: stage(), shape, spot: spot && keyOf(spot) };
  if (stage() !== before.stage) resizing.observe(stage());
  if (stage() !== before.stage || shape !== before.shape) measureStage();
  if (spot && keyOf(spot) !== before.spot && !state.gesture) reveal(spot);
}
