// The playground and the API browser in Chromium, behind a path prefix unless a test says not.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { start } from "./harness.js";

const site = await start();
after(() => site.stop());

const SMALL = "#grid=x+4-+6-_-3+.+._-7+.+.&puzzle=kakuro";

const settled = (page) => page.waitForSelector("[data-state=ready]");

/** Waits for the answer to the last change, and checks its words. */
async function says(page, expected) {
  await settled(page);
  assert.match(await page.innerText("#verdict [role=status]"), expected);
}

const digits = async (page) => (await page.locator("#picture .digit").allTextContents()).join("");
const shapes = (page, name) =>
  page.$$eval(`#picture .${name} path`, (rows) =>
    rows.flatMap((row) => row.getAttribute("d").match(/M\d+ \d+/g)),
  );
const gridOf = async (page) =>
  JSON.parse((await page.textContent("#curl")).match(/\{.*\}/s)[0]).grid;
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function middleOf(page, row, col) {
  await settled(page);
  const { x, y, height } = await page.locator("#picture").boundingBox();
  const side = height / Number(await page.inputValue("#rows"));
  return [x + (col + 0.5) * side, y + (row + 0.5) * side];
}

const clickCell = async (page, row, col) => page.mouse.click(...(await middleOf(page, row, col)));

async function paste(page, text) {
  await page.click("#open-paste");
  await page.fill("#paste-text", text);
  await page.click("#load");
  await page.waitForSelector("#load:enabled", { state: "attached" });
}

function playground(name, fragment, use, options) {
  test(name, () =>
    site.visit(site.prefixed + fragment, (page) => settled(page).then(() => use(page)), options),
  );
}

test("opens on a solved example of each puzzle, under a strict policy", () =>
  site.visit(site.direct, async (page) => {
    const policy = (await page.reload()).headers()["content-security-policy"];
    assert.match(policy, /default-src 'none'/);
    assert.doesNotMatch(policy, /unsafe/);
    await says(page, /20 ships.*Not unique/s);
    assert.equal((await shapes(page, "ship")).length, 20);
    assert.match(await page.innerText("#timing"), /s to solve/);
    await page.locator("#kind").getByText("Kakuro").click();
    await says(page, /Solved.*Classic rules.*Unique/s);
    assert.match(await digits(page), /^43971\d{41}$/);
  }));

playground("every example is what its name says", "", async (page) => {
  const expected = {
    Battleship: [/20 ships/, /8 ships/, /Unique/, /\d,\d{3} ships/, /8 ships/],
    Kakuro: [/Unique/, /Classic.*Not unique/, /Repeats rules/, /No solution/, /Solved/, /no clue/],
  };
  for (const [kind, verdicts] of Object.entries(expected)) {
    await page.locator("#kind").getByText(kind).click();
    assert.equal(await page.locator("#example option").count(), verdicts.length + 1);
    for (const [index, verdict] of verdicts.entries()) {
      await page.selectOption("#example", { index: index + 1 });
      await says(page, verdict);
    }
  }
});

playground(
  "paints by mouse and keyboard, resizes and undoes",
  "#grid=*****_*****&puzzle=battleship",
  async (page) => {
    await page.mouse.move(...(await middleOf(page, 0, 1)));
    await page.mouse.down();
    await page.mouse.move(...(await middleOf(page, 0, 3)));
    await page.mouse.up();
    await says(page, /3 ships/);
    for (const key of ["ArrowDown", "o"]) await page.keyboard.press(key);
    assert.deepEqual(await gridOf(page), ["*###*", "***o*"]);
    assert.equal(await page.textContent("#cell"), "Row 1, column 3: ice");
    await page.fill("#cols", "2");
    await page.keyboard.press("Enter");
    assert.deepEqual(await gridOf(page), ["*#", "**"]);
    for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
    assert.deepEqual(await gridOf(page), ["*****", "*****"]);
    await page.click("#redo");
    await says(page, /3 ships/);
  },
);

