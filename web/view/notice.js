// The form of what the page says about a grid: a headline, a tone, and what follows.

import { askAgain } from "../state/questions.js";
import { html } from "../vendor/lit-html.js";
import { button } from "./controls.js";
import { problemInWords } from "./words.js";

/** @import { Problem } from "../api.js" */

/**
 * @param {"good" | "bad" | "open" | "plain"} tone
 * @param {string} headline
 * @param {unknown[]} body
 */
export const notice = (tone, headline, ...body) =>
  html`<div class="notice ${tone}">
    <h2>${headline}</h2>
    ${body}
  </div>`;

/** @type {(...content: unknown[]) => unknown} */
export const paragraph = (...content) => html`<p>${content}</p>`;

/** @type {(...buttons: unknown[]) => unknown} */
export const choices = (...buttons) => html`<div class="choices">${buttons}</div>`;

/** @param {string} text */
export const waiting = (text) => html`<p class="waiting">${text}</p>`;

/** @type {(headline: string, problem: Problem) => unknown} */
export const failure = (headline, problem) =>
  notice(
    "bad",
    headline,
    paragraph(problemInWords(problem)),
    choices(button("Try again", askAgain, { look: "primary" })),
  );
