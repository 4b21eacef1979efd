// Gets the module running: from IndexedDB if it is there and whole, else from the network.

import { download } from "./download";
import { Guest } from "./guest";
import { keepModule, readModule } from "./kept";
import type { ModuleFile } from "./messages";

/** How long to wait for a download in another tab or frame, which may have stalled. In milliseconds. */
const patience = 30_000;

export async function loadGuest(file: ModuleFile, onProgress: (fraction: number) => void): Promise<Guest> {
  const kept = await startKept(file);
  if (kept) return kept;

  // Tabs and frames that start together take turns, so that the first downloads the module for all.
  const endTurn = await takeTurn(`heddle ${file.hash}`);
  let storing: Promise<void> = Promise.resolve();
  try {
    const keptMeanwhile = await startKept(file);
    if (keptMeanwhile) return keptMeanwhile;
    const bytes = await download(file, onProgress);
    const guest = await Guest.start(bytes);
    storing = keepModule(guest, file, bytes);
    return guest;
  } finally {
    void storing.finally(endTurn);
  }
}

async function startKept(file: ModuleFile): Promise<Guest | undefined> {
  const bytes = await readModule(file.hash);
  if (!bytes) return undefined;
  const guest = await Guest.start(bytes);
  void keepModule(guest, file);
  return guest;
}

/** Waits for a lock of the origin, and returns what releases it. Where none is to be had, it goes on without. */
function takeTurn(name: string): Promise<() => void> {
  const granted = new Promise<() => void>((resolve, reject) => {
    const hold = () => new Promise<void>((release) => resolve(release));
    navigator.locks.request(name, { signal: AbortSignal.timeout(patience) }, hold).catch(reject);
  });
  return granted.catch(() => () => {});
}
