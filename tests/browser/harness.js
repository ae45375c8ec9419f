// Starts the server, a proxy that puts it under a path prefix, and Chromium, all on loopback.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import http from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

/** The quote must survive the shell, in the command that the page copies. */
const PREFIX = "/it's/prefixed";

async function startServer() {
  assert(process.env.CROSSRUN_BIN, "set CROSSRUN_BIN to the path of the binary");
  const binary = path.resolve(process.env.INIT_CWD ?? "", process.env.CROSSRUN_BIN);
  const child = spawn(binary, ["--listen", "127.0.0.1:0"], { stdio: ["ignore", "ignore", "pipe"] });
  process.on("exit", () => child.kill());
  let log = "";
  const port = await new Promise((resolve, reject) => {
    child.stderr.on("data", (chunk) => {
      const listening = /listening on http:\/\/127\.0\.0\.1:(\d+)\D/.exec((log += chunk));
      if (listening) resolve(listening[1]);
    });
    child.on("error", reject).on("exit", () => reject(new Error(`the server stopped: ${log}`)));
  });
  return { child, port };
}

function prefixProxy(port) {
  return http.createServer((request, response) => {
    if (!request.url.replace("%27", "'").startsWith(`${PREFIX}/`))
      return response.writeHead(404).end();
    const { method, headers } = request;
    const inner = request.url.replace("%27", "'").slice(PREFIX.length);
    const forwarded = http.request(
      { host: "127.0.0.1", port, method, headers, path: inner },
      (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(forwarded).on("error", () => response.destroy());
  });
}

function launch() {
  const folders = process.env.PATH.split(path.delimiter);
  const executablePath = folders.map((folder) => path.join(folder, "chromium")).find(existsSync);
  assert(executablePath, "chromium is not on PATH");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args });
}

export async function start() {
  const [{ child, port }, browser] = await Promise.all([startServer(), launch()]);
  const proxy = prefixProxy(port).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  return {
    direct: `http://127.0.0.1:${port}/`,
    prefixed: `http://127.0.0.1:${proxy.address().port}${PREFIX}/`,

    /** Runs `use` on a new page, and fails on any console error or request to another host. */
    async visit(url, use, options = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await browser.newContext({ permissions, ...options });
      const [page, faults] = [await context.newPage(), []];
      page.setDefaultTimeout(15_000);
      page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("request", (request) => {
        const isOwn =
          request.url().startsWith("data:") ||
          new URL(request.url()).origin === new URL(url).origin;
        if (!isOwn) faults.push(`a request to ${request.url()}`);
      });
      try {
        await page.goto(url);
        await use(page);
      } finally {
        await context.close();
      }
      assert.deepEqual(faults, []);
    },

    async stop() {
      await browser.close();
      proxy.close().closeAllConnections();
      child.kill("SIGKILL");
    },
  };
}
