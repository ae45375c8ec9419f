// The whole page, drawn from the state.

import { newPuzzleDialog } from "./dialogs/new.js";
import { openPuzzleDialog } from "./dialogs/open.js";
import { pasteDialog } from "./dialogs/paste.js";
import { printDialog } from "./dialogs/print.js";
import { shareDialog } from "./dialogs/share.js";
import { focusStage, settleStage, stage } from "./input/stage.js";
import { latestSheet } from "./state/shelf.js";
import { state } from "./state/store.js";
import { closeDialog, openDialog } from "./state/tasks.js";
import { openSheet } from "./state/timeline.js";
import { html, nothing, render } from "./vendor/lit-html.js";
import { button, icon, segments } from "./view/controls.js";
import { choices, notice, paragraph } from "./view/notice.js";
import { currentScene } from "./view/scene.js";
import { workspace } from "./view/workspace.js";

/** @import { Kind } from "./model/puzzle.js" */
/** @import { Dialog } from "./state/store.js" */

/** @type {Record<string, Kind>} */
const TABS = { Battleship: "battleship", Kakuro: "kakuro" };

/** @type {Record<Dialog, {label: string, title: string, content: () => unknown}>} */
const DIALOGS = {
  new: { label: "New puzzle", title: "New puzzle", content: newPuzzleDialog },
  open: { label: "Open", title: "Open a puzzle", content: openPuzzleDialog },
  paste: { label: "Paste", title: "Paste a puzzle", content: pasteDialog },
  share: { label: "Share", title: "Share", content: shareDialog },
  print: { label: "Print", title: "Print or save", content: printDialog },
};

const root = /** @type {HTMLElement} */ (document.getElementById("page"));

/** @param {Dialog} name */
const opener = (name) =>
  button([icon(name), DIALOGS[name].label], () => openDialog(name), {
    look: name === "new" ? "primary" : undefined,
    isDisabled: state.isLinkDamaged && (name === "share" || name === "print"),
  });

/** @param {Kind} kind */
const turnTo = (kind) => openSheet(latestSheet(kind));

function masthead() {
  const kind = state.isLinkDamaged ? undefined : state.sheet.kind;
  return html`<header class="masthead">
    <h1><img src="assets/icon.svg" alt="" /><span>crossrun</span></h1>
    ${segments("Kind of puzzle", TABS, kind, turnTo)}
    <nav class="toolbar" aria-label="Puzzles">
      ${/** @type {Dialog[]} */ (Object.keys(DIALOGS)).map(opener)}
    </nav>
    <a href="docs">API docs</a>
  </header>`;
}

function damagedLink() {
  const words = notice(
    "bad",
    "This link is damaged",
    paragraph("It may have been cut short or changed on its way. Ask for it again."),
    choices(button("Go to the playground", () => turnTo(state.sheet.kind), { look: "primary" })),
  );
  return html`<div class="card damaged" role="alert">${words}</div>`;
}

function dialog() {
  const open = state.dialog && DIALOGS[state.dialog];
  const content =
    open &&
    html`<header>
        <h2 id="dialog-title">${open.title}</h2>
        ${button(icon("close"), closeDialog, { look: "quiet", name: "Close" })}
      </header>
      ${open.content()}`;
  return html`<dialog class="card" aria-labelledby="dialog-title" @cancel=${closeDialog}>
    ${content ?? nothing}
  </dialog>`;
}

let shownId = "";

export function showPage() {
  const focused = document.activeElement;
  const isNewSheet = state.sheet.id !== shownId;
  shownId = state.sheet.id;
  const scene = state.isLinkDamaged ? undefined : currentScene();
  render(
    [masthead(), html`<main>${scene ? workspace(scene) : damagedLink()}</main>`, dialog()],
    root,
  );

  const box = /** @type {HTMLDialogElement} */ (root.querySelector("dialog"));
  const wasOpen = box.open;
  if (state.dialog && !wasOpen) {
    box.showModal();
    // So that a new text replaces the last one.
    if (state.dialog === "paste") box.querySelector("textarea")?.select();
  }
  if (!state.dialog && wasOpen) box.close();
  if (!scene) return;
  if (isNewSheet) stage().scrollTo(0, 0);
  settleStage(scene.hint?.[0] ?? scene.wrong?.[0] ?? scene.changed?.[0] ?? scene.suspects?.[0]);
  const hasLostFocus = !focused?.isConnected || focused.matches(":disabled, [inert] *");
  if (!box.open && (wasOpen ? isNewSheet : hasLostFocus)) focusStage();
}
