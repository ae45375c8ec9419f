// The solver's answer in words, with the ways on from it.

import { hasClues, missingClues } from "../model/kakuro.js";
import { applyRepair } from "../state/editing.js";
import { fadingAnswer, isPending, replyOn } from "../state/questions.js";
import { state } from "../state/store.js";
import { edit, setView } from "../state/timeline.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button, icon } from "./controls.js";
import { choices, failure, notice, paragraph, waiting } from "./notice.js";
import { isDraft, showsOther } from "./scene.js";
import { counted, duration, problemInWords, sentence } from "./words.js";

/** @import { Problem, Repair, Reply } from "../api.js" */

/** @param {Reply} answer */
const rulesApplied = ({ rules }) =>
  rules === "classic" ? "No digit repeats in a run. " : "Digits may repeat in a run. ";

/**
 * @param {Reply} answer
 * @param {string} noun
 */
function uniqueness({ unique }, noun) {
  if (unique === undefined) return `Time ran out before it was known if this is the only ${noun}.`;
  return unique ? `This is the only ${noun}.` : `This is not the only ${noun}.`;
}

/** @param {Reply} answer */
function otherAnswerButton(answer) {
  if (!answer.alternative) return nothing;
  const isShown = showsOther(answer);
  const label = isShown ? "Back to the first answer" : "Show another answer";
  return choices(button(label, () => setView("other", !isShown)));
}

/** @param {Reply} answer */
function timing({ timing: ms }) {
  if (!ms) return nothing;
  return html`<small>${duration(ms.solve_ms)} to solve, ${duration(ms.total_ms)} in all</small>`;
}

const rulesQuestion = () =>
  notice(
    "open",
    "May digits repeat?",
    paragraph(
      "This grid can be filled if a digit may appear twice in a run, but no fill was found ",
      "without that. If it is a newspaper’s puzzle, a sum is probably mistyped.",
    ),
    choices(
      button("No, find the mistake", () => edit({ rules: "classic" }), { look: "primary" }),
      button("Yes, they may repeat", () => edit({ rules: "repeats" })),
    ),
  );

/** @param {Problem} problem */
function refusal(problem) {
  if (problem.code === "ambiguous_rules") return rulesQuestion();
  if (problem.code !== "invalid_puzzle") return failure("No answer", problem);
  return notice("open", "Not a puzzle yet", paragraph(problemInWords(problem)));
}

/** @param {Repair} repair */
function repairButton(repair) {
  const { row, col, direction, sum, to, unique } = repair;
  const outcome = unique ? "one solution" : "several solutions";
  const content = html`<span>Change ${sum} ${direction} to <strong>${to}</strong></span>
    <small>Row ${row}, column ${col}: gives ${outcome}</small>`;
  return html`<li>${button(content, () => applyRepair(repair))}</li>`;
}

/**
 * The message names some of the repairs too, so where there are any it follows their buttons.
 * @param {NonNullable<Reply["conflict"]>} conflict
 * @param {boolean | undefined} isCutShort Whether the search for repairs was.
 */
function unsolvable({ message, repairs }, isCutShort) {
  if (!repairs?.length) {
    const none = isCutShort ? "No change of one sum was found that" : "No change of one sum";
    const outlook = repairs ? paragraph(`${none} gives it a solution.`) : nothing;
    return [paragraph(sentence(message)), outlook];
  }
  return html`<h3>One changed sum would repair it</h3>
    <ul class="repairs">
      ${repairs.map(repairButton)}
    </ul>
    <small>${sentence(message)}</small>
    ${isCutShort ? html`<small>The search was cut short, so there may be more.</small>` : nothing}`;
}

function missingInWords() {
  const { length } = missingClues(state.sheet);
  return length > 0 ? `${counted(length, "run")} ${length === 1 ? "has" : "have"} no clue. ` : "";
}

/** @param {Reply} answer */
function draft(answer) {
  const isFilled = state.sheet.views.includes("draft");
  const words = isFilled ? "These digits are one of several ways to meet the others. " : "";
  return notice(
    "open",
    "Not finished",
    paragraph(missingInWords(), words, isFilled ? rulesApplied(answer) : "The clues so far fit."),
    choices(
      button(isFilled ? "Hide the digits" : "Fill it anyway", () => setView("draft", !isFilled)),
    ),
    isFilled ? otherAnswerButton(answer) : nothing,
  );
}

const playButton = () => button([icon("play"), "Play this puzzle"], () => setView("play", true));

/** @param {Reply} answer */
function solved(answer) {
  return notice(
    "good",
    "Solved",
    paragraph(rulesApplied(answer), missingInWords(), uniqueness(answer, "solution")),
    answer.fallback
      ? paragraph("Repeats are needed. ", sentence(answer.fallback.message))
      : nothing,
    timing(answer),
    otherAnswerButton(answer),
    answer.unique ? choices(playButton()) : nothing,
  );
}

/** @param {Reply} answer */
function describe(answer) {
  const { error, conflict, count } = answer;
  if (error) return refusal(error);
  if (conflict) {
    const isCutShort = answer.incomplete?.includes("repairs");
    return notice("bad", "No solution", unsolvable(conflict, isCutShort));
  }
  if (count === undefined) return isDraft(answer) ? draft(answer) : solved(answer);
  const words = paragraph("No more can fit. ", uniqueness(answer, "best placement"));
  return notice("good", counted(count, "ship"), words, timing(answer), otherAnswerButton(answer));
}

export function verdict() {
  if (state.sheet.kind === "kakuro" && !hasClues(state.sheet)) {
    const advice = "Select a cell and give it a sum, down or across. Answers come as you type.";
    return notice("plain", "Add some clues", paragraph(advice));
  }
  // The old words keep their room unseen, so that the page does not jump at each edit.
  const answer = replyOn("answer") ?? fadingAnswer();
  return html`
    <div class="settled" ?inert=${isPending("answer")}>${answer ? describe(answer) : nothing}</div>
    ${isPending("answer") ? waiting("Solving…") : nothing}
  `;
}
