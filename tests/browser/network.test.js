// The page tells the truth when the server is slow, hung or away.

import assert from "node:assert/strict";
import { playground } from "./harness.js";
import { SMALL, STRAIT } from "./user.js";

/** Waits until the old answer can no longer be taken for the present one. */
async function looksPending({ page }) {
  await page.getByText("Solving…").waitFor();
  await page.waitForSelector("#verdict h2", { state: "hidden" });
  await page.waitForFunction(() =>
    [...document.querySelectorAll("#grid .answer")].every(
      (layer) => getComputedStyle(layer).opacity < 0.25,
    ),
  );
}

playground("shows edits at once while the answer is delayed", STRAIT, async (user) => {
  const { page, network } = user;
  network.treat("hold");
  await page.mouse.move(...(await user.point(1, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await user.point(1, 4)));
  await user.sees("*****", "#####", "*****");
  await page.mouse.up();
  await looksPending(user);
  // The calls for the earlier grids are cancelled.
  await network.holds(1);
  network.treat("pass");
  await user.reads(/2 ships/);
  assert.equal((await user.marked("ship")).length, 2);
});

playground("saves the grid on screen, and never an older answer", SMALL, async (user) => {
  user.network.treat("hold");
  await user.clicksCell(1, 0);
  await user.types("17");
  await user.clicks("Print", "Solution");
  assert(await user.button("Save SVG").isDisabled());
  await user.clicks("Puzzle");
  const saved = user.saves();
  await user.reads(/Drawing…/, "dialog");
  user.network.treat("pass");
  assert.match(await saved, />17</);
});

playground("gives up on a hung server, and tries again", SMALL, async (user) => {
  await user.page.clock.install();
  user.network.treat("hold");
  await user.clicksCell(1, 1);
  await user.types("1");
  await user.network.holds(1);
  await user.page.clock.fastForward(15_000);
  await user.reads(/No answer.*did not answer/s);
  assert.equal(await user.written("digit"), "");
  user.network.treat("pass");
  await user.clicks("Try again");
  await user.reads(/Solved/);
});

playground("tries again after a refusal or a proxy's error page", STRAIT, async (user) => {
  user.network.treat("refuse");
  await user.clicksCell(0, 1);
  await user.reads(/cannot be reached/);
  assert.deepEqual(await user.marked("ship"), []);
  user.network.treat("fail");
  await user.clicks("Try again");
  await user.reads(/status 502/);
  user.network.treat("pass");
  await user.clicks("Try again");
  await user.reads(/4 ships/);
});

playground("cancels a slow paste, and keeps its text", STRAIT, async (user) => {
  user.network.treat("hold");
  await user.pastes("*#*\n");
  await user.network.holds(1);
  await user.clicks("Cancel");
  await user.network.holds(0);
  user.network.treat("pass");
  await user.sees("*****", "*****", "*****");
  await user.clicks("Paste", "Solve");
  await user.reads(/2 ships/);
});

playground("asks again for a new puzzle and for a hint", SMALL, async (user) => {
  user.network.treat("refuse");
  await user.clicks("New puzzle", "Play");
  await user.reads(/cannot be reached/, "dialog");
  user.network.treat("pass");
  await user.clicks("Play");
  await user.reads(/Your turn/);
  await user.reads(/Easy/, ".title");
  user.network.treat("fail");
  await user.clicks("Hint");
  await user.reads(/No hint/);
  user.network.treat("hold");
  await user.clicks("Try again");
  await user.reads(/Looking for a hint/);
  // The hint was for the grid without this digit.
  await user.network.holds(1);
  await user.types("5");
  await user.network.holds(0);
  await user.reads(/1 of \d+ cells/);
});

playground("leaves out advice about options that the page lacks", STRAIT, async (user) => {
  const problems = [
    ["deadline_exceeded", "time ran out: raise timeout_ms", "The server ran out of time."],
    ["too_large", "past 512 x 512: use format=json", "This is too large for the server."],
    ["internal", "`<b>, a=b` is odd", "<b>, a=b is odd."],
  ];
  for (const [col, [code, detail, words]] of problems.entries()) {
    const json = { results: [{ status: "error", error: { code, detail } }] };
    await user.page.route("**/batch?*", (route) => route.fulfill({ json }), { times: 1 });
    await user.clicksCell(0, col);
    await user.settles();
    assert.equal(await user.page.innerText("#verdict p"), words);
  }
});
