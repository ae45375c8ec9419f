// Each view is accessible, and fits a narrow phone.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import axe from "axe-core";
import { PHONE, playground, site } from "./harness.js";
import { VIEWS } from "./views.js";

const read = (path) => readFile(new URL(path, import.meta.url), "utf8");

async function breaches(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  await page.evaluate(() => {
    const ending = document.getAnimations().filter(({ animationName }) => animationName !== "spin");
    for (const animation of ending) animation.finish();
  });
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** The page itself, and whatever is wider inside than outside. */
const overflowing = (page) =>
  page.$$eval("html, dialog, button, label, .card, .heading", (all) =>
    all
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => box.outerHTML.slice(0, 200)),
  );

for (const [name, options] of [
  ["a light desktop", {}],
  ["a dark phone", { ...PHONE, colorScheme: "dark" }],
]) {
  const tour = async (user) => {
    for (const [view, reach] of Object.entries(VIEWS)) {
      await reach(user);
      assert.deepEqual(await breaches(user.page), [], view);
      assert.deepEqual(await overflowing(user.page), [], view);
    }
  };
  playground(`every view passes axe-core and fits on ${name}`, "", tour, options);
}

test("the page is served under a strict policy", async () => {
  const policy = (await fetch(site.direct)).headers.get("content-security-policy");
  assert.match(policy, /default-src 'none'/);
  assert.doesNotMatch(policy, /unsafe/);
});

test("the vendored lit-html is the version that package.json pins", async () => {
  const copies = ["../../web/vendor/lit-html.js", "node_modules/lit-html/lit-html.js"];
  const [vendored, pinned] = await Promise.all(copies.map(read));
  assert(vendored === pinned);
});
