// What the browser's tabs know of each other. Every tab that shows a saved workspace shares one lock on it,
// and the one tab that may write to it holds another. A browser frees both when the tab closes or crashes.

export type Release = () => void;

const shown = "heddle:shown:";

/** Resolves to the function that releases the lock, unless the lock is refused or the browser has none. */
function lock(name: string, options: LockOptions): Promise<Release | undefined> {
  const request = new Promise<Release | undefined>((answer, fail) => {
    const hold = (held: Lock | null) => (held ? new Promise<void>((release) => answer(release)) : answer(undefined));
    navigator.locks.request(name, options, hold).catch(fail);
  });
  return request.catch(() => undefined);
}

/** Takes the right to write to a workspace, if no other tab has it. */
export function lockForWriting(id: string): Promise<Release | undefined> {
  return lock(`heddle:${id}`, { ifAvailable: true });
}

/** Tells other tabs that this one shows a workspace. */
export function lockAsShown(id: string): Promise<Release | undefined> {
  return lock(shown + id, { mode: "shared" });
}

/** Returns the ids of the workspaces that some tab shows. */
export async function shownIds(): Promise<Set<string>> {
  const state = await navigator.locks?.query().catch(() => undefined);
  const names = state?.held?.map(({ name = "" }) => name) ?? [];
  return new Set(names.filter((name) => name.startsWith(shown)).map((name) => name.slice(shown.length)));
}
