// The grid on screen, with its row and column numbers, the cursor and the repairs on offer.

import * as pointer from "../input/pointer.js";
import { measureStage } from "../input/stage.js";
import { isOpen, moved, sumsOf } from "../model/kakuro.js";
import { keyOf, sizeOf } from "../model/puzzle.js";
import { isPlayed } from "../model/sheet.js";
import { applyRepair, currentToken } from "../state/editing.js";
import { isWon } from "../state/playing.js";
import { isPending, replyOn } from "../state/questions.js";
import { state } from "../state/store.js";
import { RULER, areaInSight, cellSide } from "../state/zoom.js";
import { html, nothing, svg } from "../vendor/lit-html.js";
import { ARROWS, classes } from "./controls.js";
import { SQUARE, UNIT, cornerOf } from "./painter.js";
import { layers } from "./picture.js";

/** @import { Repair } from "../api.js" */
/** @import { Cell } from "../model/puzzle.js" */
/** @import { Scene } from "./picture.js" */

/** In smaller cells, numbers are left out. */
const READABLE = 14;
/** The pixels that a number on a ruler needs. */
const LABEL_WIDTH = 20;

/** @type {Record<string, string>} */
const TILES = { "*": "sea", o: "ice", "#": "iceberg", S: "fixed ship" };

/**
 * @param {"rows" | "cols"} name
 * @param {number} from
 * @param {number} to
 */
function ruler(name, from, to) {
  const side = cellSide();
  const stride = [1, 2, 5].find((cells) => cells * side >= LABEL_WIDTH) ?? 10;
  const labels = [];
  for (let index = Math.ceil(from / stride) * stride; index < to; index += stride) {
    labels.push(html`<span .style=${`--index: ${index}`}>${index}</span>`);
  }
  return html`<div class="ruler ${name}">${labels}</div>`;
}

const cursor = () => svg`<path class="cursor" d=${cornerOf(state.cursor) + SQUARE} />`;

/**
 * The new sum, as a button in the first cell of its run. Two may share a cell, a half each.
 * @param {Repair} repair
 */
function repairBadge(repair) {
  const { row, col } = moved(repair, repair.direction, 1);
  const top = row * UNIT + (repair.direction === "down" ? 1 : 20);
  const apply = (/** @type {Event} */ event) => {
    event.stopPropagation();
    applyRepair(repair);
  };
  const look = classes({ badge: true, unique: repair.unique });
  return svg`<g class=${look} transform="translate(${col * UNIT} ${top})" @click=${apply}>
    <rect x="1" width="38" height="19" rx="6" />
    <text x="20" y="10">${ARROWS[repair.direction]}${repair.to}</text>
  </g>`;
}

function repairBadges() {
  const repairs = isPlayed(state.sheet) ? [] : (replyOn("answer")?.conflict?.repairs ?? []);
  // The best repair of a clue comes first, and must be drawn last to lie on top.
  return repairs.toReversed().map(repairBadge);
}

/**
 * What a screen reader says of the cell under the cursor.
 * @param {Scene} scene
 */
function cellInWords({ kind, ships, digits, entries, wrong }) {
  const token = currentToken();
  const key = keyOf(state.cursor);
  const isHere = (/** @type {Cell} */ cell) => keyOf(cell) === key;
  if (kind === "battleship") {
    return token === "*" && !isPending("answer") && ships?.some(isHere) ? "ship" : TILES[token];
  }
  if (!isOpen(token)) {
    const sums = Object.entries(sumsOf(token)).filter(([, sum]) => sum);
    return sums.map(([direction, sum]) => `${sum} ${direction}`).join(", ") || "block";
  }
  if (token !== ".") return `given ${token}`;
  const solved = isPending("answer") ? undefined : digits?.[state.cursor.row][state.cursor.col];
  const digit = entries?.digits[key] ?? solved;
  if (digit) return wrong?.some(isHere) ? `${digit}, wrong` : digit;
  const marks = [...(entries?.marks[key] ?? "")].toSorted();
  return marks.length > 0 ? `pencil marks ${marks.join(" ")}` : "blank";
}

/** @param {Scene} scene */
export function board(scene) {
  const { sheet, brush } = state;
  const { rows, cols } = sizeOf(sheet.cells);
  const side = cellSide();
  const area = areaInSight();
  const flags = {
    pending: isPending("answer"),
    painted: sheet.kind === "battleship" && brush,
    won: isPlayed(sheet) && isWon(),
  };
  return html`
    <div
      id="stage"
      class="${sheet.kind} ${classes(flags)}"
      .style=${`--rows: ${rows}; --cols: ${cols}; --side: ${side}px; --ruler: ${RULER}px`}
      tabindex="0"
      role="application"
      aria-label="Grid"
      aria-describedby="keys"
      @scroll=${measureStage}
    >
      <div class="board" aria-hidden="true">
        <div class="ruler corner"></div>
        ${ruler("cols", area.left, area.right)} ${ruler("rows", area.top, area.bottom)}
        <svg
          id="grid"
          viewBox="0 0 ${cols * UNIT} ${rows * UNIT}"
          @pointerdown=${pointer.startStroke}
          @pointermove=${pointer.continueStroke}
          @pointerup=${pointer.endStroke}
          @pointercancel=${pointer.endStroke}
          @click=${pointer.select}
        >
          ${layers({ ...scene, isTiny: side < READABLE }, area)} ${cursor()}
          ${side < READABLE ? nothing : repairBadges()}
        </svg>
      </div>
    </div>
    <p id="cell" class="unseen" aria-live="polite">
      Row ${state.cursor.row}, column ${state.cursor.col}: ${cellInWords(scene)}
    </p>
  `;
}
