// The folder of the built site: files go in, get compressed copies, and displace those of older builds.

import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { join, parse } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";

type Content = Uint8Array | string;

const brotliQuality = Number(process.env.BROTLI);

const compressors: Record<string, (content: Content) => Promise<Uint8Array>> = {
  ".br": (content) =>
    promisify(brotliCompress)(content, {
      params: {
        [constants.BROTLI_PARAM_QUALITY]: brotliQuality,
        [constants.BROTLI_PARAM_LGWIN]: 24,
        // WebAssembly repeats itself at short distances, which these codes make cheaper.
        [constants.BROTLI_PARAM_NPOSTFIX]: 0,
        [constants.BROTLI_PARAM_NDIRECT]: 15,
      },
    }),
  ".gz": (content) => promisify(gzip)(content, { level: 9 }),
};

export function sha256(content: Content): string {
  return createHash("sha256").update(content).digest("hex");
}

export class Site {
  private readonly files = new Map<string, Content>();
  private readonly hashed = new Set<string>();

  /** Adds a file whose name is the same in every build. */
  add(name: string, content: Content): void {
    this.files.set(name, content);
  }

  /** Adds a file that may be cached for ever, and returns its name, which holds its hash. */
  addHashed(plainName: string, content: Content): string {
    const { name, ext } = parse(plainName);
    const hashedName = `${name}-${sha256(content).slice(0, 16)}${ext}`;
    this.add(hashedName, content);
    this.hashed.add(hashedName);
    return hashedName;
  }

  /** Adds a page and the files that it names, and returns their final forms. */
  addPage(name: string, template: string, linked: Record<string, Content>): { html: string; files: string[] } {
    const page = { html: template, files: [] as string[] };
    for (const [plainName, content] of Object.entries(linked)) {
      const hashedName = this.addHashed(plainName, content);
      page.html = page.html.replace(plainName, hashedName);
      page.files.push(hashedName);
    }
    this.add(name, page.html);
    return page;
  }

  /** Makes a folder hold these files and no others. */
  async write(folder: string): Promise<void> {
    for (const name of await readdir(folder)) {
      // A file with its hash in its name is as this build would write it, and need not be compressed again.
      const isCurrent = this.hashed.has(name.replace(/\.(br|gz)$/, ""));
      if (!isCurrent && name !== ".keep") await rm(join(folder, name));
    }
    await Promise.all(Array.from(this.files, ([name, content]) => writeCompressed(join(folder, name), content)));
  }
}

/** Writes the plain file last, so that one which exists is known to have its copies. */
async function writeCompressed(path: string, content: Content): Promise<void> {
  if (existsSync(path) && !wasHurried(path)) return;
  await Promise.all(
    Object.entries(compressors).map(async ([suffix, compress]) => writeFile(path + suffix, await compress(content))),
  );
  await writeFile(path, content);
}

/** Says whether an earlier build left a copy in a poor brotli, which loses to gzip, where this one wants the best. */
function wasHurried(path: string): boolean {
  return brotliQuality === constants.BROTLI_MAX_QUALITY && statSync(`${path}.br`).size > statSync(`${path}.gz`).size;
}
