// Changes of the sheet, with undo and redo. Each sheet has a timeline for its grid and another for
// its game, so undo never changes what is out of sight, nor brings a solution into sight.

import { blanksOf } from "../model/kakuro.js";
import { nearestCell } from "../model/puzzle.js";
import { isPlayed } from "../model/sheet.js";
import { state, update } from "./store.js";

/** @import { Sheet, View } from "../model/sheet.js" */
/** @import { State, Timeline } from "./store.js" */

const UNDO_STEPS = 500;

/** @param {Sheet} sheet */
const firstCell = (sheet) => (sheet.kind === "kakuro" && blanksOf(sheet)[0]) || { row: 0, col: 0 };

/**
 * Shows `sheet`, and drops what belonged to the one before.
 * @param {Sheet} sheet
 * @param {Partial<State>} changes Further ones.
 */
export function showSheet(sheet, changes = {}) {
  const place =
    sheet.id === state.sheet.id
      ? { cursor: { ...state.cursor, ...nearestCell(sheet.cells, state.cursor) } }
      : { cursor: firstCell(sheet), zoom: undefined, checked: undefined };
  const dropped = { typing: undefined, gesture: undefined, isLinkDamaged: false };
  update({ sheet, ...place, ...dropped, ...changes });
}

/**
 * Turns to another sheet. The present one stays on the shelf, and in the browser's history.
 * @param {Sheet} sheet
 */
export const openSheet = (sheet) => showSheet(sheet, { dialog: undefined });

const timelineKey = () => `${state.sheet.id} ${isPlayed(state.sheet) ? "game" : "grid"}`;

export const timeline = () => state.timelines[timelineKey()] ?? { past: [], future: [] };

/**
 * @param {Partial<Sheet>} edits
 * @param {Timeline} next
 * @param {Partial<State>} [changes]
 */
function apply(edits, next, changes) {
  const timelines = { ...state.timelines, [timelineKey()]: next };
  showSheet({ ...state.sheet, ...edits, isOwn: true }, { timelines, ...changes });
}

/**
 * The edits that would take `edits` back.
 * @param {Partial<Sheet>} edits
 * @returns {Partial<Sheet>}
 */
const inverseOf = (edits) =>
  Object.fromEntries(Object.keys(edits).map((field) => [field, Reflect.get(state.sheet, field)]));

/**
 * @param {Partial<Sheet>} edits
 * @param {Partial<State>} changes Further ones, such as the `gesture`.
 */
export function edit(edits, changes = {}) {
  const isNoEdit = Object.entries(edits).every(
    ([field, value]) => value === Reflect.get(state.sheet, field),
  );
  if (isNoEdit) return update({ typing: undefined, ...changes, gesture: state.gesture });
  const { past } = timeline();
  const isSameGesture = changes.gesture && changes.gesture === state.gesture;
  const steps = isSameGesture ? past : [...past.slice(-UNDO_STEPS), inverseOf(edits)];
  apply(edits, { past: steps, future: [] }, changes);
}

/**
 * @param {View} view
 * @param {boolean} isShown
 */
export function setView(view, isShown) {
  const others = state.sheet.views.filter((each) => each !== view);
  showSheet({ ...state.sheet, views: isShown ? [...others, view] : others });
}

export function undo() {
  const { past, future } = timeline();
  const edits = past.at(-1);
  if (edits) apply(edits, { past: past.slice(0, -1), future: [...future, inverseOf(edits)] });
}

export function redo() {
  const { past, future } = timeline();
  const edits = future.at(-1);
  if (edits) apply(edits, { past: [...past, inverseOf(edits)], future: future.slice(0, -1) });
}
