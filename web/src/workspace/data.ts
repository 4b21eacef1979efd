// Data files: what a program reads and writes, as opposed to its sources. JSON holds their bytes in base64.

import type { DataFile } from "../engine/api";

/**
 * The extensions of what Heddle compiles, and of C++ and Fortran, for which it has advice.
 * playground/marker has the same list.
 */
const sourceExtension = /\.(c|h|i|ll|bc|litmus|cl|cc|cpp|cxx|hh|hpp|f|f77|f90|f95)$/i;

export const isSourceName = (name: string) => sourceExtension.test(name);

export function toBase64(bytes: Uint8Array): string {
  // A call takes only so many arguments.
  const step = 1 << 14;
  let binary = "";
  for (let at = 0; at < bytes.length; at += step) binary += String.fromCharCode(...bytes.subarray(at, at + step));
  return btoa(binary);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export const isBase64 = (text: string) => text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text);

/** The number of bytes in a file. */
export function sizeOf({ base64 }: DataFile): number {
  const padding = base64.slice(-2).replace(/[^=]/g, "").length;
  return (base64.length / 4) * 3 - padding;
}
