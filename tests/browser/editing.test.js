// Whatever is typed, tapped or dragged goes where it was meant to.

import assert from "node:assert/strict";
import { PHONE, playground } from "./harness.js";
import { SMALL, STRAIT } from "./user.js";

const CROSSING = "#grid=x+5-+x_-9+12-15+._x+.+.&puzzle=kakuro";
const middleToken = async (user) => (await user.grid())[1].split(" ")[1];

playground("types both sums on either half, a block or a blank", CROSSING, async (user) => {
  for (const [clear, row, col] of [[], ["Blank"], ["Block"]].flatMap((buttons) => [
    [buttons, 1.2, 1.8],
    [buttons, 1.8, 1.2],
  ])) {
    await user.clicksCell(1, 1);
    if (clear.length > 0) await user.clicks("Blank", ...clear);
    await user.clicksCell(row, col);
    await user.types("10\\7");
    assert.equal(await middleToken(user), "10\\7");
  }
});

playground("changes one sum and keeps the other", CROSSING, async (user) => {
  await user.clicksCell(1.2, 1.8);
  await user.types("16");
  assert.equal(await middleToken(user), "12\\16");
  await user.types("1716");
  assert.equal(await middleToken(user), "12\\16");
  await user.types("\n4");
  assert.equal(await middleToken(user), "4\\16");
  await user.presses("Backspace", "Backspace");
  assert.equal(await middleToken(user), "\\16");
  await user.clicksCell(1, 1, { clickCount: 2 });
  await user.clicks("Block");
  assert.equal(await middleToken(user), "\\16");
});

playground(
  "edits sums and givens with the pad on a phone",
  CROSSING,
  async (user) => {
    await user.tapsCell(1, 1);
    await user.taps("12 down", "2", "3", "15 across", "1", "6");
    assert.equal(await middleToken(user), "23\\16");
    await user.taps("Erase", "0");
    await user.tapsCell(2, 1);
    await user.taps("3", "4");
    await user.tapsCell(2, 2);
    await user.taps("No sum across", "8");
    await user.sees("# 5\\ #", "\\9 23\\10 .", "# 4 \\8");
  },
  PHONE,
);

playground("takes keys after a click on the pad, and undoes a sum whole", SMALL, async (user) => {
  await user.clicksCell(1, 1);
  await user.clicks("Block");
  await user.types("12\\13");
  await user.sees("# 4\\ 6\\", "\\3 12\\13 .", "\\7 . .");
  await user.presses("Control+z");
  assert.equal(await middleToken(user), "#");
  await user.presses(" ", "ArrowRight", "2");
  await user.sees("# 4\\ 6\\", "\\3 . 2", "\\7 . .");
  await user.reads(/Row 1, column 2: given 2/, "#cell");
  await user.clicksCell(2, 1, { clickCount: 2 });
  assert.equal((await user.grid())[2], "\\7 # .");
});

playground("takes keys before any click, and keeps a clue under Space", SMALL, async (user) => {
  await user.types("12\\13 ");
  await user.sees("# 4\\ 6\\", "\\3 12\\13 .", "\\7 . .");
  await user.clicks("Battleship");
  await user.types("o");
  assert.match((await user.grid())[0], /^o/);
});

playground("edits nothing by a double click on an example or a repair", STRAIT, async (user) => {
  const { page } = user;
  await user.clicks("Open");
  await page.locator(".tile", { hasText: "Fixed ships" }).dblclick();
  await user.sees("S**#***", "*o**o#*", "**#*S**", "#***#o*", "**o***#");
  await page.goto(user.base + SMALL.replace("-7", "-8"));
  await page.locator(".badge", { hasText: "→7" }).dblclick();
  await user.sees("# 4\\ 6\\", "\\3 . .", "\\7 . .");
});

playground("keeps a size that is typed before a click on the board", STRAIT, async (user) => {
  await user.page.getByLabel("Columns").click();
  await user.types("8");
  await user.clicksCell(0, 7);
  await user.sees("*******#", "********", "********");
});

playground("grows a Kakuro by blanks, and brings cut cells back", SMALL, async (user) => {
  await user.page.getByLabel("Rows").click();
  await user.presses("ArrowDown", "ArrowDown", "ArrowLeft");
  await user.sees("# 4\\ 6\\");
  await user.page.reload();
  await user.page.getByLabel("Rows").fill("4");
  await user.sees("# 4\\ 6\\", "\\3 . .", "\\7 . .", "# . .");
});

playground("paints with a drag, and erases only with a click", STRAIT, async (user) => {
  await user.clicksCell(0, 0);
  await user.drags([0, 0], [0, 3]);
  await user.sees("####*", "*****", "*****");
  await user.clicksCell(0, 1);
  await user.sees("#*##*", "*****", "*****");
  await user.presses("Control+z", "Control+z");
  await user.sees("#****", "*****", "*****");
  await user.clicks("Redo", "Ice");
  await user.presses("ArrowDown", " ", "ArrowDown", "s");
  await user.sees("####*", "*o***", "*S***");
});

playground("paints nothing while a drag is off the board", STRAIT, async (user) => {
  await user.drags([2, 0], [3, 0], [3, 4], [2, 4]);
  await user.sees("*****", "*****", "#***#");
});

playground(
  "paints with a finger, unless it is to scroll",
  STRAIT,
  async (user) => {
    await user.swipes([0, 0], [0, 2], [2, 2]);
    await user.sees("###**", "**#**", "**#**");
    await user.taps("Scroll");
    await user.tapsCell(1, 4);
    await user.sees("###**", "**#**", "**#**");
  },
  PHONE,
);

playground("zooms about the middle, and draws what is scrolled to", SMALL, async (user) => {
  await user.opensExample("Giant");
  await user.reads(/Solved/);
  await user.presses(...Array(6).fill("PageDown"), "End");
  await user.page.locator(".ruler.cols span", { hasText: "99" }).waitFor();
  assert(await user.page.locator(".ruler.rows span", { hasText: "61" }).isVisible());
  assert((await user.written("digit")).length > 100);
  const { x, y, width, height } = await user.page.locator("#stage").boundingBox();
  const cellInMiddle = async () => {
    await user.reachesGrid();
    await user.page.mouse.click(x + width / 2, y + height / 2);
    return (await user.page.textContent("#cell")).match(/\d+/g).slice(0, 2);
  };
  const before = await cellInMiddle();
  await user.clicks("Zoom in");
  const after = await cellInMiddle();
  assert(before[0] > 40 && before[1] > 80, `${before}`);
  assert(
    after.every((place, axis) => Math.abs(place - before[axis]) <= 1),
    `${before} ${after}`,
  );
});
