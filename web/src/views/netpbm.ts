// Reads the images that courses write: PBM, PGM and PPM, in ASCII (P1 to P3) and in binary (P4 to P6).

export interface Picture {
  width: number;
  height: number;
  /** Red, green, blue and alpha. What a file that ends early lacks is transparent. */
  pixels: Uint8ClampedArray<ArrayBuffer>;
  isWhole: boolean;
}

/** A header costs a program nothing, so it is not trusted with the page's memory. */
export const mostPixels = 1 << 25;

const hash = 0x23;
const newline = 0x0a;
const carriageReturn = 0x0d;
const space = 0x20;
const zero = 0x30;

class Reader {
  /** The first two bytes are the magic number. */
  private at = 2;

  constructor(private readonly bytes: Uint8Array) {}

  byte(): number | undefined {
    return this.bytes[this.at++];
  }

  /** Reads a decimal number after any spaces and comments. Returns undefined if there is none. */
  number(mostDigits = 9): number | undefined {
    this.skipBlanks();
    let value: number | undefined;
    for (let count = 0; count < mostDigits; count++) {
      const digit = (this.bytes[this.at] ?? 0) - zero;
      if (digit < 0 || digit > 9) break;
      value = 10 * (value ?? 0) + digit;
      this.at++;
    }
    return value;
  }

  private skipBlanks(): void {
    let isInComment = false;
    for (; this.at < this.bytes.length; this.at++) {
      const byte = this.bytes[this.at] as number;
      if (byte === hash) isInComment = true;
      else if (byte === newline || byte === carriageReturn) isInComment = false;
      else if (byte > space && !isInComment) return;
    }
  }
}

/** Returns undefined for what is not such an image. It throws a message for one that cannot be drawn. */
export function readNetpbm(bytes: Uint8Array): Picture | undefined {
  const magic = String.fromCharCode(...bytes.subarray(0, 3));
  const format = Number(/^P([1-6])[\s#]/.exec(magic)?.[1]);
  if (!format) return undefined;
  const reader = new Reader(bytes);
  const isBitmap = format % 3 === 1;
  const width = reader.number();
  const height = reader.number();
  const brightest = isBitmap ? 1 : reader.number();
  if (!width || !height || !brightest || brightest > 0xffff) throw new Error("its header is not valid");
  if (width * height > mostPixels) throw new Error("it is too large");

  const next = samplesOf(reader, format, width, brightest);
  const level = (sample: number) => (255 * (isBitmap ? 1 - sample : sample)) / brightest;
  const isColour = format % 3 === 0;
  const pixels = new Uint8ClampedArray(4 * width * height);
  for (let at = 0; at < pixels.length; at += 4) {
    const red = next();
    const green = isColour ? next() : red;
    const blue = isColour ? next() : red;
    if (red === undefined || green === undefined || blue === undefined) {
      return { width, height, pixels, isWhole: false };
    }
    pixels[at] = level(red);
    pixels[at + 1] = level(green);
    pixels[at + 2] = level(blue);
    pixels[at + 3] = 255;
  }
  return { width, height, pixels, isWhole: true };
}

/** Returns the function that reads each sample after the header, or undefined at the end. */
function samplesOf(reader: Reader, format: number, width: number, brightest: number): () => number | undefined {
  if (format === 1) return () => reader.number(1);
  if (format <= 3) return () => reader.number();
  // One space ends the header of a binary file.
  reader.byte();
  if (format === 4) return bitsOf(reader, width);
  if (brightest < 256) return () => reader.byte();
  return () => {
    const high = reader.byte() ?? 0;
    const low = reader.byte();
    return low === undefined ? undefined : 256 * high + low;
  };
}

/** Each row starts a new byte, whose highest bit comes first. */
function bitsOf(reader: Reader, width: number): () => number | undefined {
  let count = 0;
  let byte: number | undefined;
  return () => {
    const bit = (count % width) % 8;
    count++;
    if (bit === 0) byte = reader.byte();
    return byte === undefined ? undefined : (byte >> (7 - bit)) & 1;
  };
}
