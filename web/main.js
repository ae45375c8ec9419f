// Joins the parts: each change of the puzzle is solved and drawn by the server, and then shown.

import { bodyOf, draw, rulesOf, solve } from "./api.js";
import { gridOf, mark, showPicture } from "./board.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { watchPaste } from "./paste.js";
import { Timeline, fromRows, resized } from "./puzzle.js";
import { copy, curlCommand, linkTo, linkedPuzzle, save } from "./share.js";
import { button, element, input, toast, typed } from "./ui.js";
import { describeCell, showVerdict } from "./verdict.js";

/** @import { Answer } from "./api.js" */
/** @import { Kind, Puzzle } from "./puzzle.js" */

/** How long an edit waits for its answer before it is shown unsolved. */
const PATIENCE_MS = 250;

const firstExample = (/** @type {Kind} */ kind) => Object.values(EXAMPLES[kind])[0]();
const timeline = new Timeline(linkedPuzzle() ?? firstExample("battleship"));
const editor = new Editor(timeline);
const [example, rules] = ["example", "rules"].map((id) => typed(id, HTMLSelectElement));
const [rows, cols] = [input("rows"), input("cols")];

let underWay = new AbortController();
/** @type {Answer | undefined} */
let answer;
let isAlternative = false;
let pictureText = "";
let addressTimer = 0;

/** What the check boxes ask for. */
function extras() {
  const offered = timeline.puzzle.kind === "battleship" ? ["proof", "forced"] : ["forced"];
  return offered.filter((id) => input(id).checked);
}

const command = () => curlCommand(timeline.puzzle, ["unique", ...extras()].join());

function announceCell() {
  element("cell").textContent = describeCell(timeline.puzzle, editor.cursor, answer, isAlternative);
}

function showControls() {
  const { kind, cells } = timeline.puzzle;
  document.body.dataset.kind = kind;
  for (const radio of element("kind").querySelectorAll("input"))
    radio.checked = radio.value === kind;
  const names = Object.keys(EXAMPLES[kind]);
  if (example.options[1]?.value !== names[0]) {
    example.replaceChildren(new Option("Choose…", ""), ...names.map((name) => new Option(name)));
  }
  [rows.value, cols.value, rules.value] = [
    `${cells.length}`,
    `${cells[0].length}`,
    timeline.puzzle.rules,
  ];
  button("undo").disabled = !timeline.canTravel(-1);
  button("redo").disabled = !timeline.canTravel(1);
  element("curl").textContent = command();
}

/**
 * @param {Puzzle} puzzle
 * @param {string} text Its picture, or nothing if that could not be had.
 * @param {Answer} [known]
 */
function show(puzzle, text, known) {
  if (text) showPicture(puzzle, text);
  pictureText = text;
  element("board").classList.toggle("stale", !text);
  mark("fault", known?.error);
  showVerdict(known, isAlternative);
  announceCell();
  document.body.dataset.state = known ? "ready" : "busy";
}

/** Drops whatever is under way, and brings the page up to date. */
async function refresh() {
  underWay.abort();
  const request = (underWay = new AbortController());
  const [{ signal }, { puzzle }] = [request, timeline];
  const drawUnsolved = () => draw(puzzle, { draw: "puzzle" }, signal);
  setTimeout(async () => {
    const text = await drawUnsolved().catch(() => "");
    if (!signal.aborted) show(puzzle, text);
  }, PATIENCE_MS);
  showControls();
  document.body.dataset.state = "busy";
  let text = "";
  try {
    const question = { ...rulesOf(puzzle), include: "unique" };
    answer ??= (await solve(puzzle.kind, bodyOf(puzzle), question, signal))[0];
    const view = { include: extras().join(), draw: isAlternative ? "alternative" : "" };
    text = await (answer.error ? drawUnsolved() : draw(puzzle, view, signal));
  } catch (error) {
    if (!signal.aborted) toast(`No picture: ${/** @type {Error} */ (error).message}.`);
  }
  if (!signal.aborted) show(puzzle, text, answer);
  // The unsolved picture is no longer wanted.
  request.abort();
}

timeline.addEventListener("change", () => {
  [answer, isAlternative, example.value] = [undefined, false, ""];
  void refresh();
  // So that a reload loses nothing. Browsers refuse to change the address at the pace of a drag.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", linkTo(timeline.puzzle)), 400);
});
addEventListener("hashchange", () => {
  const linked = linkedPuzzle();
  if (linked) timeline.set(linked);
});
addEventListener("keydown", (event) => {
  const step = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key.toLowerCase()];
  if (!step || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  timeline.travel(step);
});
element("board").addEventListener("cursor", announceCell);
element("kind").addEventListener("change", () => {
  const kind = timeline.puzzle.kind === "kakuro" ? "battleship" : "kakuro";
  timeline.set(timeline.latest(kind) ?? firstExample(kind));
});
example.addEventListener("change", () => {
  const name = example.value;
  if (name) timeline.set(EXAMPLES[timeline.puzzle.kind][name]());
  example.value = name;
});
rules.addEventListener("change", () => timeline.set({ ...timeline.puzzle, rules: rules.value }));
for (const field of [rows, cols]) {
  field.addEventListener("change", () => {
    const { puzzle } = timeline;
    if (!field.reportValidity()) return;
    const size =
      field === rows
        ? [rows.valueAsNumber, puzzle.cells[0].length]
        : [puzzle.cells.length, cols.valueAsNumber];
    timeline.set(resized(puzzle, size[0], size[1]));
  });
}
for (const id of ["proof", "forced"]) element(id).addEventListener("change", refresh);

const CLICKS = {
  undo: () => timeline.travel(-1),
  redo: () => timeline.travel(1),
  alternative: async () => {
    isAlternative = !isAlternative;
    await refresh();
    document
      .querySelector(".changed path")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  },
  "copy-curl": () => copy(command(), "curl command"),
  "copy-link": () => copy(linkTo(timeline.puzzle), "link"),
  download: () =>
    pictureText ? save(pictureText, timeline.puzzle.kind) : toast("There is no picture yet."),
};
for (const [id, act] of Object.entries(CLICKS)) element(id).addEventListener("click", act);
watchPaste(timeline);
void refresh();
if (!location.hash) example.selectedIndex = 1;

// The brushes show the server's own tiles, which makes them the legend too.
for (const icon of element("brush").querySelectorAll("i")) {
  const tile = fromRows("battleship", [icon.dataset.token ?? ""]);
  void draw(tile, { draw: "puzzle" }).then((text) => icon.append(gridOf(text)), console.warn);
}
