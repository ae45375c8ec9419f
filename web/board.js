// Shows the server's picture, with the cursor and the place of an error over it.

import { button, element } from "./ui.js";

/** @import { Cell, Puzzle } from "./puzzle.js" */

const [stage, board, picture, cursor] = ["stage", "board", "picture", "cursor"].map(element);
const ZOOM_STEP = 1.6;
/** Sides of a cell in pixels. A Kakuro that would be too small opens zoomed in. */
const [ILLEGIBLE, LEGIBLE, LARGE] = [10, 20, 56];
/** The side of a cell in a picture's own units. */
const UNITS = 40;
let zoom = 1;

const cellSide = () => cursor.getBoundingClientRect().width;

/**
 * Just the grid of a picture, without its margin and caption.
 * @param {string} text
 */
export function gridOf(text) {
  // The HTML parser is the quicker by far.
  const [svg] = new DOMParser().parseFromString(text, "text/html").body.children;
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
 * Hides the rows of numbers that are scrolled out of sight, as text is slow to lay out.
 * @param {Element} svg
 */
function cull(svg) {
  const [scale, margin] = [UNITS / cellSide(), 4 * UNITS];
  const top = stage.scrollTop * scale - margin;
  const bottom = (stage.scrollTop + stage.clientHeight) * scale + margin;
  for (const row of svg.querySelectorAll("text")) {
    const baseline = Number(row.getAttribute("y"));
    row.toggleAttribute("data-far", baseline < top || baseline > bottom);
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {string} text Its picture.
 */
export function showPicture({ kind, cells }, text) {
  const [rows, cols] = [cells.length, cells[0].length];
  if (board.dataset.shape !== `${kind} ${rows} ${cols}`) {
    board.dataset.shape = `${kind} ${rows} ${cols}`;
    picture.replaceChildren();
    board.style.setProperty("--rows", String(rows));
    board.style.setProperty("--cols", String(cols));
    zoomTo(1);
    if (kind === "kakuro" && cellSide() < ILLEGIBLE) zoomTo(LEGIBLE / cellSide());
  }
  const next = gridOf(text);
  cull(next);
  if (picture.firstElementChild) patch(picture.firstElementChild, next);
  else picture.append(next);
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

/** @param {number} level 1 fits the whole grid. */
function zoomTo(level) {
  zoom = level < 1.1 ? 1 : level;
  board.style.setProperty("--zoom", String(zoom));
  const side = cellSide();
  button("zoom-out").disabled = zoom === 1;
  button("zoom-in").disabled = side > LARGE;
  const middle = (/** @type {string} */ name) =>
    (Number(cursor.style.getPropertyValue(name)) + 0.5) * side;
  stage.scrollTo(middle("--col") - stage.clientWidth / 2, middle("--row") - stage.clientHeight / 2);
}

button("zoom-in").addEventListener("click", () => zoomTo(zoom * ZOOM_STEP));
button("zoom-out").addEventListener("click", () => zoomTo(zoom / ZOOM_STEP));
stage.addEventListener("scroll", () => cull(picture));
const sizes = new ResizeObserver(() => cull(picture));
for (const part of [stage, board]) sizes.observe(part);
