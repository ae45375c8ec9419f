// The page's calls to the public API.

import { toRows } from "./puzzle.js";

/** @import { Cell, Kind, Puzzle } from "./puzzle.js" */
/** @typedef {Record<string, string>} Options */
/**
 * An item of a batch's reply. openapi.yaml has the whole of it.
 * @typedef {object} Answer
 * @property {"solved" | "unsolvable" | "error"} status
 * @property {{detail: string, code?: string, row?: number, col?: number}} [error]
 * @property {number} [count]
 * @property {Cell[]} [placements]
 * @property {(number | null)[][]} [digits]
 * @property {any} [alternative] Like `placements` or `digits`.
 * @property {string} [rules]
 * @property {{message: string}} [fallback]
 * @property {{message: string}} [conflict]
 * @property {number} [unclued_runs]
 * @property {boolean} [unique]
 * @property {string[]} [grid]
 * @property {{solve_ms: number, total_ms: number}} [timing]
 */

/**
 * The address of a route, relative to the page. Empty options are left out.
 * @param {string} route
 * @param {Options} options
 */
export function address(route, options) {
  const query = new URLSearchParams(Object.entries(options).filter(([, value]) => value));
  return new URL(`${route}?${query}`.replaceAll("%2C", ","), location.href);
}

/** @param {Puzzle} puzzle */
export const bodyOf = (puzzle) => `{"grid": ${JSON.stringify(toRows(puzzle), null, 2)}}`;

/** @param {Puzzle} puzzle */
export const rulesOf = ({ kind, rules }) => ({
  rules: kind === "kakuro" && rules !== "auto" ? rules : "",
});

/**
 * @param {URL} url
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
async function post(url, body, signal) {
  const response = await fetch(url, { method: "POST", body, signal }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (response.ok) return response;
  // A proxy's own error page is not JSON.
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `the server answered with status ${response.status}`);
}

/**
 * Solves each puzzle of a body in any form. The batch route takes any number, and treats a grid
 * that is invalid in mid-edit as an ordinary result, not as a failed request.
 * @param {Kind} kind
 * @param {string} body
 * @param {Options} options
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer[]>}
 */
export async function solve(kind, body, options, signal) {
  try {
    const response = await post(address(`${kind}/batch`, options), body, signal);
    return (await response.json()).results;
  } catch (error) {
    signal?.throwIfAborted();
    return [{ status: "error", error: { detail: /** @type {Error} */ (error).message } }];
  }
}

/**
 * The text of a picture.
 * @param {Puzzle} puzzle
 * @param {Options} options
 * @param {AbortSignal} [signal]
 */
export async function draw(puzzle, options, signal) {
  const url = address(puzzle.kind, { format: "svg", ...rulesOf(puzzle), ...options });
  return (await post(url, bodyOf(puzzle), signal)).text();
}
