// The grid with its tools, and the cards beside it.

import { focusStage, zoom } from "../input/stage.js";
import { isPlayed } from "../model/sheet.js";
import { askAgain, replyOn } from "../state/questions.js";
import { state } from "../state/store.js";
import { redo, setView, timeline, undo } from "../state/timeline.js";
import { cellSide, zoomRange } from "../state/zoom.js";
import { html, nothing } from "../vendor/lit-html.js";
import { board } from "./board.js";
import { coach } from "./coach.js";
import { button, icon, segments } from "./controls.js";
import { key, rulesInWords } from "./guide.js";
import { pad } from "./pad.js";
import { settings } from "./settings.js";
import { verdict } from "./verdict.js";
import { capitalized, sizeInWords } from "./words.js";

/** @import { Scene } from "./picture.js" */

function level() {
  const { difficulty, error } = replyOn("level") ?? {};
  if (error) return button("Level?", askAgain, { look: "level", name: "Level? Ask again" });
  return difficulty ? html`<span class="level">${capitalized(difficulty.level)}</span>` : nothing;
}

/**
 * @param {string} name
 * @param {Parameters<typeof icon>[0]} picture
 * @param {() => void} act
 * @param {boolean} can
 */
const tool = (name, picture, act, can) =>
  button(icon(picture), act, { look: "quiet", name, isDisabled: !can });

function heading() {
  const { sheet } = state;
  const { least, most } = zoomRange();
  const modes = segments("Mode", { Solve: false, Play: true }, isPlayed(sheet), (plays) =>
    setView("play", plays),
  );
  return html`<div class="heading">
    <div class="title">
      <h2>${sheet.name}</h2>
      <small>${sizeInWords(sheet.cells)}</small>
      ${level()}
    </div>
    ${sheet.kind === "kakuro" ? modes : nothing}
    <div class="actions">
      ${tool("Undo", "undo", undo, timeline().past.length > 0)}
      ${tool("Redo", "redo", redo, timeline().future.length > 0)}
      ${tool("Zoom out", "smaller", () => zoom(-1), cellSide() > least)}
      ${tool("Zoom in", "larger", () => zoom(1), cellSide() < most)}
    </div>
  </div>`;
}

/**
 * After a click on a button, the keys go on working in the grid.
 * @param {MouseEvent} event
 */
function returnFocus({ detail: clicks, target }) {
  const isOnButton = target instanceof Element && target.closest("button");
  if (clicks > 0 && isOnButton && !state.dialog) focusStage();
}

const UNKEPT = html`<p class="card warning" role="alert">
  This browser will not keep the puzzle for your next visit. Share gives a link to it.
</p>`;

/** @param {Scene} scene */
export function workspace(scene) {
  const plays = isPlayed(state.sheet);
  return html`<div class="workspace" @click=${returnFocus}>
    <section class="card editor" aria-label="Puzzle">${heading()} ${board(scene)} ${pad()}</section>
    <div class="side">
      <div id="verdict" class="card" role="status">${plays ? coach() : verdict()}</div>
      ${state.isUnkept ? UNKEPT : nothing} ${plays ? nothing : settings()}
      <section class="card guide" aria-label="Rules">
        <p>${rulesInWords()}</p>
        ${key(scene)}
      </section>
    </div>
  </div>`;
}
