// A puzzle in the fragment of a link, which no server sees. docs/playground.md has the format.

import { KINDS, RULES, fromRows, isWellFormed, oncePerGrid, toRows } from "./puzzle.js";
import { VIEWS } from "./sheet.js";

/** @import { Shared } from "./sheet.js" */

/**
 * For each version, the letters that stand for a grid's characters. Version 2 uses none that a
 * chat program takes for markup. Released versions must stay readable.
 * @type {Map<string, Record<string, string>>}
 */
const ALPHABETS = new Map();
const LATEST = { w: "*", x: "#", b: ".", l: "\\", "-": " ", ".": "\n" };
ALPHABETS.set("1", { x: "#", "-": "\\", _: "\n" }).set("2", LATEST);

const LETTERS = Object.fromEntries(Object.entries(LATEST).map((pair) => pair.toReversed()));

/** @type {(text: string, table: Record<string, string>) => string} */
const translate = (text, table) => text.replace(/[^\d]/g, (from) => table[from] ?? from);

const spell = oncePerGrid((puzzle) => translate(toRows(puzzle).join("\n"), LETTERS));

/**
 * `puzzle` comes last, so that a link that is cut short anywhere is seen to be damaged.
 * @param {Shared} shared
 */
export function fragmentOf(shared) {
  const rules = shared.rules === "auto" ? "" : `&rules=${shared.rules}`;
  const views = VIEWS.filter((view) => shared.views.includes(view));
  const show = views.length > 0 ? `&show=${views.join("-")}` : "";
  return `#v=2${rules}${show}&grid=${spell(shared)}&puzzle=${shared.kind}`;
}

/**
 * @param {string} fragment With its `#`.
 * @returns {Shared | undefined} Nothing if it is damaged.
 */
export function readFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const alphabet = ALPHABETS.get(fields.get("v") ?? "1");
  const kind = KINDS.find((known) => known === fields.get("puzzle"));
  const rules = RULES.find((known) => known === (fields.get("rules") ?? "auto"));
  if (!alphabet || !kind || !rules) return undefined;
  const puzzle = fromRows(kind, translate(fields.get("grid") ?? "", alphabet).split("\n"), rules);
  const views = VIEWS.filter((view) => fields.get("show")?.split("-").includes(view));
  return isWellFormed(puzzle) ? { ...puzzle, views } : undefined;
}
