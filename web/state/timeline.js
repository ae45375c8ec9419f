// Changes of the sheet, with undo and redo.

import { blanksOf } from "../model/kakuro.js";
import { nearestCell } from "../model/puzzle.js";
import { isPlayed } from "../model/sheet.js";
import { state, update } from "./store.js";

/** @import { Sheet, View } from "../model/sheet.js" */
/** @import { State } from "./store.js" */

const UNDO_STEPS = 500;

/** @param {Sheet} sheet */
const firstCell = (sheet) => (sheet.kind === "kakuro" && blanksOf(sheet)[0]) || { row: 0, col: 0 };

/**
 * Shows `sheet`, and drops what belonged to the one before.
 * @param {Sheet} sheet
 * @param {Partial<State>} changes Further ones.
 */
export function showSheet(sheet, changes = {}) {
  const cursor = { ...state.cursor, ...nearestCell(sheet.cells, state.cursor) };
  const place =
    sheet.id === state.sheet.id ? { cursor } : { cursor: firstCell(sheet), zoom: undefined };
  const dropped = { typing: undefined, gesture: undefined, isLinkDamaged: false };
  update({ sheet, ...place, ...dropped, ...changes });
}

const withPresent = () => [...state.past.slice(-UNDO_STEPS), state.sheet];

/**
 * Turns to another sheet. The present one stays on the shelf, and in the browser's history.
 * @param {Sheet} sheet
 */
export function openSheet(sheet) {
  const past = sheet.id === state.sheet.id ? state.past : withPresent();
  showSheet(sheet, { past, future: [], dialog: undefined });
}

/**
 * @param {Partial<Sheet>} edits
 * @param {Partial<State>} changes Further ones, such as the `gesture`.
 */
export function edit(edits, changes = {}) {
  const isNoEdit = Object.entries(edits).every(
    ([field, value]) => value === Reflect.get(state.sheet, field),
  );
  if (isNoEdit) return update({ typing: undefined, ...changes, gesture: state.gesture });
  const past = changes.gesture && changes.gesture === state.gesture ? state.past : withPresent();
  showSheet({ ...state.sheet, ...edits, isOwn: true }, { past, future: [], ...changes });
}

/**
 * @param {View} view
 * @param {boolean} isShown
 */
export function setView(view, isShown) {
  const others = state.sheet.views.filter((each) => each !== view);
  showSheet({ ...state.sheet, views: isShown ? [...others, view] : others });
}

/**
 * Undo and redo stop short of leaving a game, which would give its solution away.
 * @param {"past" | "future"} towards
 */
export function canTravel(towards) {
  const target = state[towards].at(-1);
  if (!target) return false;
  return !isPlayed(state.sheet) || isPlayed(target) || target.id !== state.sheet.id;
}

/** @param {"past" | "future"} towards */
export function travel(towards) {
  const target = state[towards].at(-1);
  if (!target || !canTravel(towards)) return;
  const behind = towards === "past" ? "future" : "past";
  showSheet(target, {
    [towards]: state[towards].slice(0, -1),
    [behind]: [...state[behind], state.sheet],
  });
}
