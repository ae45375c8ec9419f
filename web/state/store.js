// The one state of the playground.

import { firstExample } from "../model/examples.js";

/** @import { Call, Problem, Reply } from "../api.js" */
/** @import { Direction } from "../model/kakuro.js" */
/** @import { Cell, Kind, Size } from "../model/puzzle.js" */
/** @import { Sheet } from "../model/sheet.js" */

/** @typedef {Cell & {direction?: Direction}} Cursor With a direction, it is on that sum. */
/** @typedef {"answer" | "level" | "hint"} Topic */
/** @typedef {"new" | "open" | "paste" | "share" | "print"} Dialog */
/**
 * @typedef {object} Timeline
 * @property {Partial<Sheet>[]} past The edits that undo makes, with the next one last.
 * @property {Partial<Sheet>[]} future The edits that redo makes, likewise.
 */
/**
 * @typedef {object} Paste
 * @property {string} text
 * @property {Kind} [kind] As chosen by hand.
 * @property {Record<string, string>} symbols Battleship's, where they are renamed.
 * @property {{kind: Kind, items: Reply[], chosen: number}} [file] If it has several puzzles.
 */
/**
 * @typedef {object} State
 * @property {Sheet} sheet
 * @property {Record<string, Timeline | undefined>} timelines
 * @property {unknown} [gesture] What made the last edit. Edits by one gesture are undone as one.
 * @property {boolean} [isLinkDamaged] Then the address stays as it came, and no sheet is shown.
 * @property {boolean} [isUnkept] The browser has refused to store the sheet.
 *
 * @property {Cursor} cursor
 * @property {{text: string, before: string, direction?: Direction}} [typing] Since it last moved.
 * @property {string} brush A Battleship token, or nothing to let a finger scroll.
 * @property {boolean} [isPencil]
 * @property {Sheet["digits"]} [checked] The digits that the player last had checked.
 * @property {Sheet["digits"]} [hinted] The digits that the player last wanted a hint for.
 *
 * @property {{width: number, height: number, left: number, top: number}} stage In pixels.
 * @property {number} [zoom] The side of a cell in pixels, where it is chosen by hand.
 *
 * @property {Partial<Record<Topic, {call: Call, sheetId: string, reply: Reply}>>} replies
 *
 * @property {Dialog} [dialog]
 * @property {{isPending?: boolean, problem?: Problem, note?: string}} task The dialog's.
 * @property {Size & {level: string}} order For a new puzzle.
 * @property {Paste} paste
 * @property {boolean} [printsAnswer]
 */

/** @type {Readonly<State>} */
export let state = {
  sheet: firstExample("battleship"),
  timelines: {},
  cursor: { row: 1, col: 1 },
  brush: "#",
  stage: { width: 0, height: 0, left: 0, top: 0 },
  replies: {},
  task: {},
  order: { rows: 9, cols: 9, level: "easy" },
  paste: { text: "", symbols: {} },
};

/** @type {(() => void)[]} */
let followers = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  for (const follower of followers) follower();
}

/**
 * Calls each of `functions` now, and after every update.
 * @param {(() => void)[]} functions
 */
export function follow(functions) {
  followers = functions;
  update({});
}
