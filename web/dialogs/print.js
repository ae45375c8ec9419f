// Prints the puzzle or its solution, or saves the server's picture of it.

import { bodyOf, send, urlOf } from "../api.js";
import { solverOptions } from "../state/questions.js";
import { state, update } from "../state/store.js";
import { cancelTask, runTask } from "../state/tasks.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button, segments } from "../view/controls.js";
import { printableAnswer, printedAnswer } from "../view/paper.js";
import { answerScene, showsOther } from "../view/scene.js";
import { preview, taskStatus } from "./parts.js";

/** @param {AbortSignal} cancel */
async function save(cancel) {
  const { sheet } = state;
  const answer = printedAnswer();
  const options = answer
    ? { ...solverOptions(), draw: showsOther(answer) ? "alternative" : "answer" }
    : { draw: "puzzle" };
  const response = await send({ url: urlOf(sheet.kind, options), body: bodyOf(sheet) }, cancel);
  const href = URL.createObjectURL(await response.blob());
  const download = `${sheet.kind}-${answer ? "solution" : "puzzle"}.svg`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  update({ task: { note: `Saved as ${download}.` } });
}

export function printDialog() {
  const { printsAnswer = false } = state;
  const content = segments("Content", { Puzzle: false, Solution: true }, printsAnswer, (choice) =>
    cancelTask({ printsAnswer: choice }),
  );
  const isDisabled = printsAnswer && !printableAnswer();
  return html`
    ${content}
    <div class="preview">${preview(answerScene(printedAnswer() ?? {}))}</div>
    ${isDisabled ? html`<p>There is no solution to this grid yet.</p>` : nothing}
    ${taskStatus("Drawing…")}
    <footer>
      ${button("Save SVG", () => runTask(save), { isDisabled })}
      ${button("Print", () => print(), { look: "primary", isDisabled })}
    </footer>
  `;
}
