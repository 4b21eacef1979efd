// Times requests in Chromium, for `make bench`. Standard input has an array of
// requests, and standard output gets the milliseconds and the response of each.

import { readFileSync } from "node:fs";
import { chromium as playwright } from "@playwright/test";
import { buildSync } from "esbuild";
import type { Guest } from "../src/engine/guest";
import { chromium } from "../tests/chromium";

declare const engine: { Guest: typeof Guest };

const [modulePath = "", wasmExec = ""] = process.argv.slice(2);
const requests: unknown[] = JSON.parse(readFileSync(0, "utf8"));
const { outputFiles } = buildSync({
  entryPoints: ["src/engine/guest.ts"],
  alias: { wasm_exec: wasmExec },
  globalName: "engine",
  bundle: true,
  write: false,
});

const browser = await playwright.launch(chromium);
const page = await browser.newPage();
await page.addScriptTag({ content: outputFiles.map((file) => file.text).join("") });
const timings = await page.evaluate(
  async ({ module, requests }) => {
    const guest = await engine.Guest.start(Uint8Array.from(atob(module), (byte) => byte.charCodeAt(0)));
    return requests.map((request) => {
      const began = performance.now();
      const job = guest.startJob(JSON.stringify(request));
      while (!guest.step(job, 1_000_000));
      const response: unknown = JSON.parse(guest.finish(job));
      return { milliseconds: performance.now() - began, response };
    });
  },
  { module: readFileSync(modulePath, "base64"), requests },
);
await browser.close();
console.log(JSON.stringify(timings));
