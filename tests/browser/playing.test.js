// Kakuro as a game.

import assert from "node:assert/strict";
import { PHONE, playground, site } from "./harness.js";
import { SMALL } from "./user.js";

/** The blanks of the puzzle on screen with their digits, as the API solves it. */
async function solutionOf(user) {
  await user.reads(/Your turn/);
  assert.equal(await user.written("digit"), "");
  const body = JSON.stringify({ grid: await user.grid() });
  const { digits } = await (await fetch(`${site.direct}kakuro`, { method: "POST", body })).json();
  const cells = digits.flatMap((line, row) => line.map((digit, col) => ({ row, col, digit })));
  return cells.filter(({ digit }) => digit);
}

playground("plays a new puzzle to its end by mouse", SMALL, async (user) => {
  await user.clicks("New puzzle", "Small", "Medium", "Play");
  await user.reads(/7 × 7\s+Medium/, ".title");
  for (const { row, col, digit } of await solutionOf(user)) {
    await user.clicksCell(row, col);
    await user.clicks(`${digit}`);
  }
  await user.reads(/You solved it/);
});

playground(
  "plays a new puzzle to its end by touch",
  SMALL,
  async (user) => {
    await user.taps("New puzzle", "Small", "Play");
    for (const { row, col, digit } of await solutionOf(user)) {
      await user.tapsCell(row, col);
      await user.taps(`${digit}`);
    }
    await user.reads(/You solved it/);
  },
  PHONE,
);

playground("plays a new puzzle to its end by keyboard", SMALL, async (user) => {
  await user.presses("Tab", "Tab", "Tab", "Enter", "Enter");
  const cells = await solutionOf(user);
  await user.presses("PageUp", "Home");
  let at = { row: 0, col: 0 };
  for (const { row, col, digit } of cells) {
    if (row > at.row) await user.presses("Home", ...Array(row - at.row).fill("ArrowDown"));
    await user.presses(...Array(row > at.row ? col : col - at.col).fill("ArrowRight"), `${digit}`);
    at = { row, col };
  }
  await user.reads(/You solved it/);
});

playground("keeps pencil marks and digits, and checks them", SMALL, async (user) => {
  await user.reads(/Easy/, ".title");
  await user.clicks("Play this puzzle");
  assert(await user.button("Undo").isDisabled());
  await user.presses("Shift+Digit1", "p", "2", "3", "3", "p", "ArrowRight", "9");
  await user.page.reload();
  assert.deepEqual([await user.written("pencil"), await user.written("digit")], ["12", "9"]);
  assert.deepEqual(await user.marked("wrong"), []);
  await user.clicks("Check");
  await user.reads(/1 digit is wrong/);
  assert.deepEqual(await user.marked("wrong"), ["1,2"]);
  await user.clicksCell(1, 2);
  await user.types("2");
  assert.deepEqual(await user.marked("wrong"), []);
  await user.types("c");
  await user.reads(/Right so far/);
  await user.clicks("Start over", "Undo");
  assert.equal(await user.written("digit"), "2");
});

playground("gives hints that mark their cell and sums, to the end", SMALL, async (user) => {
  await user.clicks("Play", "9", "Hint");
  await user.reads(/1 digit is wrong/);
  await user.clicks("Erase");
  for (let step = 0; step < 4; step++) {
    await user.types("h");
    await user.reads(/Look at row \d, column \d.*(across|down).*Fill in the \d/s);
    const [row, col] = (await user.page.innerText("#verdict h2")).match(/\d/g);
    assert.deepEqual(await user.marked("hint"), [`${row},${col}`]);
    assert((await user.marked("reason-run")).length > 0);
    await user.types("h");
  }
  await user.reads(/You solved it/);
  assert.equal(await user.written("digit"), "1234");
});

playground("keeps a hint's mistakes marked, in that game only", SMALL, async (user) => {
  await user.clicks("Play");
  await user.presses("9", "ArrowRight", "9", "h");
  await user.reads(/2 digits are wrong/);
  await user.types("2");
  assert.deepEqual(await user.marked("wrong"), ["1,1"]);
  await user.opensExample("Newspaper");
  await user.clicks("Play", "9");
  await user.reads(/Your turn/);
});

playground("shares a game without its digits, and goes on with it", SMALL, async (user) => {
  await user.clicks("Play", "1");
  const { hash } = new URL(await user.copies("link to play"));
  assert.equal(hash, "#v=2&show=play&grid=x-4l-6l.l3-b-b.l7-b-b&puzzle=kakuro");
  await site.visit(hash, async (friend) => {
    await friend.reads(/0 of 4/);
    assert.equal(await friend.written("digit"), "");
    await friend.reads(/column 1: blank/, "#cell");
    await friend.types("1");
    await friend.opensExample("Newspaper");
    await friend.page.goto(friend.base + hash);
    await friend.reads(/1 of 4/);
  });
});

playground("plays a pasted puzzle unseen, if it has one solution", SMALL, async (user) => {
  await user.clicks("Paste");
  await user.page.fill("textarea", "# 17/ 16/\n/16 . .\n/17 . .");
  await user.clicks("Play");
  await user.reads(/0 of 4/);
  await user.opensExample("Several solutions");
  await user.clicks("Play");
  await user.reads(/Not ready to play.*several/s);
});
