// A game of Kakuro: the player's digits and pencil marks, checks and hints.

import { blanksOf } from "../model/kakuro.js";
import { keyOf } from "../model/puzzle.js";
import { currentToken, moveTo } from "./editing.js";
import { replyOn } from "./questions.js";
import { state, update } from "./store.js";
import { edit } from "./timeline.js";

/** @import { Cell } from "../model/puzzle.js" */

/** The one solution, once the server has said that there is exactly one. */
export function solution() {
  const answer = replyOn("answer");
  return answer?.unique ? answer.digits : undefined;
}

/** @param {Cell} cell */
const digitAt = (cell) => state.sheet.digits[keyOf(cell)];

export const filledCells = () => blanksOf(state.sheet).filter(digitAt);

function wrongCells() {
  const right = solution();
  return right ? filledCells().filter((cell) => digitAt(cell) !== right[cell.row][cell.col]) : [];
}

/** The wrong digits that a check or a hint has pointed out, and that are still there. */
export const knownMistakes = () =>
  wrongCells().filter((cell) => digitAt(cell) === state.checked?.[keyOf(cell)]);

export const isFull = () => filledCells().length === blanksOf(state.sheet).length;

export const isWon = () => Boolean(solution()) && isFull() && wrongCells().length === 0;

/** @param {number | undefined} digit */
function setDigit(digit) {
  if (digit === digitAt(state.cursor)) return;
  edit({ digits: { ...state.sheet.digits, [keyOf(state.cursor)]: digit } });
}

/** @param {string | undefined} marks */
function setMarks(marks) {
  edit({ marks: { ...state.sheet.marks, [keyOf(state.cursor)]: marks } });
}

/**
 * A digit covers the cell's pencil marks, which show again when it is erased.
 * @param {number} digit
 * @param {boolean} [isMark]
 */
export function enter(digit, isMark = state.isPencil) {
  if (currentToken() !== ".") return;
  if (!isMark) return setDigit(digit);
  const marks = state.sheet.marks[keyOf(state.cursor)] ?? "";
  const isShown = marks.includes(`${digit}`) && !digitAt(state.cursor);
  setDigit(undefined);
  setMarks(marks.replace(`${digit}`, "") + (isShown ? "" : digit));
}

export function eraseEntry() {
  if (digitAt(state.cursor)) setDigit(undefined);
  else if (state.sheet.marks[keyOf(state.cursor)]) setMarks(undefined);
}

export const togglePencil = () => update({ isPencil: !state.isPencil });

export const check = () => update({ checked: state.sheet.digits, hinted: undefined });

/** Mistakes come before any hint, so this is a check as well. */
export const askHint = () => update({ checked: state.sheet.digits, hinted: state.sheet.digits });

/** Asks for a hint, or fills in the one on show. */
export function takeHint() {
  const step = replyOn("hint")?.step;
  if (!step) return askHint();
  moveTo(step);
  setDigit(step.digit);
}

export const startOver = () => edit({ digits: {}, marks: {} });
