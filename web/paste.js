// Loads a puzzle in any form. The server reads it, and sends back its grid in plain tokens.

import { solve } from "./api.js";
import { fromRows } from "./puzzle.js";
import { button, element, toast, typed } from "./ui.js";

/** @import { Kind, Timeline } from "./puzzle.js" */

const dialog = typed("paste", HTMLDialogElement);
const text = typed("paste-text", HTMLTextAreaElement);

/** @param {Kind} kind */
async function read(kind) {
  const renamed = kind === "battleship" ? [...element("symbols").querySelectorAll("input")] : [];
  const symbols = Object.fromEntries(renamed.map(({ name, value }) => [name, value]));
  // The line break lets a grid of one row through.
  return { kind, answers: await solve(kind, `${text.value}\n`, { ...symbols, include: "grid" }) };
}

/** @param {Timeline} timeline */
async function load(timeline) {
  button("load").disabled = true;
  const asChosen = await read(timeline.puzzle.kind);
  const other = asChosen.kind === "kakuro" ? "battleship" : "kakuro";
  const { kind, answers } = asChosen.answers[0]?.grid ? asChosen : await read(other);
  button("load").disabled = false;
  const { grid, rules, fallback } = answers[0] ?? {};
  element("paste-error").textContent = grid
    ? ""
    : `Read as ${asChosen.kind}: ${asChosen.answers[0]?.error?.detail ?? "there is no puzzle"}`;
  if (!grid) return dialog.showModal();
  // Plain tokens no longer show the rules that the pasted form implied.
  timeline.set(fromRows(kind, grid, fallback ? "auto" : rules));
  dialog.close();
  if (answers.length > 1) toast(`This is the first of ${answers.length} puzzles.`);
}

/** @param {Timeline} timeline */
export function watchPaste(timeline) {
  button("open-paste").addEventListener("click", () => {
    dialog.showModal();
    text.select();
  });
  button("load").addEventListener("click", () => load(timeline));
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text");
    if (
      !pasted ||
      document.activeElement?.matches("textarea, input:not([type=radio], [type=checkbox])")
    )
      return;
    text.value = pasted;
    void load(timeline);
  });
}