playground(
  "shows the alternative, the proof and what is forced",
  "#grid=**x*&puzzle=battleship",
  async (page) => {
    const first = await shapes(page, "ship");
    for (const id of ["#alternative", "#proof", "#forced"]) await page.click(id);
    await settled(page);
    assert.deepEqual([...first, ...(await shapes(page, "changed"))].toSorted(), [
      "M0 0",
      "M120 0",
      "M40 0",
    ]);
    assert.deepEqual(await shapes(page, "forced"), ["M120 0"]);
    assert.equal((await shapes(page, "proof")).length, 2);
  },
);

playground(
  "draws an invalid grid, marks the error, and goes on",
  "#grid=S***&puzzle=battleship",
  async (page) => {
    await page.locator("#brush").getByText("Fixed ship").click();
    await clickCell(page, 0, 2);
    await says(page, /see each other/);
    assert.deepEqual(await shapes(page, "fixed"), ["M0 0", "M80 0"]);
    const [{ x, width }, [middle]] = [
      await page.locator("#fault").boundingBox(),
      await middleOf(page, 0, 2),
    ];
    assert(Math.abs(x + width / 2 - middle) < 1);
    for (const key of ["ArrowLeft", "#"]) await page.keyboard.press(key);
    await says(page, /2 ships/);
    assert(await page.isHidden("#fault"));
  },
);

playground("types clues and givens, and marks a conflict", SMALL, async (page) => {
  assert.equal(await digits(page), "1234");
  await clickCell(page, 1, 0);
  await page.keyboard.type("19");
  await says(page, /No solution.*19/s);
  assert.deepEqual(await shapes(page, "fault"), ["M0 40"]);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type(" 3\\2\n");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("2");
  assert.deepEqual(await gridOf(page), ["# 4\\ 6\\", "\\19 3\\2 2", "\\7 . ."]);
  await says(page, /has no run/);
});

