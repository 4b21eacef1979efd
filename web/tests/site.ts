// Fixtures: the site that `heddle site` writes, on a plain static host under a sub-path.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { chromium } from "./chromium";

export const heddle = join(import.meta.dirname, "../../bin/heddle");

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const folderURL = "/course/playground/";

/** Serves files from a map that a test may change, and records what was asked for. */
export async function host(files) {
  const site = { files, requests: [], delays: {}, downloads: () => site.requests.filter(isModule).length };
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, site.url).pathname.replace(folderURL, "") || "index.html";
    site.requests.push(name);
    await site.delays[extname(name)];
    const headers = { "Content-Type": types[extname(name)] ?? "application/octet-stream", "Cache-Control": "no-store" };
    response
      .writeHead(files.has(name) ? 200 : 404, { ...headers, "Access-Control-Allow-Origin": "*" })
      .end(files.get(name));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  site.url = `http://127.0.0.1:${server.address().port}${folderURL}`;
  site.release = () => release(files);
  site.close = () => server.close().closeAllConnections();
  return site;
}

/** Turns the files into those of another build: its module has one more section, and every hashed name differs. */
function release(files) {
  const hash = (bytes) => createHash("sha256").update(bytes).digest("hex");
  const old = new Map(files);
  const oldModule = [...old].find(([name]) => isModule(name))[1];
  const newModule = Buffer.concat([oldModule, Buffer.from([0, 3, 1, 0x78, 0])]);
  const rehashed = (sum) => (sum === hash(oldModule) ? hash(newModule) : hash(sum));
  const renamed = (text) => text.replace(/-[0-9a-f]{16}\./g, "-next$&").replace(/\b[0-9a-f]{64}\b/g, rehashed);
  files.clear();
  for (const [name, bytes] of old) files.set(renamed(name), isModule(name) ? newModule : renamed(bytes.toString()));
}

export const isModule = (name) => name.endsWith(".wasm");

/** Skips a test that lacks a tool, or in CI fails it. */
export function need(isThere, advice) {
  if (!isThere && process.env.CI === "true") throw new Error(advice);
  if (!isThere) console.log(advice);
  base.skip(!isThere, advice);
}

export const test = base.extend({
  browser: [
    async ({ playwright }, use) => {
      need(chromium.executablePath, "Chromium is missing; get it with: apt-get install chromium, or set CHROMIUM");
      const browser = await playwright.chromium.launch(chromium);
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  built: [
    async ({ browser: _ }, use) => {
      const folder = mkdtempSync(join(tmpdir(), "heddle-site-"));
      execFileSync(heddle, ["site", folder]);
      const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
      rmSync(folder, { recursive: true });
      await use(files);
    },
    { scope: "worker" },
  ],
  site: async ({ built }, use) => {
    const site = await host(new Map(built));
    await use(site);
    site.close();
  },
});

export { expect };
