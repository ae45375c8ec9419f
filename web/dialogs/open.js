// Offers the examples, and the sheets that this browser has kept.

import { EXAMPLES } from "../model/examples.js";
import { isPlayed, newSheet } from "../model/sheet.js";
import { forget, keptSheets } from "../state/shelf.js";
import { state, update } from "../state/store.js";
import { runTask } from "../state/tasks.js";
import { openSheet } from "../state/timeline.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button, icon } from "../view/controls.js";
import { sizeInWords } from "../view/words.js";
import { generate, preview, taskStatus } from "./parts.js";

/** @import { Kept } from "../state/shelf.js" */

const GIANT = { rows: 100, cols: 100, seed: "giant" };
const WHEN = new Intl.DateTimeFormat("en", {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  hourCycle: "h23",
});

/** @type {(picture: unknown, name: string, facts: string, open: () => void) => unknown} */
const tile = (picture, name, facts, open) =>
  button(html`${picture}<span>${name}</span><small>${facts}</small>`, open, { look: "tile" });

/** @param {AbortSignal} cancel */
async function openGiant(cancel) {
  const { kind } = state.sheet;
  const options = kind === "kakuro" ? { ...GIANT, rules: "repeats" } : GIANT;
  openSheet(newSheet(await generate(kind, options, cancel), "Giant"));
}

function examples() {
  const small = Object.entries(EXAMPLES[state.sheet.kind]).map(([name, puzzle]) =>
    tile(preview(puzzle), name, sizeInWords(puzzle.cells), () => openSheet(newSheet(puzzle, name))),
  );
  const mesh = html`<span class="figure mesh"></span>`;
  const giant = tile(mesh, "Giant", `${GIANT.rows} × ${GIANT.cols}`, () => runTask(openGiant));
  return [...small, giant].map((each) => html`<li>${each}</li>`);
}

/** @param {Kept} kept */
function keptTile({ sheet, keptAt }) {
  const { id, name, kind, cells } = sheet;
  const picture = preview({ kind, cells, entries: isPlayed(sheet) ? sheet : undefined });
  const remove = () => {
    if (confirm(`Delete “${name}” from this browser?`)) forget(id);
    update({});
  };
  const options = { look: "remove", name: `Delete ${name}` };
  return html`<li>
    ${tile(picture, name, WHEN.format(keptAt), () => openSheet(sheet))}
    ${id === state.sheet.id ? nothing : button(icon("close"), remove, options)}
  </li>`;
}

export function openPuzzleDialog() {
  const own = keptSheets().filter(({ sheet }) => sheet.isOwn && sheet.kind === state.sheet.kind);
  return html`
    <h3>Examples</h3>
    <ul class="tiles">
      ${examples()}
    </ul>
    ${taskStatus("Making a puzzle…")}
    <h3>Your puzzles</h3>
    <p>Whatever you edit, paste or play is kept here, in this browser.</p>
    <ul class="tiles">
      ${own.map(keptTile)}
    </ul>
  `;
}
