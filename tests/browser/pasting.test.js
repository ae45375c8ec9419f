// Puzzles come in from any form that the API reads.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { playground } from "./harness.js";
import { SMALL, STRAIT } from "./user.js";

const JUDGE = await readFile(new URL("../../examples/hdu5093.txt", import.meta.url), "utf8");
const SMALL_GRID = ["# 4\\ 6\\", "\\3 . .", "\\7 . ."];

playground("pastes a puzz.link URL, the judge's tokens and its own link", "", async (user) => {
  await user.pastes("https://puzz.link/p?kakuro/2/2/n4637");
  await user.reads(/Solved.*No digit repeats/s);
  await user.sees(...SMALL_GRID);
  const link = await user.copies("link to the solver");
  await user.pastes("2 3\nXXXXXXX 001\\XXX 002\\XXX\nXXX\\003 ....... .......\n");
  await user.reads(/Digits may repeat/);
  await user.pastes(link);
  await user.reads(/No digit repeats/);
  await user.sees(...SMALL_GRID);
  await user.pastes(user.base + STRAIT);
  await user.reads(/3 ships/);
});

playground("applies symbols to one paste only, and loads any case", STRAIT, async (user) => {
  await user.clicks("Paste", "Battleship");
  await user.page.fill("textarea", "o*o");
  await user.page.getByLabel("Sea").fill("o");
  await user.page.getByLabel("Ice", { exact: true }).fill("*");
  await user.clicks("Solve");
  await user.reads(/1 ship/);
  await user.sees("*o*");
  await user.pastes(JUDGE);
  await user.reads(/Which of the 2/, "dialog");
  await user.clicks("Solve");
  await user.reads(/4 ships/);
  await user.clicks("Paste");
  await user.page.getByLabel("Which of the 2").fill("2");
  await user.clicks("Solve");
  await user.sees("**#**", "oo*oo");
});

playground("gives a faulty Kakuro Kakuro's advice, as plain text", "", async (user) => {
  await user.pastes("# 4\\ 6\\\n\\3 . <img/src=x>\n\\7 . .");
  await user.reads(/<img\/src=x>.*for a blank/s, ".problem");
  assert.doesNotMatch(await user.page.innerText(".problem"), /`|iceberg/);
  assert.equal(await user.page.locator("dialog img").count(), 0);
});

playground("loads a grid with a fault, to be fixed", "", async (user) => {
  await user.pastes("# 4\\ 6\\\n\\3 . #\n\\7 . .");
  await user.reads(/Not a puzzle yet.*row 0, column 2/s);
  assert.deepEqual(await user.marked("wrong"), ["0,2"]);
  await user.clicksCell(1, 2);
  await user.clicks("Blank");
  await user.reads(/Solved/);
  await user.pastes("S*S");
  await user.reads(/see each other/);
  await user.sees("S*S");
});

playground("quotes a bad token whole, though it looks like an option", "", async (user) => {
  await user.pastes("# 4\\ 6\\\n\\3 . a=b\n\\7 . .");
  await user.reads(/a=b.*unknown token/s, ".problem");
  await user.page.fill("textarea", '{"grid": ["# 4/", "/4 ."], "x, a=b": 1}');
  await user.clicks("Solve");
  await user.reads(/x, a=b.*expected/s, ".problem");
});

playground("loads a Kakuro whose search runs out of time", "", async (user) => {
  const json = { results: [{ error: { code: "deadline_exceeded", detail: "time ran out" } }] };
  await user.page.route(/batch\?include=grid$/, (route) => route.fulfill({ json }));
  await user.pastes("https://puzz.link/p?kakuro/2/2/n4637");
  await user.reads(/Solved.*No digit repeats/s);
  await user.sees(...SMALL_GRID);
});

playground("does not settle on repeats for a Kakuro with no solution", "", async (user) => {
  await user.pastes(`#${" 1/".repeat(10)}\n/99${" .".repeat(10)}`);
  await user.reads(/No solution/);
  assert.equal(await user.button("Automatic").getAttribute("aria-pressed"), "true");
});

playground("shows a 600 × 600 board with its own count", SMALL, async (user) => {
  await user.pastes(`${"*".repeat(599)}#\n`.repeat(599) + "#".repeat(600));
  await user.reads(/599 ships/);
  await user.reads(/600 × 600/, ".title");
  assert.equal(await user.page.getAttribute("#grid", "viewBox"), "0 0 24000 24000");
  assert.deepEqual(await user.marked("wall"), []);
});
