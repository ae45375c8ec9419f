// The open dialog, and the one request that it may be waiting for.

import { problemOf } from "../api.js";
import { state, update } from "./store.js";

/** @import { Dialog, State } from "./store.js" */

let underWay = new AbortController();

/** @param {Partial<State>} changes */
export function cancelTask(changes) {
  underWay.abort();
  update({ task: {}, ...changes });
}

/** @param {Dialog} dialog */
export const openDialog = (dialog) => cancelTask({ dialog, printsAnswer: false });

export const closeDialog = () => update({ dialog: undefined });

/** A request does not outlive its dialog, however that is closed. */
export function cancelOrphanedTask() {
  if (!state.dialog) underWay.abort();
}

/** @param {(cancel: AbortSignal) => Promise<void>} work */
export async function runTask(work) {
  cancelTask({ task: { isPending: true } });
  underWay = new AbortController();
  const { signal } = underWay;
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) update({ task: { problem: problemOf(error) } });
  }
}
