// Work survives navigation, and links hold all of it.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { playground, site } from "./harness.js";
import { SMALL, STRAIT, User } from "./user.js";

const PAINTED = ["*#***", "*****", "*****"];
const fragmentOf = (link) => new URL(link).hash;

playground("keeps work through reloads, tabs and the API docs", STRAIT, async (user) => {
  const { page } = user;
  // With the clock stopped, the address never catches up with the edit.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await user.clicksCell(0, 1);
  await page.reload();
  await user.sees(...PAINTED);
  await page.clock.resume();
  await user.clicks("Kakuro");
  await page.reload();
  await user.reads(/Solved/);
  await user.clicks("Battleship");
  await user.sees(...PAINTED);
  await page.getByRole("link", { name: "API docs" }).click();
  await page.getByRole("link", { name: "Playground" }).click();
  await user.settles();
  await user.sees(...PAINTED);
});

playground("comes back from an example by Back and by Open", STRAIT, async (user) => {
  await user.clicksCell(0, 1);
  const ways = [() => user.page.goBack(), () => user.opensExample("Shared puzzle")];
  for (const comeBack of ways) {
    await user.opensExample("Archipelago");
    await user.reads(/20 ships/);
    await comeBack();
    await user.reads(/4 ships/);
    await user.sees(...PAINTED);
  }
});

playground("undoes only in the puzzle and the mode on screen", SMALL, async (user) => {
  await user.types("1");
  await user.page.getByLabel("Hide the answer").check();
  await user.clicks("Play");
  await user.presses("ArrowRight", "2");
  await user.clicks("Battleship");
  await user.presses("Control+z");
  await user.reads(/Archipelago/, ".title");
  await user.clicks("Kakuro");
  await user.presses("Control+z", "Control+z", "Control+z", "Control+y");
  await user.reads(/1 of 3/);
  await user.clicks("Solve", "Undo");
  await user.sees("# 4\\ 6\\", "\\3 . .", "\\7 . .");
  assert(await user.page.getByLabel("Hide the answer").isChecked());
  await user.clicks("Play");
  await user.reads(/1 of 4/);
});

playground("keeps what is typed under Paste through a reload", STRAIT, async (user) => {
  await user.clicks("Paste");
  await user.types("*o*\n#*");
  await user.page.reload();
  await user.clicks("Paste");
  assert.equal(await user.page.inputValue("textarea"), "*o*\n#*");
});

playground("keeps each tab's work, and deletes only when asked", STRAIT, async (user) => {
  await user.clicksCell(0, 1);
  const other = new User(await user.page.context().newPage());
  await other.page.goto(`${user.base}#grid=**&puzzle=battleship`);
  await other.clicksCell(0, 0);
  await user.page.reload();
  await user.sees(...PAINTED);
  await other.page.goto(user.base);
  await other.clicksCell(0, 3);
  await user.reads(/5 ships/);
  await user.sees("*#*#*", "*****", "*****");
  user.page.on("dialog", (question) => question.accept());
  await user.clicks("Open", "Delete Shared puzzle");
  await user.page.reload();
  await user.clicks("Open");
  assert.equal(await user.page.locator(".tile", { hasText: "Shared puzzle" }).count(), 1);
});

playground("says so when the browser keeps nothing, and goes on", STRAIT, async (user) => {
  await user.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await user.clicksCell(0, 1);
  await user.reads(/will not keep/, ".warning");
  await user.page.waitForURL(/grid=wxwww/);
  await user.page.reload();
  await user.sees(...PAINTED);
});

playground("opens the links that version 0.1.0 made", "", async (user) => {
  const links = JSON.parse(await readFile(new URL("links-v1.json", import.meta.url), "utf8"));
  for (const { fragment, puzzle, rules, grid } of links) {
    await user.page.goto(`${user.base}${fragment}`);
    await user.clicks("Share");
    const command = await user.page.inputValue("#curl");
    const url = new URL(command.split("'")[1]);
    assert.deepEqual(
      [url.pathname.split("/").at(-1), url.searchParams.get("rules") ?? "auto"],
      [puzzle, rules],
    );
    assert.deepEqual(JSON.parse(command.match(/\{.*\}/s)[0]).grid, grid);
  }
});

playground("shares the options and the choice of answer", STRAIT, async (user) => {
  await user.clicksCell(1, 1);
  await user.page.getByLabel("Show the proof").check();
  await user.page.getByLabel("Mark what is forced").check();
  await user.clicks("Show another answer");
  const fragment = fragmentOf(await user.copies("link to the solver"));
  const grid = "wwwww.wxwww.wwwww";
  assert.equal(fragment, `#v=2&show=proof-forced-other&grid=${grid}&puzzle=battleship`);
  await site.visit(fragment, async (friend) => {
    await friend.reads(/Back to the first answer/);
    for (const mark of ["ship", "proof", "changed", "forced"]) {
      assert.deepEqual(await friend.marked(mark), await user.marked(mark));
    }
    await friend.reads(/one ship at most.*Differs from the first/s, ".key");
    await friend.reads(/only\s+along rows and columns.*Ice holds no ship/s, ".guide");
  });
});

playground("shares a Kakuro's rules, and a command that runs", SMALL, async (user) => {
  await user.clicks("Yes");
  await user.reads(/may repeat/);
  assert.equal(
    fragmentOf(await user.copies("link to the solver")),
    "#v=2&rules=repeats&grid=x-4l-6l.l3-b-b.l7-b-b&puzzle=kakuro",
  );
  const { stdout } = await promisify(execFile)("sh", ["-c", await user.copies("curl command")]);
  const { rules, unique, digits } = JSON.parse(stdout);
  assert.deepEqual(
    [rules, unique, digits.flat().join("")],
    ["repeats", false, await user.written("digit")],
  );
});

playground("selects the link where there is no clipboard", SMALL, async (user) => {
  await user.page.evaluate(() => delete Navigator.prototype.clipboard);
  await user.clicks("Share", "Copy the link to play");
  const selected = await user.page.$eval(":focus", ({ value, selectionStart, selectionEnd }) =>
    value.slice(selectionStart, selectionEnd),
  );
  assert.match(selected, /^http.*show=play.*kakuro$/);
});

playground("shows no puzzle for a damaged link, and loses none", STRAIT, async (user) => {
  await user.clicksCell(0, 1);
  const damaged = [
    "#grid=*'$(x)<b>&puzzle=battleship",
    "#grid=**_*&puzzle=battleship",
    "#v=2&grid=www.www",
    "#v=3&grid=www&puzzle=battleship",
    "#v=2&rules=any&grid=b&puzzle=kakuro",
  ];
  for (const fragment of damaged) {
    await user.page.goto(user.base + fragment);
    await user.page.reload();
    await user.reads(/link is damaged/, "main");
    assert.equal(await user.page.locator("#grid, #verdict").count(), 0);
    assert.equal(user.page.url(), new URL(user.base + fragment).href);
  }
  await user.clicks("Go to the playground");
  await user.sees(...PAINTED);
});
