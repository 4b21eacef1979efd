// Reads the examples, for the page to carry.

import { readFileSync } from "node:fs";

const folder = "../playground/examples/";

interface Group {
  title: string;
  examples: { files: string[]; expect: unknown }[];
}

/** Returns gallery.json with each file's text beside its name, and without what only the tests need. */
export function readGallery(): unknown {
  const read = (name: string) => readFileSync(folder + name, "utf8");
  const groups: Group[] = JSON.parse(read("gallery.json"));
  return groups.map(({ title, examples }) => ({
    title,
    examples: examples.map(({ files, expect: _, ...rest }) => ({
      ...rest,
      files: files.map((name) => ({ name, text: read(name) })),
    })),
  }));
}
