// localStorage and sessionStorage, for a page that must also work where they are denied or full.

type Span = "local" | "session";

const prefix = "heddle:";

function withStorage<T>(span: Span, use: (storage: Storage) => T): T | undefined {
  try {
    return use(window[`${span}Storage`]);
  } catch {
    return undefined;
  }
}

export function recall(span: Span, key: string): string | undefined {
  return withStorage(span, (storage) => storage.getItem(prefix + key)) ?? undefined;
}

/** Returns the lasting entries whose keys start so, by the rest of their keys. */
export function recallAll(start: string): [string, string][] {
  const entries = withStorage("local", (storage) => Object.entries<string>(storage)) ?? [];
  const full = prefix + start;
  return entries.filter(([key]) => key.startsWith(full)).map(([key, value]) => [key.slice(full.length), value]);
}

/** Sets an entry, or removes it for null. If the new value does not fit, the old one is gone too. */
export function remember(span: Span, key: string, value: string | null): void {
  withStorage(span, (storage) => {
    storage.removeItem(prefix + key);
    if (value !== null) storage.setItem(prefix + key, value);
  });
}
