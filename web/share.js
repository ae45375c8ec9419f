// A puzzle as a link, as a curl command and as a file.

import { address, bodyOf, rulesOf } from "./api.js";
import { fromRows, toRows } from "./puzzle.js";
import { toast, typed } from "./ui.js";

/** @import { Puzzle } from "./puzzle.js" */

const TOKENS = { battleship: /^[*o#S]$/, kakuro: /^([#.1-9]|\d*\\\d*)$/ };

/**
 * The puzzle goes in the fragment, which no server sees. `x`, `-` and `_` stand for `#`, `\` and
 * the end of a row, which a URL would have to escape.
 * @param {Puzzle} puzzle
 */
export function linkTo(puzzle) {
  const grid = toRows(puzzle).join("_").replaceAll("#", "x").replaceAll("\\", "-");
  const fields = new URLSearchParams({ grid, puzzle: puzzle.kind });
  if (puzzle.kind === "kakuro") fields.set("rules", puzzle.rules);
  return new URL(`#${fields}`, location.href).href;
}

/** The puzzle in the page's address, if it holds a sound one. */
export function linkedPuzzle() {
  const {
    grid = "",
    puzzle: kind,
    rules = "auto",
  } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if ((kind === "battleship" || kind === "kakuro") && /^(auto|classic|repeats)$/.test(rules)) {
    const puzzle = fromRows(
      kind,
      grid.replaceAll("x", "#").replaceAll("-", "\\").split("_"),
      rules,
    );
    const isRectangle = puzzle.cells.every(
      (row) => row.length > 0 && row.length === puzzle.cells[0].length,
    );
    if (isRectangle && puzzle.cells.flat().every((token) => TOKENS[kind].test(token)))
      return puzzle;
  }
  if (location.hash) toast("This link is damaged or cut short, so its puzzle cannot be shown.");
  return undefined;
}

/**
 * The body is a quoted here-document: the shell expands nothing in it, and it may be longer than
 * an argument can be. No line of JSON is the bare word that ends it.
 * @param {Puzzle} puzzle
 * @param {string} include
 */
export function curlCommand(puzzle, include) {
  const url = address(puzzle.kind, { ...rulesOf(puzzle), include }).href.replaceAll("'", "%27");
  return `curl '${url}' --data-binary @- <<'END'\n${bodyOf(puzzle)}\nEND\n`;
}

/**
 * @param {string} text
 * @param {string} what
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied the ${what}.`);
  } catch {
    // Plain HTTP has no clipboard, except on localhost.
    const field = typed("manual-text", HTMLTextAreaElement);
    field.value = text;
    typed("manual", HTMLDialogElement).showModal();
    field.select();
  }
}

/**
 * @param {string} svg
 * @param {string} name
 */
export function save(svg, name) {
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
