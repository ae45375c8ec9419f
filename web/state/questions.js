// What the state needs to know from the server. A reply is stored with the call that it answers,
// and counts only while the state would still make that call. So no old reply passes for current.

import { bodyOf, problemOf, repliesTo, rulesOf, urlOf } from "../api.js";
import { hasClues } from "../model/kakuro.js";
import { keyOf, toRows } from "../model/puzzle.js";
import { isPlayed } from "../model/sheet.js";
import { state, update } from "./store.js";

/** @import { Call, Reply } from "../api.js" */
/** @import { Topic } from "./store.js" */

/** The options of the solver for what is on show. */
export function solverOptions() {
  const { sheet } = state;
  const extras = sheet.views.filter((view) => view === "proof" || view === "forced");
  return { rules: rulesOf(sheet), include: ["unique", ...extras].join() };
}

/** Levels and hints are for classic Kakuro with one solution. */
export function isTeachable() {
  const answer = replyOn("answer");
  return answer?.rules === "classic" && answer.unique === true;
}

/**
 * The batch route treats a grid that is invalid in mid-edit as a result, not as a failed request.
 * @type {Record<Topic, () => Call | undefined>}
 */
const QUESTIONS = {
  answer() {
    const { sheet, isLinkDamaged } = state;
    if (isLinkDamaged || (sheet.kind === "kakuro" && !hasClues(sheet))) return undefined;
    return { url: urlOf(`${sheet.kind}/batch`, solverOptions()), body: bodyOf(sheet) };
  },
  level() {
    if (!isTeachable()) return undefined;
    return { url: urlOf("kakuro/batch", { include: "difficulty" }), body: bodyOf(state.sheet) };
  },
  hint() {
    const { sheet, hinted } = state;
    if (hinted !== sheet.digits || !isPlayed(sheet) || !isTeachable()) return undefined;
    const digits = sheet.cells.map((tokens, row) =>
      tokens.map((token, col) => (token === "." && hinted[keyOf({ row, col })]) || null),
    );
    return { url: urlOf("kakuro/hint"), body: JSON.stringify({ grid: toRows(sheet), digits }) };
  },
};
const TOPICS = /** @type {Topic[]} */ (Object.keys(QUESTIONS));

/** @type {(one?: Call, other?: Call) => boolean} */
const isSame = (one, other) => one?.url === other?.url && one?.body === other?.body;

/**
 * The reply that belongs to the present state.
 * @param {Topic} topic
 * @returns {Reply | undefined}
 */
export function replyOn(topic) {
  const stored = state.replies[topic];
  return isSame(stored?.call, QUESTIONS[topic]()) ? stored?.reply : undefined;
}

/** @param {Topic} topic */
export const isPending = (topic) => Boolean(QUESTIONS[topic]()) && !replyOn(topic);

/** The answer from before the last edits, which the page fades while the next is pending. */
export function fadingAnswer() {
  const stored = state.replies.answer;
  return isPending("answer") && stored?.sheetId === state.sheet.id ? stored.reply : undefined;
}

/** @type {Map<Topic, {call: Call, controller: AbortController}>} */
const underWay = new Map();

/**
 * @param {Topic} topic
 * @param {Call} call
 */
async function ask(topic, call) {
  const controller = new AbortController();
  underWay.set(topic, { call, controller });
  const [reply] = await repliesTo(call, controller.signal).catch((error) => [
    { error: problemOf(error) },
  ]);
  if (controller.signal.aborted) return;
  update({ replies: { ...state.replies, [topic]: { call, sheetId: state.sheet.id, reply } } });
}

/** Asks what is not known yet, and cancels the calls that no longer matter. */
export function askOpenQuestions() {
  for (const topic of TOPICS) {
    const call = replyOn(topic) ? undefined : QUESTIONS[topic]();
    if (isSame(call, underWay.get(topic)?.call)) continue;
    underWay.get(topic)?.controller.abort();
    underWay.delete(topic);
    if (call) void ask(topic, call);
  }
}

/** Forgets the failures, which opens their questions again. */
export function askAgain() {
  const good = Object.entries(state.replies).filter(([, { reply }]) => !reply.error);
  update({ replies: Object.fromEntries(good) });
}
