// Builds the static site. The Makefile runs it in web/, with the paths below in the environment.

import { readFile } from "node:fs/promises";
import { build } from "esbuild";
import { Site, sha256 } from "./site";

const { MODULE = "", WASM_EXEC = "", SITE = "" } = process.env;

/** Bundles one entry point. Each constant replaces the global of its name. */
async function bundle(entry: string, constants: Record<string, unknown> = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    alias: { wasm_exec: WASM_EXEC },
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
  });
  return outputFiles.map((file) => file.text).join("");
}

const site = new Site();
const wasm = await readFile(MODULE);
const BUILD = {
  module: { url: site.addHashed("heddle.wasm", wasm), hash: sha256(wasm), size: wasm.length },
  worker: site.addHashed("worker.js", await bundle("src/engine/worker.ts")),
};
const EXAMPLE = await readFile("../playground/examples/hello.ll", "utf8");
const script = site.addHashed("page.js", await bundle("src/page/main.ts", { BUILD, EXAMPLE }));
const style = site.addHashed("page.css", await bundle("src/page/page.css"));
const html = await readFile("src/page/index.html", "utf8");
site.add("index.html", html.replace("page.js", script).replace("page.css", style));
await site.write(SITE);
