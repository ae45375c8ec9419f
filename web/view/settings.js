// The grid's size and rules, and what to show of its answer.

import { sizeOf } from "../model/puzzle.js";
import { resize } from "../state/editing.js";
import { state } from "../state/store.js";
import { edit, setView } from "../state/timeline.js";
import { html, nothing } from "../vendor/lit-html.js";
import { segments, sizeFields, withField } from "./controls.js";

/** @import { Rules } from "../model/puzzle.js" */
/** @import { View } from "../model/sheet.js" */

/** @type {Record<string, Rules>} */
const REPEATS = { Automatic: "auto", No: "classic", Yes: "repeats" };

/** @type {(view: View, label: string) => unknown} */
const tick = (view, label) =>
  html`<label class="tick">
    <input
      type="checkbox"
      .checked=${state.sheet.views.includes(view)}
      @change=${withField(({ checked }) => setView(view, checked))}
    />
    ${label}
  </label>`;

function rulesChoice() {
  const label = "Digits may repeat in a run";
  const choice = segments(label, REPEATS, state.sheet.rules, (rules) => edit({ rules }));
  return html`<div class="field">${label}${choice}</div>`;
}

export function settings() {
  const { kind, cells } = state.sheet;
  return html`<section class="card" aria-label="Settings">
    <div class="fields">${sizeFields(sizeOf(cells), resize)}</div>
    ${kind === "kakuro" ? rulesChoice() : nothing}
    <div>
      ${kind === "battleship" ? tick("proof", "Show the proof") : nothing}
      ${tick("forced", "Mark what is forced")} ${tick("bare", "Hide the answer")}
    </div>
  </section>`;
}
