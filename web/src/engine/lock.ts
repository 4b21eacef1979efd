// Locks that all tabs and workers of an origin share. A browser frees them when their holder closes or crashes.

export type Release = () => void;

/** Resolves to the function that releases the lock, unless the lock is refused or the browser has none. */
export function takeLock(name: string, options: LockOptions): Promise<Release | undefined> {
  const request = new Promise<Release | undefined>((answer, fail) => {
    // A lock is held until the promise that this returns is settled.
    const hold = (held: Lock | null) => (held ? new Promise<void>((release) => answer(release)) : answer(undefined));
    navigator.locks.request(name, options, hold).catch(fail);
  });
  return request.catch(() => undefined);
}
