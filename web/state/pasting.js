// Loads a puzzle in any form. The server reads it, and sends back its grid in plain tokens.

import { Failure, repliesTo, urlOf } from "../api.js";
import { readFragment } from "../model/link.js";
import { KINDS, MAX_SIDE, fromRows, isWellFormed, sizeOf } from "../model/puzzle.js";
import { isPlayed, newSheet } from "../model/sheet.js";
import { sheetFor } from "./address.js";
import { state, update } from "./store.js";
import { cancelTask, runTask } from "./tasks.js";
import { openSheet } from "./timeline.js";

/** @import { Reply } from "../api.js" */
/** @import { Kind } from "../model/puzzle.js" */
/** @import { Paste } from "./store.js" */

const OWN_LINK = /^\S*(#(v=\d+&|grid=)\S*)$/;
/** A sum beside its mark, or a word that only a Kakuro's file has. */
const KAKURO_SIGN = /\d[\\/:]|[\\/]\d|\b[cf]\d|kakuro|"across"|"down"/i;

/** @param {Partial<Paste>} change */
export const changePaste = (change) =>
  cancelTask({ paste: { ...state.paste, file: undefined, ...change } });

/** The kinds to try, with the likelier first. */
function likelyKinds() {
  const { text, kind } = state.paste;
  if (kind) return [kind];
  return KAKURO_SIGN.test(text) ? KINDS.toReversed() : KINDS;
}

/** @param {Reply} item */
const isFaulty = ({ error }) => error?.code === "invalid_puzzle";

/** @param {Reply} item */
const isUnread = ({ error, grid }) => error?.code === "deadline_exceeded" && !grid;

/**
 * @param {Kind} kind
 * @param {AbortSignal} cancel
 */
async function readAs(kind, cancel) {
  const { text, symbols } = state.paste;
  const read = (rules = "") => {
    const url = urlOf(`${kind}/batch`, { ...symbols, rules, include: "grid" });
    // The line break lets a grid of one row through.
    return repliesTo({ url, body: `${text}\n` }, cancel).catch(asItems);
  };
  const items = await read();
  if (kind !== "kakuro" || !items.some(isUnread)) return items;
  // A search can use up the time to send the grid back. With repeats there is no search.
  const quick = await read("repeats");
  return items.map((item, index) =>
    isUnread(item) ? { ...item, grid: quick[index]?.grid } : item,
  );
}

/**
 * Reads the text as the first kind that gives a grid. Failing that, the likelier kind says why.
 * @param {AbortSignal} cancel
 */
async function readFile(cancel) {
  const attempts = [];
  for (const kind of likelyKinds()) {
    // oxlint-disable-next-line no-await-in-loop -- the second kind is only tried if the first fails
    const items = await readAs(kind, cancel);
    // A grid with a fault is no reason to believe in the less likely kind.
    const usable = attempts.length === 0 ? items : items.filter((item) => !isFaulty(item));
    if (usable.some((item) => item.grid)) return { kind, items, chosen: 1 };
    attempts.push(items[0]?.error);
  }
  throw new Failure(attempts[0] ?? { detail: "there is no puzzle in this text" });
}

/**
 * A body that is refused whole counts as one bad puzzle.
 * @param {unknown} error
 * @returns {Reply[]}
 */
function asItems(error) {
  if (error instanceof Failure && error.problem.code) return [{ error: error.problem }];
  throw error;
}

/**
 * @param {Kind} kind
 * @param {Reply} item
 */
export function puzzleOf(kind, { grid, rules, fallback, conflict }) {
  // Plain tokens no longer show the rules that the pasted form implied, so those are kept. But
  // the server also turns to repeats by itself, which must not outlast the fault that caused it.
  const isGuess = rules === "repeats" && (fallback || conflict);
  const puzzle = grid && fromRows(kind, grid, isGuess ? "auto" : rules);
  return puzzle && isWellFormed(puzzle) ? puzzle : undefined;
}

/**
 * @param {NonNullable<Paste["file"]>} file
 * @param {boolean} plays
 */
function openChosen({ kind, items, chosen }, plays) {
  const item = items[chosen - 1];
  const puzzle = puzzleOf(kind, item);
  if (!puzzle) throw new Failure(item.error ?? { detail: "this puzzle cannot be read" });
  if (Math.max(...Object.values(sizeOf(puzzle.cells))) > MAX_SIDE) {
    throw new Failure({ detail: `the playground takes up to ${MAX_SIDE} rows and columns` });
  }
  const name = items.length > 1 ? `Pasted puzzle ${chosen} of ${items.length}` : "Pasted puzzle";
  openSheet(
    newSheet({ ...puzzle, isOwn: true, views: plays && kind === "kakuro" ? ["play"] : [] }, name),
  );
}

/**
 * @param {boolean} plays
 * @param {AbortSignal} cancel
 */
async function load(plays, cancel) {
  const { text, file: chosenFrom } = state.paste;
  if (chosenFrom) return openChosen(chosenFrom, plays);
  const [, fragment] = OWN_LINK.exec(text.trim()) ?? [];
  if (fragment) {
    const shared = readFragment(fragment);
    if (!shared) throw new Failure({ detail: "this link is damaged or cut short" });
    return openSheet(sheetFor(plays ? { ...shared, views: ["play"] } : shared));
  }
  const file = await readFile(cancel);
  if (file.items.length === 1) openChosen(file, plays);
  else update({ paste: { ...state.paste, file }, task: {} });
}

/** @param {boolean} plays Whether to open it with its solution hidden. */
export const loadPaste = (plays) => runTask((cancel) => load(plays, cancel));

/**
 * Ctrl+V outside a field. The choices that were made for an earlier text do not carry over.
 * @param {ClipboardEvent} event
 */
export function pasteAnywhere(event) {
  const text = event.clipboardData?.getData("text");
  if (!text || document.activeElement?.matches("textarea, input:not([type=checkbox])")) return;
  event.preventDefault();
  cancelTask({ dialog: "paste", paste: { text, symbols: {} } });
  void loadPaste(isPlayed(state.sheet));
}
