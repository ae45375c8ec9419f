// The page's address is a link to the sheet, and each sheet has an entry in the browser's history.
// The entry also holds the sheet's id, so a reload or Back finds the latest edit on the shelf.

import { fragmentOf, readFragment } from "../model/link.js";
import { newSheet } from "../model/sheet.js";
import { findSheet } from "./shelf.js";
import { state, update } from "./store.js";
import { openSheet } from "./timeline.js";

/** @import { Shared, Sheet } from "../model/sheet.js" */

/** Browsers refuse to change the address at the pace of a drag. */
const PAUSE_MS = 300;
/** Chromium takes addresses of up to 2 MiB. */
const MAX_FRAGMENT = 2_000_000;

let timer = 0;
/** @type {Sheet | undefined} */
let written;

/**
 * The sheet for a link. Opening a link again goes on with the game that it began.
 * @param {Shared} shared
 */
export function sheetFor(shared) {
  const fragment = fragmentOf(shared);
  return findSheet((kept) => fragmentOf(kept) === fragment) ?? newSheet(shared, "Shared puzzle");
}

function addressedSheet() {
  const kept = findSheet(({ id }) => id === history.state);
  if (kept) return kept;
  if (!location.hash) return findSheet(() => true) ?? state.sheet;
  const shared = readFragment(location.hash);
  return shared && sheetFor(shared);
}

export function followAddress() {
  const sheet = addressedSheet();
  clearTimeout(timer);
  written = undefined;
  if (!sheet) return update({ isLinkDamaged: true, dialog: undefined });
  history.replaceState(sheet.id, "");
  openSheet(sheet);
}

export function writeAddress() {
  const { sheet, isLinkDamaged } = state;
  if (sheet === written || isLinkDamaged) return;
  written = sheet;
  const address = () => (fragmentOf(sheet).length > MAX_FRAGMENT ? "#" : fragmentOf(sheet));
  clearTimeout(timer);
  if (sheet.id !== history.state) history.pushState(sheet.id, "", address());
  else timer = setTimeout(() => history.replaceState(sheet.id, "", address()), PAUSE_MS);
}
