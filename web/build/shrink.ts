// Takes out of Go's module what only a traceback would print: the names of functions, and
// their files and lines. With the data as one segment, and not the linker's 100,000, that is a
// sixth of the download. The layout is that of `pcHeader` and `_func` in Go's runtime.

/**
 * The releases of Go whose modules have passed the tests in this form. The tables are private to the runtime, and what
 * it reads of them may change without a change of layout. To add a release, list it here and run `make test`.
 */
const testedReleases = ["go1.26"];

const dataSection = 11;
/** Starts the tables of functions. Go changes it whenever it changes their layout. */
const tablesMagic = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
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

class Reader {
  constructor(
    readonly bytes: Buffer,
    public at: number,
  ) {}

  /** Reads a number in LEB128 that is not negative. */
  number(): number {
    const byte = this.bytes.readUInt8(this.at++);
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  take(length: number): Buffer {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}

/** Returns LEB128 that reads the same signed and unsigned. */
const encoded = (n: number): number[] => (n < 64 ? [n] : [(n & 127) | 128, ...encoded(n >> 7)]);

/** Returns a smaller module, or the same one if it comes from a Go that is not known. */
export function shrink(module: Buffer, goVersion: string): Buffer {
  const release = goVersion.replace(/\.\d+$/, "");
  if (!testedReleases.includes(release)) {
    console.warn(`The module is a fifth larger than it could be: build/shrink.ts is not tested with ${goVersion}.`);
    return module;
  }
  const reader = new Reader(module, 8);
  while (module[reader.at] !== dataSection) {
    reader.number();
    reader.take(reader.number());
  }
  const before = module.subarray(0, reader.at++);
  const { start, image } = readSegments(new Reader(reader.take(reader.number()), 0));
  const tables = image.indexOf(tablesMagic);
  if (tables < 0) throw new Error(`the module has no tables of functions as ${release} writes them`);
  forgetSources(image.subarray(tables));
  const [constant, end] = [0x41, 0x0b];
  const segment = [1, 0, constant, ...encoded(start), end, ...encoded(image.length)];
  const opening = Buffer.from([dataSection, ...encoded(segment.length + image.length), ...segment]);
  return Buffer.concat([before, opening, image, module.subarray(reader.at)]);
}

function readSegments(reader: Reader): { start: number; image: Buffer } {
  const segments = Array.from({ length: reader.number() }, () => {
    reader.take(2);
    const address = reader.number();
    reader.take(1);
    return { address, bytes: reader.take(reader.number()) };
  });
  const start = segments[0]?.address ?? 0;
  const image = Buffer.alloc(segments.reduce((end, { address, bytes }) => Math.max(end, address + bytes.length), 0));
  for (const { address, bytes } of segments) bytes.copy(image, address);
  return { start, image: image.subarray(start) };
}

function forgetSources(tables: Buffer): void {
  const word = (at: number) => tables.readUInt32LE(at);
  const [pcValues, functions] = [word(header.pcValues), word(header.functions)];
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

  for (let index = 0; index < word(header.count); index++) {
    const at = functions + word(functions + 8 * index + 4);
    restore(word(at + record.stackSizes));
    const tableCount = word(at + record.tableCount);
    for (let table = 0; table < tableCount; table++) {
      if (unreadTables.includes(table)) tables.writeUInt32LE(0, at + record.tables + 4 * table);
      else restore(word(at + record.tables + 4 * table));
    }
    for (const field of [record.name, record.files, record.lines, record.unit, record.startLine]) {
      tables.writeUInt32LE(0, at + field);
    }
    for (const datum of unreadData.filter((datum) => datum < tables.readUInt8(at + record.dataCount))) {
      tables.writeInt32LE(-1, at + record.tables + 4 * (tableCount + datum));
    }
  }
}
