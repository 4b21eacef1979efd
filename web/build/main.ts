// Builds the static site. The Makefile runs it in web/, with the paths below in the environment.

import { readFile } from "node:fs/promises";
import { build, type Plugin } from "esbuild";
import { readGallery } from "./gallery";
import { Site, sha256 } from "./site";

const { MODULE = "", WASM_EXEC = "", SITE = "" } = process.env;

/** Gives a script that imports a style sheet its bundled text, to adopt in a shadow root. */
const stylesAsText: Plugin = {
  name: "styles as text",
  setup({ onLoad, initialOptions }) {
    if (String(initialOptions.entryPoints).endsWith(".css")) return;
    onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await bundle(path), loader: "text" }));
  },
};

/** Bundles one entry point. Each constant replaces the global of its name. */
async function bundle(entry: string, constants: Record<string, unknown> = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    plugins: [stylesAsText],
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

const LAYOUT_WORKER = site.addHashed("layout.js", await bundle("src/views/layout.ts"));
const linked = {
  "page.js": await bundle("src/page/main.ts", { BUILD, LAYOUT_WORKER, GALLERY: readGallery() }),
  "page.css": await bundle("src/page/page.css"),
  "icon.svg": await readFile("src/page/icon.svg"),
};
let html = await readFile("src/page/index.html", "utf8");
const files = [BUILD.worker, LAYOUT_WORKER];
for (const [name, content] of Object.entries(linked)) {
  const hashedName = site.addHashed(name, content);
  html = html.replace(name, hashedName);
  files.push(hashedName);
}
site.add("index.html", html);
site.add("offline.js", await bundle("src/page/offline.ts", { RELEASE: { name: sha256(html), files } }));

await site.write(SITE);
