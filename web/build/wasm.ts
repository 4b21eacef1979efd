// As much of WebAssembly's binary format as it takes to rewrite a module's data.

const preambleLength = 8;
const dataSection = 11;
const i32Const = 0x41;
const end = 0x0b;

export class Reader {
  constructor(
    readonly bytes: Buffer,
    public at: number,
  ) {}

  /** Reads a number in LEB128 that is not negative. */
  number(): number {
    const byte = this.take(1).readUInt8();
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
const encoded = (n: number): number[] => (n < 64 ? [n] : [(n & 127) | 128, ...encoded(n >> 7)]);

/** Returns a module whose data is one segment, after `edit` has changed that in place. */
export function rewriteData(module: Buffer, edit: (image: Buffer) => void): Buffer {
  const reader = new Reader(module, preambleLength);
  // A section is its id, and then a vector.
  while (module[reader.at] !== dataSection) {
    reader.number();
    reader.vector();
  }
  const before = module.subarray(0, reader.at);
  reader.number();
  const { start, image } = readSegments(reader.vector());
  const after = module.subarray(reader.at);

  edit(image);

  const segmentCount = 1;
  const memoryIndex = 0;
  const heading = [segmentCount, memoryIndex, i32Const, ...encoded(start), end, ...encoded(image.length)];
  const opening = Buffer.from([dataSection, ...encoded(heading.length + image.length), ...heading]);
  return Buffer.concat([before, opening, image, after]);
}

/** Returns the memory that the segments describe, from the address of the first. Go writes them in order. */
function readSegments(section: Buffer): { start: number; image: Buffer } {
  const reader = new Reader(section, 0);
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
