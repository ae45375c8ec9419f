// What a person does on the playground, and what they see there. Nothing here waits for a time.

import assert from "node:assert/strict";

/** A Kakuro whose one solution is 1 2 / 3 4. */
export const SMALL = "#grid=x+4-+6-_-3+.+._-7+.+.&puzzle=kakuro";
export const STRAIT = "#grid=*****_*****_*****&puzzle=battleship";

/** The cell that a point of the picture lies in. */
const cellAt = (x, y) => `${Math.floor(y / 40)},${Math.floor(x / 40)}`;

export class User {
  constructor(page, base, network) {
    Object.assign(this, { page, base, network });
  }

  settles() {
    return this.page.waitForSelector("#stage:not(.pending), .damaged");
  }

  /** Waits for these words, where they can be seen. */
  async reads(words, place = "#verdict") {
    const current = `${place}:not(:has([inert]))`;
    await this.page
      .locator(current, { hasText: words })
      .waitFor()
      .catch(async () => assert.fail(`${words} is not in: ${await this.page.innerText(place)}`));
  }

  button(name) {
    const scope = this.page.locator("body:not(:has(dialog[open])), dialog[open]");
    return scope.getByRole("button", { name, exact: true });
  }

  async clicks(...names) {
    for (const name of names) await this.button(name).click();
  }

  async taps(...names) {
    for (const name of names) await this.button(name).tap();
  }

  async presses(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  types(text) {
    return this.page.keyboard.type(text);
  }

  /** The grid takes no clicks for a moment after a dialog has closed. */
  reachesGrid() {
    return this.page.waitForFunction(
      () => getComputedStyle(document.getElementById("grid")).pointerEvents !== "none",
    );
  }

  /** A point on screen. A whole `row` or `col` means the middle of the cell. */
  async point(row, col) {
    const grid = this.page.locator("#grid");
    await this.reachesGrid();
    const { x, y, side } = await grid.evaluate((svg) => {
      if (svg.getBoundingClientRect().top < 0) scrollTo(0, 0);
      const { e, f, a } = svg.getScreenCTM();
      return { x: e, y: f, side: a * 40 };
    });
    const [down, along] = [row, col].map((place) => (place % 1 === 0 ? place + 0.5 : place));
    return [x + along * side, y + down * side];
  }

  async clicksCell(row, col, options) {
    await this.page.mouse.click(...(await this.point(row, col)), options);
  }

  async tapsCell(row, col) {
    await this.page.touchscreen.tap(...(await this.point(row, col)));
  }

  async drags(first, ...rest) {
    const { mouse } = this.page;
    await mouse.move(...(await this.point(...first)));
    await mouse.down();
    for (const place of rest) await mouse.move(...(await this.point(...place)));
    await mouse.up();
  }

  async swipes(first, ...rest) {
    const browser = await this.page.context().newCDPSession(this.page);
    const touch = async (type, place) => {
      const [x, y] = place ? await this.point(...place) : [];
      await browser.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: place ? [{ x, y }] : [],
      });
    };
    await touch("touchStart", first);
    for (const place of rest) await touch("touchMove", place);
    await touch("touchEnd");
  }

  /** Ctrl+V on the page, with the browser's own clipboard. */
  async pastes(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.presses("Control+v");
  }

  async opensExample(name) {
    await this.clicks("Open");
    await this.page.locator(".tile", { hasText: name }).first().click();
    await this.page.waitForSelector("dialog", { state: "hidden" });
  }

  /** The cells that have a mark of this class, as "row,col". */
  async marked(name) {
    const paths = await this.page.$$eval(`#grid .${name} path`, (all) =>
      all.map((path) => path.getAttribute("d")),
    );
    return [...paths.join("").matchAll(/M(\d+) (\d+)/g)].map(([, x, y]) => cellAt(x, y));
  }

  async written(name, place = "#grid") {
    return (await this.page.locator(`${place} .${name} text`).allTextContents()).join("");
  }

  /** The rows of the grid, read off the picture. */
  async grid() {
    const { size, isKakuro, texts } = await this.page.$eval("#grid", (svg) => ({
      size: [svg.viewBox.baseVal.height / 40, svg.viewBox.baseVal.width / 40],
      isKakuro: Boolean(svg.querySelector(".kakuro")),
      texts: [...svg.querySelectorAll(":is(.sum:not(.missing), .given) text")].map((text) => [
        Number(text.getAttribute("x")),
        Number(text.getAttribute("y")),
        text.textContent,
      ]),
    }));
    const tokens = {};
    for (const [name, token] of Object.entries({ wall: "#", peak: "#", ice: "o", fixed: "S" })) {
      for (const cell of await this.marked(name)) tokens[cell] = token;
    }
    for (const [x, y, text] of texts) {
      const cell = cellAt(x, y);
      const sums = tokens[cell]?.replace("#", "\\").split("\\");
      tokens[cell] = sums?.with(x % 40 < 20 ? 0 : 1, text).join("\\") ?? text;
    }
    const [empty, separator] = isKakuro ? [".", " "] : ["*", ""];
    const rowAt = (_, row) =>
      Array.from({ length: size[1] }, (__, col) => tokens[`${row},${col}`] ?? empty);
    return Array.from({ length: size[0] }, rowAt).map((row) => row.join(separator));
  }

  async sees(...rows) {
    assert.deepEqual(await this.grid(), rows);
  }

  /** Copies from the Share dialog. */
  async copies(what) {
    await this.clicks("Share", `Copy the ${what}`);
    await this.reads(/Copied/, "dialog");
    await this.clicks("Close");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async saves() {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.clicks("Save SVG"),
    ]);
    return (await (await download.createReadStream()).toArray()).join("");
  }
}
