// Numbers and the server's messages, in words for the page.

import { html } from "../vendor/lit-html.js";

/** @import { Problem } from "../api.js" */
/** @import { Cells } from "../model/puzzle.js" */

export const KIND_NAMES = { battleship: "Battleship", kakuro: "Kakuro" };

/**
 * For the problems whose own detail advises options and flags, which the page does not have.
 * @type {Record<string, string | undefined>}
 */
const PROBLEMS = {
  cannot_generate: "no puzzle of this size and level was found: try again, or a larger size",
  deadline_exceeded: "the server ran out of time",
  overloaded: "the server is busy",
  too_large: "this is too large for the server",
};

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Cells} cells */
export const sizeInWords = (cells) => `${cells.length} × ${cells[0].length}`;

/** @param {number} ms */
export const duration = (ms) =>
  ms < 0.9995 ? `${Number((ms * 1000).toPrecision(2))} µs` : `${Number(ms.toPrecision(3))} ms`;

/**
 * A message from the server as a sentence, with what it quotes in backticks set as code.
 * @param {string} message
 */
export function sentence(message) {
  const parts = capitalized(message.replace(/\.?$/, ".")).split(/`(.+?)`/);
  return parts.map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));
}

/** @param {Problem} problem */
export const problemInWords = ({ code = "", detail }) => sentence(PROBLEMS[code] ?? detail);
