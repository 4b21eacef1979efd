// Gets the module running: from IndexedDB if it is there and whole, else from the network.

import { Guest } from "./guest";
import type { ModuleFile } from "./messages";
import { readStore } from "./stored";

type Bytes = Uint8Array<ArrayBuffer>;

export async function loadGuest(file: ModuleFile, onProgress: (fraction: number) => void): Promise<Guest> {
  const cached = await readCached(file.hash).catch(() => undefined);
  const bytes = cached ?? (await download(file, onProgress));
  const guest = await Guest.start(bytes);
  // If storage is denied or full, the next visit downloads the module again.
  if (!cached) void guest.store("keepModule", file.hash, bytes);
  return guest;
}

async function readCached(hash: string): Promise<Bytes | undefined> {
  const bytes = (await readStore("modules")).get(hash) as Bytes;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === hash ? bytes : undefined;
}

async function download(file: ModuleFile, onProgress: (fraction: number) => void): Promise<Bytes> {
  const response = await fetch(file.url);
  if (!response.ok) throw new Error(`${file.url} answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream<Bytes, Bytes>({
    transform(chunk, next) {
      received += chunk.length;
      onProgress(received / file.size);
      next.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
}
