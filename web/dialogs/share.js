// The sheet as links, and as a curl command.

import { bodyOf, urlOf } from "../api.js";
import { fragmentOf } from "../model/link.js";
import { solverOptions } from "../state/questions.js";
import { state, update } from "../state/store.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button, withField } from "../view/controls.js";
import { taskStatus } from "./parts.js";

/** @import { View } from "../model/sheet.js" */

/** @param {View[]} views */
const linkWith = (views) => urlOf("") + fragmentOf({ ...state.sheet, views });

/**
 * The body is a quoted here-document: the shell expands nothing in it, and it may be longer than
 * an argument can be. No line of JSON is the bare word that ends it.
 */
function curlCommand() {
  const url = urlOf(state.sheet.kind, solverOptions()).replaceAll("'", "%27");
  return `curl '${url}' --data-binary @- <<'END'\n${bodyOf(state.sheet)}\nEND\n`;
}

/**
 * @param {string} id The field that holds the text.
 * @param {string} what
 */
async function copy(id, what) {
  const field = /** @type {HTMLTextAreaElement} */ (document.getElementById(id));
  try {
    await navigator.clipboard.writeText(field.value);
    update({ task: { note: `Copied the ${what}.` } });
  } catch {
    // Plain HTTP has no clipboard, except on localhost.
    field.focus();
    update({ task: { note: `The page may not copy here. The ${what} is selected for you.` } });
  }
}

/** @type {(id: string, what: string, about: string, text: string) => unknown} */
const copyable = (id, what, about, text) =>
  html`<div class="copyable">
    <label class="field">
      <span><strong>The ${what}</strong> ${about}</span>
      <textarea
        id=${id}
        rows=${id === "curl" ? 5 : 1}
        wrap="off"
        readonly
        .value=${text}
        @focus=${withField((field) => field.select())}
      ></textarea>
    </label>
    ${button("Copy", () => copy(id, what), { name: `Copy the ${what}` })}
  </div>`;

export function shareDialog() {
  const { kind, views } = state.sheet;
  const toPlay = "keeps the solution and your digits out of sight.";
  const solved = linkWith(views.filter((view) => view !== "play"));
  return [
    kind === "kakuro" ? copyable("play-link", "link to play", toPlay, linkWith(["play"])) : nothing,
    copyable("link", "link to the solver", "opens the grid with its answer.", solved),
    copyable("curl", "curl command", "asks the API the same.", curlCommand()),
    taskStatus(""),
  ];
}
