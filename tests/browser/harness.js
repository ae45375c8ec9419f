// Starts the server and Chromium on loopback, and gives each test its own browser profile.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { StandIn } from "./stand-in.js";
import { User } from "./user.js";

export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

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

const [server, browser] = await Promise.all([startServer(), launch()]);
after(async () => {
  await browser.close();
  server.child.kill();
});

/** Collects errors, breaches of the security policy, and requests to any other host. */
function watch(context, base, network) {
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (line) => {
    const isRefusal = line.text().startsWith("Failed to load resource");
    const isExpected = isRefusal && (network.hasFailed || /status of 4(00|22)/.test(line.text()));
    if (line.type() === "error" && !isExpected) faults.push(line.text());
  });
  context.on("request", (request) => {
    const url = new URL(request.url());
    const isOwn = url.protocol === "data:" || url.origin === new URL(base).origin;
    if (!isOwn) faults.push(`a request to ${url}`);
  });
  return faults;
}

export const site = {
  direct: `http://127.0.0.1:${server.port}/`,

  /** Runs `use` as a new user at `address`, which is relative to the playground's. */
  async visit(address, use, options = {}) {
    const network = new StandIn(server.port);
    const base = await network.listen();
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ permissions, ...options });
    context.setDefaultTimeout(30_000);
    const faults = watch(context, base, network);
    try {
      const page = await context.newPage();
      await page.goto(base + address);
      await use(new User(page, base, network));
    } finally {
      await context.close();
      network.close();
      assert.deepEqual(faults, []);
    }
  },
};

/** A test that starts on the playground, once the first answer is there. */
export function playground(name, fragment, use, options) {
  const begin = (user) => user.settles().then(() => use(user));
  test(name, { timeout: 120_000 }, () => site.visit(fragment, begin, options));
}
