// Chooses what to draw on the grid.

import { blanksOf, hasClues, isOpen, missingClues, sidesOver } from "../model/kakuro.js";
import { keyOf } from "../model/puzzle.js";
import { isPlayed } from "../model/sheet.js";
import { currentDirection, currentToken } from "../state/editing.js";
import { isWon, knownMistakes } from "../state/playing.js";
import { fadingAnswer, replyOn } from "../state/questions.js";
import { state } from "../state/store.js";

/** @import { Digits, Reply } from "../api.js" */
/** @import { Cell } from "../model/puzzle.js" */
/** @import { Scene } from "./picture.js" */

/**
 * Whether the digits are just one way to fill a Kakuro that still lacks clues.
 * @param {Reply} answer
 */
export const isDraft = (answer) =>
  Boolean(answer.digits) && !answer.unique && missingClues(state.sheet).length > 0;

/** @param {Reply} answer */
export const showsOther = (answer) =>
  state.sheet.views.includes("other") && Boolean(answer.alternative);

/** @param {Reply} answer */
function ships(answer) {
  const { placements, proof } = answer;
  const forced = /** @type {Cell[] | undefined} */ (answer.forced);
  if (!showsOther(answer)) return { ships: placements, proof, forced };
  const other = /** @type {Cell[]} */ (answer.alternative);
  const first = new Set(placements?.map(keyOf));
  return { ships: other, proof, forced, changed: other.filter((ship) => !first.has(keyOf(ship))) };
}

/** @param {Reply} answer */
function fill(answer) {
  const first = answer.digits;
  if (isDraft(answer) && !state.sheet.views.includes("draft")) return {};
  const digits = showsOther(answer) ? /** @type {Digits} */ (answer.alternative) : first;
  const forced = /** @type {Digits | undefined} */ (answer.forced);
  const blanks = blanksOf(state.sheet);
  return {
    digits,
    forced: blanks.filter(({ row, col }) => forced?.[row]?.[col]),
    changed: blanks.filter(({ row, col }) => digits?.[row]?.[col] !== first?.[row]?.[col]),
  };
}

/**
 * The puzzle with its answer, if it has one to show.
 * @param {Reply} answer
 * @returns {Scene}
 */
export function answerScene(answer) {
  const { kind, cells } = state.sheet;
  return { kind, cells, ...(kind === "kakuro" ? fill : ships)(answer) };
}

/** @returns {Scene} */
function playScene() {
  const { sheet, cursor } = state;
  const { kind, cells } = sheet;
  const step = replyOn("hint")?.step;
  const showsRuns = isOpen(currentToken()) && !step && !isWon();
  const sides = showsRuns ? sidesOver(cells, cursor) : [];
  const hint = step && { hint: [step], reasons: step.clues };
  return { kind, cells, entries: sheet, current: sides, wrong: knownMistakes(), ...hint };
}

/** @returns {Scene} */
export function currentScene() {
  const { sheet } = state;
  if (isPlayed(sheet)) return playScene();
  const answer = replyOn("answer") ?? fadingAnswer() ?? {};
  const { row, col } = replyOn("answer")?.error ?? {};
  const { clues, repairs } = answer.conflict ?? {};
  const direction = sheet.kind === "kakuro" && currentDirection();
  return {
    ...answerScene(sheet.views.includes("bare") ? {} : answer),
    current: direction ? [{ ...state.cursor, direction }] : undefined,
    conflict: repairs?.length ? undefined : clues,
    suspects: repairs,
    unclued: sheet.kind === "kakuro" && hasClues(sheet) ? missingClues(sheet) : undefined,
    wrong: row === undefined || col === undefined ? undefined : [{ row, col }],
  };
}
