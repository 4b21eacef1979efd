// As much of WebAssembly's binary format as it takes to rewrite a module's data and its code.

const preambleLength = 8;
const codeSection = 10;
const dataSection = 11;
const i32Const = 0x41;
const end = 0x0b;

export class Reader {
  constructor(
    readonly bytes: Buffer,
    public at: number,
  ) {}

  byte(): number {
    const byte = this.bytes[this.at];
    if (byte === undefined) throw new Error("the module ends too early");
    this.at++;
    return byte;
  }

  /** Reads a number in LEB128 that is not negative. */
  number(): number {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  take(length: number): Buffer {
    const start = this.at;
    this.at += length;
    return this.bytes.subarray(start, this.at);
  }

  /** Reads a length, and as many bytes. */
  vector(): Buffer {
    const length = this.number();
    return this.take(length);
  }
}

/** Returns LEB128 that reads the same signed and unsigned. */
export const encoded = (n: number): number[] => (n < 64 ? [n] : [(n & 127) | 128, ...encoded(n >> 7)]);

const asVector = (bytes: Buffer) => Buffer.concat([Buffer.from(encoded(bytes.length)), bytes]);

/** Returns a module with other contents in one section. */
function rewriteSection(module: Buffer, id: number, rewrite: (contents: Reader) => Buffer[]): Buffer {
  const reader = new Reader(module, preambleLength);
  // A section is its id, and then a vector.
  while (reader.byte() !== id) reader.vector();
  const before = module.subarray(0, reader.at);
  const contents = rewrite(new Reader(reader.vector(), 0));
  return Buffer.concat([before, asVector(Buffer.concat(contents)), module.subarray(reader.at)]);
}

/** Returns a module in which each function has the body that `rewrite` makes of its own. */
export function rewriteCode(module: Buffer, rewrite: (body: Buffer) => Buffer): Buffer {
  return rewriteSection(module, codeSection, (reader) => {
    const length = reader.number();
    const bodies = Array.from({ length }, () => asVector(rewrite(reader.vector())));
    return [Buffer.from(encoded(length)), ...bodies];
  });
}

/** Returns a module whose data is one segment, after `edit` has changed that in place. */
export function rewriteData(module: Buffer, edit: (image: Buffer) => void): Buffer {
  return rewriteSection(module, dataSection, (reader) => {
    const { start, image } = readSegments(reader);
    edit(image);
    const segmentCount = 1;
    const memoryIndex = 0;
    return [Buffer.from([segmentCount, memoryIndex, i32Const, ...encoded(start), end]), asVector(image)];
  });
}

/** Returns the memory that the segments describe, from the address of the first. Go writes them in order. */
function readSegments(reader: Reader): { start: number; image: Buffer } {
  const length = reader.number();
  const segments = Array.from({ length }, () => {
    reader.take(2); // The memory's index, and `i32.const`.
    const address = reader.number();
    reader.take(1); // `end`.
    return { address, bytes: reader.vector() };
  });
  const start = segments[0]?.address ?? 0;
  const size = segments.reduce((size, { address, bytes }) => Math.max(size, address + bytes.length), 0);
  const memory = Buffer.alloc(size);
  for (const { address, bytes } of segments) bytes.copy(memory, address);
  return { start, image: memory.subarray(start) };
}
