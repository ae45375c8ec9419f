// Takes a puzzle as text, and lets the user choose among the puzzles of a file.

import { changePaste, loadPaste, puzzleOf } from "../state/pasting.js";
import { state } from "../state/store.js";
import { closeDialog } from "../state/tasks.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button, numberField, segments, withField } from "../view/controls.js";
import { capitalized, problemInWords, sizeInWords } from "../view/words.js";
import { onSubmit, preview, taskStatus } from "./parts.js";

/** @import { Kind } from "../model/puzzle.js" */
/** @import { Paste } from "../state/store.js" */

/** @type {Record<string, Kind | undefined>} */
const KINDS = { Either: undefined, Battleship: "battleship", Kakuro: "kakuro" };
const SYMBOLS = { sea: "*", ice: "o", iceberg: "#", ship: "S" };

/** @param {[string, string]} symbol Its option, and its default. */
function symbolField([name, usual]) {
  const { symbols } = state.paste;
  const rename = withField(({ value }) => changePaste({ symbols: { ...symbols, [name]: value } }));
  return html`<label class="field">
    ${capitalized(name)}
    <input
      placeholder=${usual}
      autocapitalize="off"
      .value=${symbols[name] ?? ""}
      @input=${rename}
    />
  </label>`;
}

/** These stay in sight while they are set, so that they never apply unseen. */
function symbolFields() {
  if (state.paste.kind !== "battleship") return nothing;
  return html`<div class="fields" role="group" aria-label="Other symbols">
    ${Object.entries(SYMBOLS).map(symbolField)}
  </div>`;
}

/** @param {NonNullable<Paste["file"]>} file */
function chooser(file) {
  const item = file.items[file.chosen - 1];
  const puzzle = puzzleOf(file.kind, item);
  const { length } = file.items;
  const choose = (/** @type {number} */ chosen) => changePaste({ file: { ...file, chosen } });
  return html`<div class="chooser">
    <div>
      ${numberField(`Which of the ${length} puzzles?`, file.chosen, length, choose)}
      <p>${puzzle ? sizeInWords(puzzle.cells) : item.error && problemInWords(item.error)}</p>
    </div>
    ${puzzle ? preview(puzzle) : nothing}
  </div>`;
}

export function pasteDialog() {
  const { text, kind, file } = state.paste;
  const kinds = segments("Read as", KINDS, kind, (other) =>
    changePaste({ kind: other, symbols: {} }),
  );
  const isEmpty = !text.trim();
  const canPlay = (file?.kind ?? kind) !== "battleship";
  return html`<form novalidate @submit=${onSubmit(() => loadPaste(false))}>
    <label class="field">
      Rows of symbols, judge text, JSON, cells from a spreadsheet, a pzprv3 file, or a link from
      puzz.link or this page
      <textarea
        rows="7"
        wrap="off"
        spellcheck="false"
        autocapitalize="off"
        autofocus
        .value=${text}
        @input=${withField(({ value }) => changePaste({ text: value }))}
      ></textarea>
    </label>
    <div class="field">Read as (choose Battleship to name other symbols) ${kinds}</div>
    ${symbolFields()} ${file ? chooser(file) : nothing} ${taskStatus("Reading…")}
    <footer>
      ${button("Cancel", closeDialog)}
      ${canPlay ? button("Play", () => loadPaste(true), { isDisabled: isEmpty }) : nothing}
      <button class="primary" ?disabled=${isEmpty}>Solve</button>
    </footer>
  </form>`;
}
