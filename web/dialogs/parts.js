// What the dialogs have in common.

import { Failure, repliesTo, urlOf } from "../api.js";
import { fromRows, sizeOf } from "../model/puzzle.js";
import { state } from "../state/store.js";
import { html, nothing } from "../vendor/lit-html.js";
import { waiting } from "../view/notice.js";
import { figure } from "../view/picture.js";
import { problemInWords } from "../view/words.js";

/** @import { Kind } from "../model/puzzle.js" */
/** @import { Scene } from "../view/picture.js" */

/** The most rows and columns in a small picture, and the most that still have numbers. */
const PREVIEW_SIDE = 100;
const NUMBERED_SIDE = 30;

/** @param {Scene} scene */
export function preview(scene) {
  const { rows, cols } = sizeOf(scene.cells);
  return figure({ ...scene, isTiny: Math.max(rows, cols) > NUMBERED_SIDE }, PREVIEW_SIDE);
}

/**
 * @param {Kind} kind
 * @param {Record<string, string | number>} options
 * @param {AbortSignal} cancel
 */
export async function generate(kind, options, cancel) {
  const [{ grid }] = await repliesTo({ url: urlOf(`${kind}/generate`, options) }, cancel);
  if (!grid) throw new Failure({ detail: "the server sent no puzzle" });
  return fromRows(kind, grid, options.rules === "repeats" ? "repeats" : "auto");
}

/**
 * How the dialog's request is going.
 * @param {string} doing
 */
export function taskStatus(doing) {
  const { isPending, problem, note } = state.task;
  return html`<div class="task" role="status">
    ${isPending ? waiting(doing) : nothing}
    ${problem ? html`<p class="problem">${problemInWords(problem)}</p>` : nothing}
    ${note ? html`<p>${note}</p>` : nothing}
  </div>`;
}

/**
 * A listener for a form, so that Enter does what its main button does.
 * @param {() => void} act
 */
export const onSubmit = (act) => (/** @type {Event} */ event) => {
  event.preventDefault();
  act();
};
