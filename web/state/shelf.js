// The sheets that are kept across visits. Each has its own key in the browser's storage, so tabs
// do not overwrite each other. A person's own sheets stay until they are deleted by hand.

import { firstExample } from "../model/examples.js";
import { fragmentOf, readFragment } from "../model/link.js";
import { state, update } from "./store.js";
import { showSheet } from "./timeline.js";

/** @import { Kind } from "../model/puzzle.js" */
/** @import { Sheet } from "../model/sheet.js" */
/** @typedef {{sheet: Sheet, keptAt: number}} Kept */

const PREFIX = "crossrun.sheet.";
const PASTE_KEY = "crossrun.paste";

/**
 * The stored sheets and all those of this visit, by id.
 * @type {Map<string, Kept>}
 */
const shelf = new Map();

/**
 * Storage may be switched off, full, or hold something else under our keys.
 * @param {() => void} useStorage
 */
function succeeds(useStorage) {
  try {
    useStorage();
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
function load(key) {
  shelf.delete(key.slice(PREFIX.length));
  succeeds(() => {
    const { fragment, work, keptAt } = JSON.parse(localStorage[key]);
    const shared = readFragment(fragment);
    if (shared) shelf.set(work.id, { sheet: { ...work, ...shared }, keptAt });
  });
}

succeeds(() => {
  for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) load(key);
});

/** The latest comes first. */
export const keptSheets = () =>
  [...shelf.values()].toSorted((one, other) => other.keptAt - one.keptAt);

/** @param {(sheet: Sheet) => boolean} test */
export const findSheet = (test) => keptSheets().find(({ sheet }) => test(sheet))?.sheet;

/** @param {Kind} kind */
export const latestSheet = (kind) =>
  findSheet((sheet) => sheet.kind === kind) ?? firstExample(kind);

/** @param {string} id */
const unstore = (id) => succeeds(() => localStorage.removeItem(PREFIX + id));

/** @param {string} id */
export function forget(id) {
  shelf.delete(id);
  unstore(id);
}

/** @type {Sheet | undefined} */
let lastKept;

/** Stores the sheet at once, in place of any of its kind that nobody has worked on. */
export function keepSheet() {
  const { sheet, isLinkDamaged } = state;
  if (sheet === lastKept || isLinkDamaged) return;
  lastKept = sheet;
  for (const [id, { sheet: other }] of shelf) {
    if (!other.isOwn && other.kind === sheet.kind && id !== sheet.id) unstore(id);
  }
  const keptAt = Date.now();
  const record = { fragment: fragmentOf(sheet), work: { ...sheet, cells: undefined }, keptAt };
  const isUnkept = !succeeds(() => localStorage.setItem(PREFIX + sheet.id, JSON.stringify(record)));
  // After a reload, an older copy would win over the address.
  if (isUnkept) unstore(sheet.id);
  shelf.set(sheet.id, { sheet, keptAt });
  if (isUnkept !== Boolean(state.isUnkept)) update({ isUnkept });
}

/**
 * Two tabs on one sheet show the same, so neither undoes the other's work.
 * @param {StorageEvent} event
 */
export function followOtherTab({ key }) {
  if (!key?.startsWith(PREFIX)) return;
  load(key);
  const kept = shelf.get(state.sheet.id);
  if (key !== PREFIX + state.sheet.id || !kept || state.isLinkDamaged) return;
  lastKept = kept.sheet;
  showSheet(kept.sheet);
}

/** A puzzle may be typed into the Paste dialog, so its text lasts as long as the tab. */
export function keepPasteText() {
  succeeds(() => sessionStorage.setItem(PASTE_KEY, state.paste.text));
}

export function restorePasteText() {
  succeeds(() => update({ paste: { ...state.paste, text: sessionStorage[PASTE_KEY] ?? "" } }));
}
