// The keyboard.

import { isPlayed } from "../model/sheet.js";
import * as editing from "../state/editing.js";
import * as playing from "../state/playing.js";
import { state } from "../state/store.js";
import { redo, undo } from "../state/timeline.js";
import { focusStage, reveal, stage } from "./stage.js";

/** @typedef {(() => void) | undefined} Action */

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  pageup: [-10, 0],
  pagedown: [10, 0],
  home: [0, -Infinity],
  end: [0, Infinity],
};
/** On a button these press it, and elsewhere they scroll the page. */
const ONLY_ON_STAGE = new Set([" ", "enter", "pageup", "pagedown", "home", "end"]);

/** @type {Record<string, string | undefined>} */
const TILES = { "#": "#", x: "#", o: "o", s: "S", "*": "*", ".": "*", backspace: "*" };

/** @type {Record<string, Action>} */
const KAKURO_KEYS = {
  "#": () => editing.setWall(true),
  x: () => editing.setWall(true),
  ".": () => editing.setWall(false),
  " ": editing.toggleBlock,
  "\\": () => editing.type("\\"),
  "/": () => editing.type("\\"),
  enter: () => editing.chooseSum(editing.currentDirection() === "down" ? "across" : "down"),
  backspace: editing.erase,
};

/** @type {Record<string, Action>} */
const PLAY_KEYS = {
  0: playing.eraseEntry,
  backspace: playing.eraseEntry,
  " ": playing.togglePencil,
  p: playing.togglePencil,
  c: playing.check,
  h: playing.takeHint,
};

/** @type {(key: string) => Action} */
function battleshipAction(key) {
  const brushed = editing.currentToken() === state.brush ? "*" : state.brush;
  const tile = key === " " || key === "enter" ? brushed : TILES[key];
  return tile ? () => editing.put(tile) : undefined;
}

/** @type {(key: string, event: KeyboardEvent) => Action} */
function playAction(key, { code, shiftKey }) {
  // Some layouts need Shift for a plain digit, so the character goes before the key's place.
  if (/^[1-9]$/.test(key)) return () => playing.enter(Number(key));
  if (shiftKey && /^Digit[1-9]$/.test(code)) return () => playing.enter(Number(code.at(-1)), true);
  return PLAY_KEYS[key];
}

/** @type {(key: string, event: KeyboardEvent) => Action} */
function gridAction(key, event) {
  const { sheet, cursor } = state;
  const step = STEPS[key];
  if (step) return () => editing.moveTo({ row: cursor.row + step[0], col: cursor.col + step[1] });
  if (sheet.kind === "battleship") return battleshipAction(key);
  if (isPlayed(sheet)) return playAction(key, event);
  return /^\d$/.test(key) ? () => editing.type(key) : KAKURO_KEYS[key];
}

/**
 * Whether a key that is pressed on `target` is meant for the grid.
 * @param {string} key
 * @param {Element} target
 */
function reachesGrid(key, target) {
  if (target === stage()) return true;
  const isScrolling = key in STEPS && target.matches(".reasoning");
  return !ONLY_ON_STAGE.has(key) && !isScrolling && !target.matches("[type=number]");
}

/** @param {KeyboardEvent} event */
export function pressKey(event) {
  if (state.dialog || state.isLinkDamaged) return;
  const key = event.key === "Delete" ? "backspace" : event.key.toLowerCase();
  // Ctrl with Alt is AltGr, which some layouts need for `\` and `#`.
  if (event.metaKey || (event.ctrlKey && !event.altKey)) {
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    return key === "y" || event.shiftKey ? redo() : undo();
  }
  const isBrowsers = event.altKey && key in STEPS;
  const action = gridAction(key, event);
  if (!action || isBrowsers || !reachesGrid(key, /** @type {Element} */ (event.target))) return;
  event.preventDefault();
  action();
  focusStage();
  reveal(state.cursor);
}
