// Calls to the public API. openapi.yaml has the whole of each reply.

import { oncePerGrid, toRows } from "./model/puzzle.js";

/** @import { Run, Side } from "./model/kakuro.js" */
/** @import { Cell, Puzzle, Rules } from "./model/puzzle.js" */
/** @typedef {{url: string, body?: string}} Call A GET if it has no body. */
/** @typedef {Partial<Cell> & {code?: string, detail: string}} Problem */
/** @typedef {Side & {sum: number}} Clue */
/** @typedef {Clue & {to: number, unique: boolean}} Repair */
/** @typedef {(number | null)[][]} Digits */
/** @typedef {Cell & {digit: number, clues: Clue[], message: string}} Step */
/**
 * A solver's answer, a hint, or the reason why there is none.
 * @typedef {object} Reply
 * @property {Problem} [error]
 * @property {string[]} [grid]
 * @property {Rules} [rules]
 * @property {number} [count]
 * @property {Cell[]} [placements]
 * @property {Run[]} [proof]
 * @property {Digits} [digits]
 * @property {boolean} [unique]
 * @property {Cell[] | Digits} [alternative]
 * @property {Cell[] | Digits} [forced]
 * @property {{message: string}} [fallback]
 * @property {{message: string, clues: Clue[], repairs?: Repair[]}} [conflict]
 * @property {{level: string}} [difficulty]
 * @property {string[]} [incomplete]
 * @property {{solve_ms: number, total_ms: number}} [timing]
 * @property {Step} [step]
 */

/** The server stops after 10 s by default, so a longer silence means that no reply is coming. */
const PATIENCE_MS = 15_000;

/** An error whose cause can be told to the user. */
export class Failure extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/**
 * @param {unknown} error From a call.
 * @returns {Problem}
 */
export function problemOf(error) {
  if (error instanceof Failure) return error.problem;
  const isSilent = error instanceof DOMException && error.name === "TimeoutError";
  return { detail: isSilent ? "the server did not answer" : "the server cannot be reached" };
}

/**
 * The address of a route, relative to the page. Empty options are left out.
 * @param {string} route
 * @param {Record<string, string | number>} options
 */
export function urlOf(route, options = {}) {
  const given = Object.entries(options).filter(([, value]) => value);
  const url = new URL(route, location.origin + location.pathname);
  const query = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  url.search = `${query}`.replaceAll("%2C", ",");
  return url.href;
}

export const bodyOf = oncePerGrid(
  (puzzle) => `{"grid": ${JSON.stringify(toRows(puzzle), null, 2)}}`,
);

/**
 * The option `rules`, where it is not the default.
 * @param {Puzzle} puzzle
 */
export const rulesOf = ({ kind, rules }) => (kind === "kakuro" && rules !== "auto" ? rules : "");

/**
 * @param {Call} call
 * @param {AbortSignal} cancel
 */
export async function send({ url, body }, cancel) {
  const signal = AbortSignal.any([cancel, AbortSignal.timeout(PATIENCE_MS)]);
  const response = await fetch(url, { method: body ? "POST" : "GET", body, signal });
  if (response.ok) return response;
  // A proxy's own error page is not a problem reply.
  const problem = await response.json().catch(() => undefined);
  const detail = `the server answered with status ${response.status}`;
  throw new Failure(problem?.detail ? problem : { detail });
}

/**
 * The items of a batch, or the one reply of another route.
 * @param {Call} call
 * @param {AbortSignal} cancel
 * @returns {Promise<Reply[]>}
 */
export async function repliesTo(call, cancel) {
  const reply = await (await send(call, cancel)).json();
  return reply.results ?? [reply];
}
