// What the page says during a game: progress, the result of a check, and hints.

import { blanksOf } from "../model/kakuro.js";
import * as playing from "../state/playing.js";
import { isPending, replyOn } from "../state/questions.js";
import { state } from "../state/store.js";
import { openDialog } from "../state/tasks.js";
import { setView } from "../state/timeline.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button } from "./controls.js";
import { choices, failure, notice, paragraph, waiting } from "./notice.js";
import { counted, sentence } from "./words.js";

/** @import { Reply, Step } from "../api.js" */

/** @param {Reply} [answer] */
function causeOf({ alternative, digits } = {}) {
  if (alternative) return "this one has several";
  return digits ? "time ran out before that was known" : "none was found";
}

/** @param {Reply} [answer] */
function unplayable(answer) {
  const { error } = answer ?? {};
  const isGridAtFault =
    !error || error.code === "invalid_puzzle" || error.code === "ambiguous_rules";
  if (!isGridAtFault) return failure("Checks and hints are not ready", error);
  return notice(
    "open",
    "Not ready to play",
    paragraph(`A puzzle to play needs exactly one solution, and ${causeOf(answer)}.`),
    choices(button("See why", () => setView("play", false), { look: "primary" })),
  );
}

const victory = () =>
  notice(
    "good",
    "You solved it!",
    paragraph("Every run adds up."),
    choices(button("Play another", () => openDialog("new"), { look: "primary" })),
  );

/**
 * Each sentence is a deduction, and an expert's hint may have dozens.
 * @param {Step} step
 */
function hint({ row, col, digit, message }) {
  const deductions = message.split(/(?<=\.) /).map((each) => paragraph(sentence(each)));
  const [short, ...place] = /r(\d+)c(\d+)/.exec(message) ?? [];
  return notice(
    "plain",
    `Look at row ${row}, column ${col}`,
    html`<div class="reasoning" tabindex="0" role="group" aria-label="Why">${deductions}</div>`,
    short ? html`<small>${short} means row ${place[0]}, column ${place[1]}.</small>` : nothing,
    choices(button(`Fill in the ${digit}`, playing.takeHint, { look: "primary" })),
  );
}

/** @param {number} count */
function mistakes(count) {
  const headline = `${counted(count, "digit")} ${count === 1 ? "is" : "are"} wrong`;
  return notice("bad", headline, paragraph("Each is struck through in the grid."));
}

function progress() {
  const filled = playing.filledCells().length;
  const all = blanksOf(state.sheet).length;
  const bar = html`<progress max=${all} value=${filled} aria-label="Cells filled"></progress>`;
  const again = filled > 0 ? choices(button("Start over", playing.startOver)) : nothing;
  if (playing.isFull()) {
    const words = "The grid is full, but something is wrong. Check shows where.";
    return notice("open", "Not quite", paragraph(words), again);
  }
  const count = paragraph(`${filled} of ${counted(all, "cell")} filled.`);
  if (state.checked === state.sheet.digits && filled > 0) {
    return notice("good", "Right so far", count, bar, again);
  }
  return notice("plain", "Your turn", count, bar, again);
}

export function coach() {
  if (isPending("answer")) return waiting("Getting ready…");
  if (!playing.solution()) return unplayable(replyOn("answer"));
  if (playing.isWon()) return victory();
  if (isPending("hint")) return waiting("Looking for a hint…");
  const { error, step } = replyOn("hint") ?? {};
  if (error) return failure("No hint", error);
  if (step) return hint(step);
  const { length } = playing.knownMistakes();
  return length > 0 ? mistakes(length) : progress();
}
