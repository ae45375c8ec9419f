// The buttons under the grid, and the keys that do the same.

import { DIRECTIONS, isOpen, sumsOf } from "../model/kakuro.js";
import { keyOf } from "../model/puzzle.js";
import { isPlayed } from "../model/sheet.js";
import * as editing from "../state/editing.js";
import * as playing from "../state/playing.js";
import { isTeachable } from "../state/questions.js";
import { state, update } from "../state/store.js";
import { html } from "../vendor/lit-html.js";
import { ARROWS, button, icon } from "./controls.js";
import { figure } from "./picture.js";
import { sentence } from "./words.js";

/** @import { Direction } from "../model/kakuro.js" */

const BRUSHES = { Iceberg: "#", Ice: "o", "Fixed ship": "S", Sea: "*" };
const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @param {string} text With the keys in backticks. */
const keys = (text) => html`<p id="keys">${sentence(text)}</p>`;

/** @type {(content: unknown[], brush: string, look?: string) => unknown} */
const brushButton = (content, brush, look) =>
  button(content, () => update({ brush }), { look, isPressed: state.brush === brush });

function brushes() {
  const tiles = Object.entries(BRUSHES).map(([name, tile]) =>
    brushButton([figure({ kind: "battleship", cells: [[tile]] }), name], tile),
  );
  return html`
    <div class="tools brushes" role="group" aria-label="Brush">
      ${tiles} ${brushButton([icon("move"), "Scroll"], "", "for-touch")}
    </div>
    ${keys("Click or drag to paint. Arrows move, `Space` paints, or type `#` `o` `S` `*`")}
  `;
}

/** @param {Direction} direction */
function sumButton(direction) {
  const sum = sumsOf(editing.currentToken())[direction];
  const content = sum || html`<small>${direction}</small>`;
  return button([ARROWS[direction], " ", content], () => editing.chooseSum(direction), {
    look: "sum-choice",
    name: `${sum || "No sum"} ${direction}`,
    isPressed: editing.currentDirection() === direction,
  });
}

function editPad() {
  const token = editing.currentToken();
  const digits = [...DIGITS, 0].map((digit) => button(digit, () => editing.type(`${digit}`)));
  return html`
    <div class="tools" role="group" aria-label="Selected cell">
      ${button("Blank", () => editing.setWall(false), { isPressed: token === "." })}
      ${button("Block", () => editing.setWall(true), { isPressed: !isOpen(token) })}
      ${DIRECTIONS.map(sumButton)}
    </div>
    <div class="digits with-zero" role="group" aria-label="Digits">
      ${digits} ${button(icon("erase"), editing.erase, { look: "erase", name: "Erase" })}
    </div>
    ${keys("Type sums as `16\\7`, down first, or a given digit on a blank. `Space` makes a block")}
  `;
}

/**
 * A button that asks for help. It scrolls to the reply, which a short screen has out of sight.
 * @param {unknown[]} content
 * @param {() => void} ask
 * @param {unknown} isReady
 */
function aid(content, ask, isReady) {
  const askAndScroll = () => {
    ask();
    document.getElementById("verdict")?.scrollIntoView({ block: "nearest" });
  };
  return button(content, askAndScroll, { isDisabled: !isReady });
}

function playPad() {
  const { isPencil = false, sheet, cursor } = state;
  const marks = sheet.digits[keyOf(cursor)] ? "" : (sheet.marks[keyOf(cursor)] ?? "");
  const digits = DIGITS.map((digit) =>
    button(digit, () => playing.enter(digit), {
      isPressed: isPencil ? marks.includes(`${digit}`) : undefined,
    }),
  );
  const canCheck = playing.solution() && !playing.isWon();
  return html`
    <div class="digits ${isPencil ? "small" : ""}" role="group" aria-label="Digits">
      ${digits} ${button(icon("erase"), playing.eraseEntry, { name: "Erase" })}
    </div>
    <div class="tools" role="group" aria-label="Aids">
      ${button([icon("pencil"), "Pencil"], playing.togglePencil, { isPressed: isPencil })}
      ${aid([icon("check"), "Check"], playing.check, canCheck)}
      ${aid([icon("hint"), "Hint"], playing.askHint, canCheck && isTeachable())}
    </div>
    ${keys("`Shift` with a digit makes a pencil mark. `C` checks. `H` hints, and again fills in")}
  `;
}

export function pad() {
  if (state.sheet.kind === "battleship") return brushes();
  return isPlayed(state.sheet) ? playPad() : editPad();
}