playground(
  "edits by touch at a phone's width",
  SMALL,
  async (page) => {
    await page.touchscreen.tap(...(await middleOf(page, 2, 2)));
    await page.tap("#pad [value='4']");
    await says(page, /Solved/);
    assert.equal(await page.textContent("#picture .given"), "4");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  },
  { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
);

playground("pastes a link, judge text and other symbols", "", async (page) => {
  await page.evaluate(() => navigator.clipboard.writeText("https://puzz.link/p?kakuro/2/2/n4637"));
  await page.keyboard.press("Control+v");
  await page.waitForSelector("[data-kind=kakuro]");
  await says(page, /Classic rules/);
  assert.equal(await digits(page), "1234");
  await paste(page, "2 3\nXXXXXXX 001\\XXX 002\\XXX\nXXX\\003 ....... .......\n".repeat(2));
  await says(page, /Repeats rules/);
  assert.match(await page.innerText("#toast"), /first of 2/);
  await paste(page, "<img/src=x> .\n# .");
  assert.match(await page.innerText("#paste-error"), /<img\/src=x>/);
  await page.click("summary");
  await page.fill("[name=sea]", ".");
  await page.fill("[name=iceberg]", "&");
  await page.click("text=Cancel");
  await paste(page, ".&.");
  await says(page, /2 ships/);
});

playground("shares a link, a file and a command that runs", SMALL, async (page) => {
  await page.selectOption("#rules", "repeats");
  await page.click("#copy-curl");
  const { stdout } = await promisify(execFile)("sh", ["-c", await clipboard(page)]);
  const reply = JSON.parse(stdout);
  await settled(page);
  assert.deepEqual(
    [reply.rules, reply.unique, reply.digits.flat().join("")],
    ["repeats", false, await digits(page)],
  );
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.match(await readFile(await download.path(), "utf8"), /^<svg.*with repeats allowed/s);
  await page.click("#copy-link");
  await site.visit(await clipboard(page), async (other) => {
    await says(other, /Repeats rules/);
    assert.deepEqual(await gridOf(other), await gridOf(page));
  });
});

playground("keeps a large Kakuro legible, wherever it is scrolled", SMALL, async (page) => {
  await page.selectOption("#example", "Giant, 100 × 100");
  await says(page, /Solved/);
  const lastRow = page.locator("#picture .digit text").last();
  assert(await lastRow.isHidden());
  await page.focus("#board");
  for (let step = 0; step < 10; step++) await page.keyboard.press("PageDown");
  await lastRow.waitFor();
  assert((await page.locator("#cursor").boundingBox()).width > 19);
});

playground("offers the text where there is no clipboard", SMALL, async (page) => {
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await page.click("#copy-link");
  assert((await page.inputValue("#manual-text")).includes(SMALL));
});

playground("says so when a link is damaged", "#grid=*'$(x)<b>&puzzle=battleship", async (page) => {
  assert.match(await page.innerText("#toast"), /damaged/);
  await says(page, /20 ships/);
});

playground(
  "shows a slow edit unsolved, and drops it for the next",
  "#grid=***&puzzle=battleship",
  async (page) => {
    await page.route("**/batch?*", () => {}, { times: 1 });
    await clickCell(page, 0, 1);
    await page.getByText("Solving…").waitFor();
    assert.deepEqual([await shapes(page, "peak"), await shapes(page, "ship")], [["M40 0"], []]);
    const [dropped] = await Promise.all([
      page.waitForEvent("requestfailed"),
      page.keyboard.press("o"),
    ]);
    assert.match(dropped.postData(), /\*#\*/);
    await says(page, /1 ship\b/);
  },
);

test('"Try it out" works with each example at /docs', (context) =>
  site.visit(`${site.prefixed}docs/`, async (page) => {
    assert.equal(page.url(), `${site.prefixed}docs`);
    await page.waitForSelector(".opblock");
    const spec = await (await fetch(`${site.direct}openapi.yaml`)).text();
    const operations = await page.locator(".opblock").all();
    assert.equal(operations.length, spec.match(/operationId:/g).length);
    let examples = 0;
    for (const operation of operations) {
      const route = await operation.locator("[data-path]").getAttribute("data-path");
      const execute = async () => {
        const answered = page.waitForResponse((reply) =>
          reply.url().startsWith(site.prefixed + route.slice(1)),
        );
        await operation.locator(".execute").dispatchEvent("click");
        const reply = await answered;
        assert.equal(reply.status(), 200, `${reply.url()} ${reply.request().postData()}`);
        assert.doesNotMatch(await reply.text(), /"failed":[1-9]/);
        await operation.locator(".live-responses-table").waitFor();
        return reply.request().postData();
      };
      await operation.locator(".opblock-summary-control").dispatchEvent("click");
      await operation.locator(".try-out__btn").dispatchEvent("click");
      await operation.locator(".execute").waitFor();
      for (const required of await operation.locator(".parameters select.required").all()) {
        await required.selectOption({ index: 1 });
      }
      const [types, choices] = [
        ".body-param-content-type",
        ".opblock-section-request-body .examples-select",
      ].map((part) => operation.locator(`${part} select`));
      const bodies = new Set();
      for (const type of await types.locator("option").allTextContents()) {
        await types.selectOption(type);
        for (const name of await choices.locator("option").allTextContents()) {
          await choices.selectOption({ label: name });
          const body = await execute();
          assert(!bodies.has(body), `${route} sent an earlier body for ${name}`);
          bodies.add(body);
        }
      }
      if (bodies.size === 0) await execute();
      examples += bodies.size;
      await operation.locator(".opblock-summary-control").dispatchEvent("click");
    }
    context.diagnostic(`${examples} examples`);
    assert.equal(examples, spec.match(/^ {16}value:/gm).length);
  }));
