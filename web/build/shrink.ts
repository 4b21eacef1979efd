// Takes out of Go's module what only a traceback would print: the names of functions, and
// their files and lines. With the data as one segment, and not the linker's 100,000, that is a
// sixth of the download. The layout is that of `pcHeader` and `_func` in Go's runtime.
// The code is rewritten too, by jumps.ts.

import { straightenJumps } from "./jumps";
import { Reader, rewriteCode, rewriteData } from "./wasm";

/**
 * The releases of Go whose modules have passed the tests in this form. The tables are private to the runtime, and what
 * it reads of them may change without a change of layout. So may the places where it resumes a function. To add a
 * release, list it here and run `make test`.
 */
const testedReleases = ["go1.26"];

/** Starts the tables of functions. Go changes it whenever it changes their layout. */
const tablesMagic = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
/** The offsets of the fields of `pcHeader`, and below of those of `_func`. */
const header = { count: 8, names: 32, pcValues: 56, functions: 64 };
const record = {
  name: 4,
  stackSizes: 16,
  files: 20,
  lines: 24,
  tableCount: 28,
  unit: 32,
  startLine: 36,
  dataCount: 43,
  tables: 44,
};
/** A function's tables of where a signal must not interrupt it (WebAssembly has none), and of its inlined calls. */
const unreadTables = [0, 2];
/** The data, which follow its tables, from which a traceback prints those calls and its arguments. */
const unreadData = [3, 5];

/** Returns a smaller and quicker module, or the same one if it comes from a Go that is not known. */
export function shrink(module: Buffer, goVersion: string): Buffer {
  const release = goVersion.replace(/\.\d+$/, "");
  if (!testedReleases.includes(release)) {
    console.warn(`The module is larger and slower than it could be: build/shrink.ts is not tested with ${goVersion}.`);
    return module;
  }
  return rewriteData(rewriteCode(module, straightenJumps), (image) => {
    const tables = image.indexOf(tablesMagic);
    if (tables < 0) throw new Error(`the module has no tables of functions as ${release} writes them`);
    forgetSources(image.subarray(tables));
  });
}

/** Clears the names and all tables of values by address, puts back those that are read, and unlinks the rest. */
function forgetSources(tables: Buffer): void {
  const word = (at: number) => tables.readUInt32LE(at);
  const pcValues = word(header.pcValues);
  const functions = word(header.functions);
  const original = Buffer.from(tables.subarray(pcValues, functions));
  tables.fill(0, word(header.names), functions);

  // The collector and `recover` need the other tables. Each is pairs of numbers, up to a zero after the first pair.
  function restore(offset: number): void {
    if (offset === 0) return;
    const reader = new Reader(original, offset);
    while (reader.at === offset || original[reader.at] !== 0) {
      reader.number();
      reader.number();
    }
    original.copy(tables, pcValues + offset, offset, reader.at);
  }

  function forgetFunction(at: number): void {
    restore(word(at + record.stackSizes));
    for (const field of [record.name, record.files, record.lines, record.unit, record.startLine]) {
      tables.writeUInt32LE(0, at + field);
    }
    // The record ends in a word for each table, which is 0 for none, and then one for each datum, -1 for none.
    const slot = (index: number) => at + record.tables + 4 * index;
    const tableCount = word(at + record.tableCount);
    const dataCount = tables.readUInt8(at + record.dataCount);
    for (let table = 0; table < tableCount; table++) {
      if (unreadTables.includes(table)) tables.writeUInt32LE(0, slot(table));
      else restore(word(slot(table)));
    }
    for (const datum of unreadData) {
      if (datum < dataCount) tables.writeInt32LE(-1, slot(tableCount + datum));
    }
  }

  // The index has two words for each function: its address, and the offset of its record.
  for (let index = 0; index < word(header.count); index++) {
    forgetFunction(functions + word(functions + 8 * index + 4));
  }
}
