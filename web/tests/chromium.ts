// How to launch the system's Chromium. A path is undefined if there is none.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function find(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
}

const browsers = ["chromium", "chromium-browser", "google-chrome"];

/** The browser as its users have it. */
export const chromium = {
  executablePath: find(...browsers),
  args: ["--disable-gpu", "--disable-quic"],
};

/**
 * The same at half the cost of a short test. The headless shell draws no window around each page, and
 * V8 does not optimise a module that will be gone in a second.
 */
export const lightChromium = {
  executablePath: find("chromium-headless-shell", ...browsers),
  args: [...chromium.args, "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"],
};
