// What the scripts of `make bench` share. Each reads JSON from standard input, and prints JSON.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type Page, chromium as playwright } from "@playwright/test";
import { chromium } from "../tests/chromium";

/** Gives a measurement a new browser, and the address of `heddle serve`. */
export async function measure<Input>(work: (page: Page, site: string, input: Input) => Promise<unknown>) {
  const server = spawn("../bin/heddle", ["serve", "--addr", "127.0.0.1:0"]);
  const browser = await playwright.launch(chromium);
  try {
    const greeting = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);
    const site = /http\S+/.exec(String(greeting))?.[0] ?? "";
    const page = await browser.newPage({ serviceWorkers: "block" });
    console.log(JSON.stringify(await work(page, site, JSON.parse(readFileSync(0, "utf8")))));
  } finally {
    await browser.close();
    server.kill();
  }
}
