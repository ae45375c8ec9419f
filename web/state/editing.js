// Edits of the grid, whether they come from the keyboard, the pad or the pointer.

import { DIRECTIONS, isOpen, runAfter, sumsOf, wallOf, withSum } from "../model/kakuro.js";
import { gridOf, nearestCell, sizeOf, withToken } from "../model/puzzle.js";
import { state, update } from "./store.js";
import { edit } from "./timeline.js";

/** @import { Repair } from "../api.js" */
/** @import { Direction } from "../model/kakuro.js" */
/** @import { Cell, Size } from "../model/puzzle.js" */
/** @import { State } from "./store.js" */

export const currentToken = () => state.sheet.cells[state.cursor.row][state.cursor.col];

/**
 * @param {string} token
 * @param {Partial<State>} [changes]
 */
export function put(token, changes) {
  edit({ cells: withToken(state.sheet.cells, state.cursor, token) }, changes);
}

/**
 * The halves of a wall that have a sum or could use one.
 * @param {Cell} cell
 */
function usefulDirections({ row, col }) {
  const { cells } = state.sheet;
  return DIRECTIONS.filter(
    (direction) =>
      sumsOf(cells[row][col])[direction] || runAfter(cells, { row, col, direction }).length > 0,
  );
}

/**
 * @param {Cell} place The nearest cell is taken.
 * @param {Direction} [half] The half that was pointed at.
 */
export function moveTo(place, half) {
  const cell = nearestCell(state.sheet.cells, place);
  const isWall = !isOpen(state.sheet.cells[cell.row][cell.col]);
  const direction = isWall ? usefulDirections(cell).find((each) => each === half) : undefined;
  update({ cursor: { ...cell, direction }, typing: undefined });
}

/** The sum that the next digit goes to. On an open cell there is none, unless one is chosen. */
export function currentDirection() {
  const { cursor, typing } = state;
  if (typing) return typing.text.includes("\\") ? "across" : typing.direction;
  if (cursor.direction || isOpen(currentToken())) return cursor.direction;
  return usefulDirections(cursor)[0] ?? "down";
}

/** @param {Direction} direction */
export const chooseSum = (direction) =>
  update({ cursor: { ...state.cursor, direction }, typing: undefined });

/**
 * What a cell becomes. All the keys are read afresh each time, as a later `\` shows that the
 * digits before it were a down sum, wherever they went at first.
 * @param {NonNullable<State["typing"]>} typing
 */
function typedToken({ text, before, direction }) {
  if (text.includes("\\")) {
    const typed = sumsOf(text);
    const old = sumsOf(before);
    return wallOf({ down: typed.down || old.down, across: typed.across || old.across });
  }
  if (direction) return withSum(before, direction, text);
  return text.replaceAll("0", "").at(-1) ?? before;
}

/**
 * Whether `text` could be the sums of the cursor's cell. A digit too many starts a new sum.
 * @param {string} text
 */
function couldBeSums(text) {
  const { sheet, cursor } = state;
  const runs = DIRECTIONS.map((direction) => runAfter(sheet.cells, { ...cursor, direction }));
  const largest = Math.max(45, ...runs.map(({ length }) => 9 * length));
  const sums = text.split("\\");
  return sums.length <= 2 && sums.every((sum) => sum.length <= `${largest}`.length);
}

/** @param {string} key A digit or `\`. */
export function type(key) {
  const fresh = { text: "", before: currentToken(), direction: currentDirection() };
  const begun = state.typing && couldBeSums(state.typing.text + key) ? state.typing : fresh;
  const typing = { ...begun, text: begun.text + key };
  const { row, col } = state.cursor;
  put(typedToken(typing), { typing, gesture: `typing ${row} ${col}` });
}

/** Takes back a given, or the last digit of one sum. */
export function erase() {
  const direction = currentDirection();
  if (!direction || isOpen(currentToken())) return put(".");
  const text = sumsOf(currentToken())[direction].slice(0, -1);
  const before = withSum(currentToken(), direction, text);
  put(before, { typing: { text, before, direction }, cursor: { ...state.cursor, direction } });
}

/**
 * Makes the cell a wall or a blank. A wall that stays one keeps its sums.
 * @param {boolean} isWall
 */
export function setWall(isWall) {
  const { row, col } = state.cursor;
  const token = isWall ? wallOf(sumsOf(currentToken())) : ".";
  put(token, { cursor: { row, col } });
}

/** Makes or removes a block. It is easily done by accident, so it leaves sums and givens alone. */
export function toggleBlock() {
  if (currentToken() === "." || currentToken() === "#") setWall(currentToken() === ".");
}

/** @param {Repair} repair */
export function applyRepair({ row, col, direction, to }) {
  const { cells } = state.sheet;
  const token = withSum(cells[row][col], direction, `${to}`);
  edit({ cells: withToken(cells, { row, col }, token) }, { cursor: { row, col, direction } });
}

/**
 * Cells that are cut off come back when the grid grows again.
 * @param {Partial<Size>} change
 */
export function resize(change) {
  const { kind, cells, uncropped: earlier = cells } = state.sheet;
  const now = sizeOf(cells);
  const extent = {
    rows: Math.max(now.rows, sizeOf(earlier).rows),
    cols: Math.max(now.cols, sizeOf(earlier).cols),
  };
  const uncropped = gridOf(kind, extent, [cells, earlier]);
  const resized = gridOf(kind, { ...now, ...change }, [uncropped]);
  edit({ cells: resized, uncropped }, { gesture: `resize ${Object.keys(change)}` });
}
