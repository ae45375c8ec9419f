// Makes a Kakuro to play, a random Battleship board, or an empty grid of either.

import { gridOf } from "../model/puzzle.js";
import { newSheet } from "../model/sheet.js";
import { state } from "../state/store.js";
import { cancelTask, runTask } from "../state/tasks.js";
import { openSheet } from "../state/timeline.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button, segments, sizeFields } from "../view/controls.js";
import { generate, onSubmit, taskStatus } from "./parts.js";

/** @import { State } from "../state/store.js" */

const LEVELS = { Easy: "easy", Medium: "medium", Hard: "hard", Expert: "expert" };
const SIDES = { Small: 7, Standard: 9, Large: 13, Huge: 17 };
/** @type {Record<string, string>} */
const NEEDS = {
  easy: "Each digit follows from the two sums that cross at it.",
  medium: "You will want pencil marks.",
  hard: "You may have to go through every arrangement of a run.",
  expert: "You will have to reason across several runs.",
};

/** @param {Partial<State["order"]>} change */
const setOrder = (change) => cancelTask({ order: { ...state.order, ...change } });

/** @param {AbortSignal} cancel */
async function make(cancel) {
  const { rows, cols, level } = state.order;
  if (state.sheet.kind === "battleship") {
    return openSheet(
      newSheet(await generate("battleship", { rows, cols }, cancel), "Random board"),
    );
  }
  const puzzle = await generate("kakuro", { rows, cols, level }, cancel);
  openSheet(newSheet({ ...puzzle, views: ["play"] }, "New puzzle"));
}

function openEmpty() {
  const { kind } = state.sheet;
  openSheet(newSheet({ kind, rules: "auto", cells: gridOf(kind, state.order) }, "My puzzle"));
}

function levelChoice() {
  const chosen = state.order.level;
  const choice = segments("Level", LEVELS, chosen, (level) => setOrder({ level }));
  return html`<div class="field">Level ${choice} <small>${NEEDS[chosen]}</small></div>`;
}

export function newPuzzleDialog() {
  const { order } = state;
  const isKakuro = state.sheet.kind === "kakuro";
  const sides = segments("Size", SIDES, order.rows === order.cols ? order.rows : 0, (side) =>
    setOrder({ rows: side, cols: side }),
  );
  return html`<form novalidate @submit=${onSubmit(() => runTask(make))}>
    <div class="field">Size ${sides}</div>
    <div class="fields">${sizeFields(order, setOrder)}</div>
    ${isKakuro ? levelChoice() : nothing} ${taskStatus("Making a puzzle…")}
    <footer>
      ${button("Empty grid", openEmpty)}
      <button class="primary" autofocus>${isKakuro ? "Play" : "Random board"}</button>
    </footer>
  </form>`;
}
