// The API browser at /docs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { site } from "./harness.js";

test('"Try it out" works with each example at /docs', (context) =>
  site.visit("docs/", async ({ page, base }) => {
    assert.equal(page.url(), `${base}docs`);
    await page.waitForSelector(".opblock");
    const spec = await (await fetch(`${site.direct}openapi.yaml`)).text();
    const operations = await page.locator(".opblock").all();
    assert.equal(operations.length, spec.match(/operationId:/g).length);
    let examples = 0;
    for (const operation of operations) {
      const route = await operation.locator("[data-path]").getAttribute("data-path");
      const execute = async () => {
        const answered = page.waitForResponse((reply) =>
          reply.url().startsWith(base + route.slice(1)),
        );
        await operation.locator(".execute").dispatchEvent("click");
        const reply = await answered;
        assert.equal(reply.status(), 200, `${reply.url()} ${reply.request().postData()}`);
        assert.doesNotMatch(await reply.text(), /"results":\[\{"status":"error"/);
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
