// Calls every route through types generated from the spec, and prints each path that it called.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./schema.js";

const api = createClient<paths>({ baseUrl: process.argv[2] });
api.use({ onResponse: ({ schemaPath }) => console.log(schemaPath) });

async function answer<T>(call: Promise<{ data?: T; error?: unknown }>): Promise<T> {
  const { data, error } = await call;
  assert.ok(data, JSON.stringify(error));
  return data;
}

const board = { grid: ["*#*"] };
const { status, count, placements } = await answer(api.POST("/battleship", { body: board }));
assert.deepEqual([status, count], ["solved", 2]);
assert.equal((await answer(api.POST("/battleship/batch", { body: [board] }))).failed, 0);
assert.ok((await answer(api.POST("/battleship/check", { body: { ...board, placements } }))).optimal);
const three = { query: { rows: 3 } };
assert.equal((await answer(api.GET("/battleship/generate", { params: three }))).grid?.length, 3);
const ragged = await api.POST("/battleship", { body: { grid: ["**", "*"] } });
assert.equal(ragged.error?.code, "invalid_puzzle");

const { grid } = await answer(api.GET("/kakuro/generate", { params: { query: { seed: "test" } } }));
assert.ok(grid);
const { rules, digits } = await answer(api.POST("/kakuro", { body: { grid } }));
assert.ok(digits);
const check = { body: { grid, digits }, params: { query: { rules } } };
assert.ok((await answer(api.POST("/kakuro/check", check))).complete);
assert.equal((await answer(api.POST("/kakuro/hint", { body: { grid } }))).status, "step");
assert.equal((await answer(api.POST("/kakuro/batch", { body: [{ grid }] }))).failed, 0);
const submission = { input: "1 2\nXXX\\007 .......\n", output: "_ 7\n" };
assert.ok((await answer(api.POST("/kakuro/judge", { body: submission }))).accepted);

const svg = { params: { query: { format: "svg", draw: "puzzle" } }, parseAs: "text" } as const;
for (const picture of [
  await answer(api.POST("/battleship/render", { body: board, ...svg })),
  await answer(api.POST("/kakuro/render", { body: { grid }, ...svg })),
  await answer(api.GET("/battleship/generate/render", svg)),
  await answer(api.GET("/kakuro/generate/render", svg)),
]) {
  assert.match(picture, /^<svg/);
}

assert.equal((await answer(api.GET("/healthz"))).status, "ok");
assert.equal((await answer(api.GET("/readyz"))).status, "ok");
assert.match(await answer(api.GET("/metrics", { parseAs: "text" })), /crossrun_requests_total/);
assert.match(await answer(api.GET("/openapi.yaml", { parseAs: "text" })), /^openapi: /m);
