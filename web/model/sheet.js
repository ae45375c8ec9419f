// A sheet is a puzzle with all that a person has done to it. It is what is undone and kept.

/** @import { Cells, Puzzle } from "./puzzle.js" */

/**
 * The choices of what to show: the proof, what is forced, the other answer, a fill of an
 * unfinished Kakuro, no answer at all, or the puzzle to play.
 */
export const VIEWS = /** @type {const} */ (["proof", "forced", "other", "draft", "bare", "play"]);

/** @typedef {typeof VIEWS[number]} View */
/** @typedef {Puzzle & {views: View[]}} Shared What a link holds. */
/**
 * @typedef {object} Work
 * @property {string} id
 * @property {string} name
 * @property {boolean} isOwn Whether a person has put work into it, so that it must be kept.
 * @property {Cells} [uncropped] The grid with all the cells that a smaller size has cut off.
 * @property {Record<string, number | undefined>} digits A player's, by `keyOf` their cell.
 * @property {Record<string, string | undefined>} marks A player's pencil marks, likewise.
 */
/** @typedef {Shared & Work} Sheet */

/**
 * @param {Puzzle & Partial<Sheet>} puzzle
 * @param {string} name
 * @returns {Sheet}
 */
export function newSheet(puzzle, name) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, name, isOwn: false, views: [], digits: {}, marks: {}, ...puzzle };
}

/** @param {Shared} sheet */
export const isPlayed = ({ kind, views }) => kind === "kakuro" && views.includes("play");
