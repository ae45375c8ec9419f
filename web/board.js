// Shows the server's picture, with the cursor and the place of an error over it.

import { button, element } from "./ui.js";

/** @import { Cell, Puzzle } from "./puzzle.js" */

const [board, picture] = [element("board"), element("picture")];
const ZOOM_STEP = 1.6;
/** The most pixels a cell that zooming goes on from. */
const LARGE_CELL = 56;
let zoom = 1;

/**
 * Just the grid of a picture, without its margin and caption.
 * @param {string} text
 */
export function gridOf(text) {
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  for (const part of svg.querySelectorAll("title, desc, .paper, .caption")) part.remove();
  const frame = svg.querySelector(".frame");
  svg.setAttribute(
    "viewBox",
    `0 0 ${frame?.getAttribute("width")} ${frame?.getAttribute("height")}`,
  );
  for (const name of ["width", "height", "role"]) svg.removeAttribute(name);
  return svg;
}

/**
 * Makes `shown` like `next`, and keeps the layers and rows that are the same: laying out a large
 * picture afresh takes far longer than solving it.
 * @param {Element} shown
 * @param {Element} next
 */
function patch(shown, next) {
  if (shown.isEqualNode(next)) return;
  if (!shown.matches("svg, g") || !shown.cloneNode().isEqualNode(next.cloneNode()))
    return shown.replaceWith(next);
  const [oldParts, newParts] = [[...shown.children], [...next.children]];
  newParts.forEach((part, index) =>
    index < oldParts.length ? patch(oldParts[index], part) : shown.append(part),
  );
  for (const part of oldParts.slice(newParts.length)) part.remove();
}

/**
 * @param {Puzzle} puzzle
 * @param {string} text Its picture.
 */
export function showPicture({ cells }, text) {
  const size = { "--rows": String(cells.length), "--cols": String(cells[0].length) };
  for (const [name, value] of Object.entries(size)) {
    if (board.style.getPropertyValue(name) !== value) zoom = 1;
    board.style.setProperty(name, value);
  }
  if (picture.firstElementChild) patch(picture.firstElementChild, gridOf(text));
  else picture.append(gridOf(text));
  zoomBy(1);
}

/**
 * Moves a marker to a cell, or hides it.
 * @param {"cursor" | "fault"} id
 * @param {Partial<Cell>} [cell]
 */
export function mark(id, { row, col } = {}) {
  const marker = element(id);
  marker.hidden = row === undefined || col === undefined;
  marker.style.setProperty("--row", String(row));
  marker.style.setProperty("--col", String(col));
}

/**
 * Where a pointer is, in cells and parts of a cell.
 * @param {MouseEvent} event
 * @returns {Cell}
 */
export function locate(event) {
  const { left, top, width } = picture.getBoundingClientRect();
  const side = width / Number(board.style.getPropertyValue("--cols"));
  return { row: (event.clientY - top) / side, col: (event.clientX - left) / side };
}

/** @param {number} factor */
function zoomBy(factor) {
  zoom *= factor;
  board.style.setProperty("--zoom", String(zoom));
  button("zoom-out").disabled = zoom < 1.01;
  button("zoom-in").disabled = element("cursor").offsetWidth > LARGE_CELL;
  if (factor !== 1) element("cursor").scrollIntoView({ block: "nearest", inline: "center" });
}

button("zoom-in").addEventListener("click", () => zoomBy(ZOOM_STEP));
button("zoom-out").addEventListener("click", () => zoomBy(1 / ZOOM_STEP));
