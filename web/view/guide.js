// The rules of the puzzle, and the key to the marks that are on the grid.

import { replyOn } from "../state/questions.js";
import { state } from "../state/store.js";
import { html, nothing } from "../vendor/lit-html.js";
import { figure } from "./picture.js";

/** @import { Scene } from "./picture.js" */

const CELL = [{ row: 0, col: 0 }];
const SIDE = [{ row: 0, col: 0, direction: /** @type {const} */ ("across") }];
const CLUE = [["\\7", "."]];

/**
 * A mark of the scene, what it means, and a sample of it.
 * @type {[Exclude<keyof Scene, "entries" | "isTiny">, string, Partial<Scene>][]}
 */
const KEY = [
  ["ships", "A ship that the solver added", { ships: CELL }],
  [
    "proof",
    "A run of the proof. A run holds one ship at most, and these runs cover all the free sea, " +
      "so no more ships can be added than there are runs.",
    { cells: [["*", "*"]], proof: [{ ...SIDE[0], length: 2 }] },
  ],
  ["forced", "The same in every answer", { forced: CELL }],
  ["changed", "Differs from the first answer", { changed: CELL }],
  ["conflict", "Clues that cannot all be met", { cells: CLUE, conflict: SIDE }],
  ["suspects", "A sum that may be mistyped. Click its new value.", { cells: CLUE, suspects: SIDE }],
  ["unclued", "A run without a clue", { cells: [["#", "."]], unclued: SIDE }],
  ["hint", "The cell of the hint", { hint: CELL }],
  ["reasons", "The sums that decide it", { cells: CLUE, reasons: SIDE }],
  ["wrong", "Something is wrong here", { wrong: CELL }],
];

export function rulesInWords() {
  const { kind, rules } = state.sheet;
  if (kind === "battleship") {
    return `Place as many ships on the sea as you can, so that none sees another. Ships see only
      along rows and columns, and only icebergs block their view. Ice holds no ship.`;
  }
  const repeats = (replyOn("answer")?.rules ?? rules) === "repeats";
  return `Fill the blanks with 1 to 9, so that each run adds up to the sum at its left or above it.
    ${repeats ? "Digits may repeat." : "No digit may repeat in a run."}`;
}

/** @param {Scene} scene */
export function key(scene) {
  const { kind } = scene;
  const empty = { kind, cells: [[kind === "kakuro" ? "." : "*"]] };
  const entries = KEY.filter(([mark]) => scene[mark]?.length).map(
    ([, meaning, sample]) => html`<li>${figure({ ...empty, ...sample })}${meaning}</li>`,
  );
  if (entries.length === 0) return nothing;
  return html`<ul class="key" aria-label="Key">
    ${entries}
  </ul>`;
}
