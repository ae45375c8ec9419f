// Puts an answer, and a cell, into words.

import { sumsOf } from "./puzzle.js";
import { element } from "./ui.js";

/** @import { Answer } from "./api.js" */
/** @import { Cell, Puzzle } from "./puzzle.js" */

/** @type {Record<string, string | undefined>} */
const TILES = { "*": "sea", o: "ice", "#": "iceberg", S: "fixed ship" };
/** @type {Record<string, string | undefined>} */
const ERRORS = { invalid_puzzle: "Not a puzzle yet", deadline_exceeded: "Out of time" };

/** @param {string} [text] */
const sentence = (text) => (text ? text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".") : "");
/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
/** @param {number} ms */
const duration = (ms) =>
  ms < 0.9995 ? `${Number((ms * 1000).toPrecision(2))} µs` : `${Number(ms.toPrecision(3))} ms`;

/**
 * @param {Answer} answer
 * @returns {(string | undefined)[]} The headline, and then sentences.
 */
function describe({ error, conflict, count, rules, fallback, unique, unclued_runs: unclued }) {
  if (error) return [ERRORS[error.code ?? ""] ?? "No answer", error.detail];
  const under =
    rules === "classic"
      ? "classic rules: no digit repeats in a run"
      : "repeats rules: a digit may repeat in a run";
  if (conflict) return ["No solution", conflict.message, under];
  const noun = count === undefined ? "solution" : "best placement";
  const only = unique ? `unique: this is the only ${noun}` : `not unique: there is another ${noun}`;
  const uniqueness = unique === undefined ? "time ran out before it was known to be unique" : only;
  if (count !== undefined) return [counted(count, "ship"), "no more can fit", uniqueness];
  return [
    "Solved",
    under,
    fallback?.message,
    uniqueness,
    unclued ? `no clue for ${counted(unclued, "run")}` : "",
  ];
}

/**
 * @param {Answer | undefined} answer None while it is being worked out.
 * @param {boolean} isAlternative Whether the other answer is on show.
 */
export function showVerdict(answer, isAlternative) {
  const [headline = "", ...sentences] = answer ? describe(answer) : ["Solving…"];
  element("verdict").dataset.tone = !answer ? "" : answer.status === "solved" ? "good" : "bad";
  element("headline").textContent = headline;
  element("detail").textContent = sentences.filter(Boolean).map(sentence).join(" ");
  const timing = answer?.timing;
  element("timing").textContent = timing
    ? `${duration(timing.solve_ms)} to solve, ${duration(timing.total_ms)} in all`
    : "";
  element("alternative").hidden = answer?.unique !== false;
  element("alternative").textContent = isAlternative
    ? "Back to the first answer"
    : "Show another answer";
}

/**
 * What a screen reader says of a cell.
 * @param {Puzzle} puzzle
 * @param {Cell} cell
 * @param {Answer | undefined} answer
 * @param {boolean} isAlternative
 */
export function describeCell({ kind, cells }, { row, col }, answer, isAlternative) {
  const [token, place] = [cells[row][col], `Row ${row}, column ${col}`];
  if (kind === "battleship") {
    /** @type {Cell[] | undefined} */
    const ships = isAlternative ? answer?.alternative : answer?.placements;
    const hasShip = token === "*" && ships?.some((ship) => ship.row === row && ship.col === col);
    return `${place}: ${hasShip ? "ship" : TILES[token]}`;
  }
  const sums = sumsOf(token)?.map((sum, side) => sum && `${sum} ${side ? "across" : "down"}`);
  if (sums) return `${place}: ${sums.filter(Boolean).join(", ") || "block"}`;
  const digit = (isAlternative ? answer?.alternative : answer?.digits)?.[row][col];
  return `${place}: ${token === "." ? (digit ?? "blank") : `given ${token}`}`;
}
