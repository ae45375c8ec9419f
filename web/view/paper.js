// The one page that is printed.

import { isPlayed } from "../model/sheet.js";
import { replyOn } from "../state/questions.js";
import { state } from "../state/store.js";
import { html, render } from "../vendor/lit-html.js";
import { rulesInWords } from "./guide.js";
import { figure } from "./picture.js";
import { answerScene } from "./scene.js";
import { KIND_NAMES, counted, sizeInWords } from "./words.js";

/** The answer to the grid on screen, if there is one to draw. */
export function printableAnswer() {
  const answer = replyOn("answer") ?? {};
  const { ships, digits } = answerScene(answer);
  return ships || digits ? answer : undefined;
}

/** The dialog's choice. Printing from the browser's menu gives the answer only if it is on show. */
export function printedAnswer() {
  const { sheet, dialog, printsAnswer } = state;
  const isOnShow = !isPlayed(sheet) && !sheet.views.includes("bare");
  return (dialog === "print" ? printsAnswer : isOnShow) ? printableAnswer() : undefined;
}

export function showPaper() {
  const { kind, cells } = state.sheet;
  const answer = printedAnswer();
  const outcome = answer?.count === undefined ? "solution" : counted(answer.count, "ship");
  const facts = [sizeInWords(cells), replyOn("level")?.difficulty?.level, answer && outcome];
  const paper = html`
    <h1>${KIND_NAMES[kind]} <small>${facts.filter(Boolean).join(" · ")}</small></h1>
    <p>${rulesInWords()}</p>
    ${figure(answerScene(answer ?? {}))}
  `;
  render(paper, /** @type {HTMLElement} */ (document.getElementById("paper")));
}
