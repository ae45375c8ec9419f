// What the page says about a grid, and the ways on that it offers.

import assert from "node:assert/strict";
import { playground } from "./harness.js";
import { SMALL } from "./user.js";

playground("every example is what its name says", "", async (user) => {
  const verdicts = {
    Battleship: {
      Archipelago: /20 ships.*not the only.*to solve/s,
      "Fixed ships": /8 ships/,
      "One best placement": /This is the only/,
      Giant: /\d,\d{3} ships/,
    },
    Kakuro: {
      Newspaper: /Solved.*No digit repeats.*This is the only/s,
      "A misprint": /No solution.*Change 27 down to 26/s,
      "Several solutions": /not the only/,
      "Needs repeats": /Digits may repeat/,
    },
  };
  for (const [kind, examples] of Object.entries(verdicts)) {
    await user.clicks(kind);
    for (const [name, verdict] of Object.entries(examples)) {
      await user.opensExample(name);
      await user.reads(verdict);
    }
  }
});

playground("starts an empty Kakuro calmly, and fills no unfinished one", SMALL, async (user) => {
  await user.clicks("New puzzle");
  await user.page.locator("dialog").getByLabel("Rows").fill("3");
  await user.page.locator("dialog").getByLabel("Columns").fill("3");
  await user.clicks("Empty grid");
  await user.reads(/Add some clues/);
  await user.presses("ArrowUp", "4", "ArrowRight", "6");
  await user.reads(/Not finished.*2 runs have no clue/s);
  assert.deepEqual(await user.marked("unclued"), ["1,1", "2,1"]);
  assert.equal(await user.written("digit"), "");
  await user.clicks("Fill it anyway");
  assert.match(await user.written("digit"), /^\d{4}$/);
});

playground("marks the suspect sums, and repairs one with a click", SMALL, async (user) => {
  await user.clicksCell(2, 0);
  await user.types("8");
  await user.reads(/No solution.*Change 8 across to 7.*totals differ by 1/s);
  assert((await user.marked("suspect")).includes("2,0"));
  await user.page.getByRole("button", { name: "Change 8 across to 7" }).click();
  await user.reads(/Solved/);
  await user.presses("Control+z");
  await user.page.locator(".badge", { hasText: "→7" }).click();
  await user.reads(/Solved/);
  await user.sees("# 4\\ 6\\", "\\3 . .", "\\7 . .");
});

playground("asks whether digits may repeat", "", async (user) => {
  await user.clicks("Kakuro");
  // Both sums over one cell are mistyped by 4, so the totals still agree.
  await user.clicksCell(0, 1);
  await user.types("2");
  await user.clicksCell(1, 0);
  await user.types("3");
  await user.reads(/May digits repeat\?/);
  await user.clicks("Yes, they may repeat");
  await user.reads(/Solved.*Digits may repeat/s);
  await user.clicks("Undo", "No, find the mistake");
  await user.reads(/No solution.*row 0, column 1/s);
  assert((await user.marked("fault")).includes("0,1"));
});

playground("saves and prints the puzzle or its solution, on one page", SMALL, async (user) => {
  const { page } = user;
  const printed = async () => {
    const pdf = await page.pdf();
    assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 1);
    return user.written("digit", "#paper");
  };
  assert.equal(await printed(), "1234");
  await user.clicks("Print");
  assert.doesNotMatch(await user.saves(), /class="digit"/);
  assert.equal(await printed(), "");
  await user.clicks("Solution");
  assert.match(await user.saves(), /class="digit"/);
  assert.equal(await printed(), "1234");
  await user.clicks("Close", "Play");
  assert.equal(await printed(), "");
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("button:visible").count(), 0);
  assert(await page.isVisible("#paper .figure"));
});

playground("says why no puzzle was made, without the API's options", SMALL, async (user) => {
  const json = { code: "cannot_generate", detail: "try another seed" };
  await user.page.route(/generate/, (route) => route.fulfill({ status: 422, json }));
  await user.clicks("New puzzle", "Play");
  await user.reads(/No puzzle of this size and level/, ".problem");
});

playground("does not deny a solution whose uniqueness is unknown", SMALL, async (user) => {
  await user.page.route(/batch/, async (route) => {
    const json = await (await route.fetch()).json();
    delete json.results[0].unique;
    await route.fulfill({ json });
  });
  await user.clicks("No", "Play");
  await user.reads(/Not ready to play.*time ran out/s);
});

playground("makes a random Battleship board of a chosen size", "", async (user) => {
  await user.clicks("New puzzle", "Large", "Random board");
  await user.reads(/Random board\s+13 × 13/, ".title");
  await user.reads(/\d+ ships/);
});
