// localStorage, for a page that must also work where it is denied or full.

const prefix = "heddle:";

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function recall(key: string): string | undefined {
  return withStorage((storage) => storage.getItem(prefix + key)) ?? undefined;
}

/** Returns the entries whose keys start so, by the rest of their keys. */
export function recallAll(start: string): [string, string][] {
  const entries = withStorage((storage) => Object.entries<string>(storage)) ?? [];
  const full = prefix + start;
  return entries.filter(([key]) => key.startsWith(full)).map(([key, value]) => [key.slice(full.length), value]);
}

/** Sets an entry, or removes it for null, and says whether it could. If a value does not fit, the old one goes too. */
export function remember(key: string, value: string | null): boolean {
  const done = withStorage((storage) => {
    storage.removeItem(prefix + key);
    if (value !== null) storage.setItem(prefix + key, value);
    return true;
  });
  return done ?? false;
}
