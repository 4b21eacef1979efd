// Reads the database that wasm/store.go writes. Reading cannot be left to the
// module, since the module is among the things stored.

export type StoreName = "modules" | "workspaces";

/** A browser that never opens the database must not keep the page from starting. In milliseconds. */
const patience = 3000;

/** Returns a store's entries: none if the database is absent, denied or unreadable. So do the others below. */
export function readStore(name: StoreName): Promise<Map<IDBValidKey, unknown>> {
  const reading = read(name, async (store) => {
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    return new Map(keys.map((key, index) => [key, values[index]]));
  });
  return reading.catch(() => new Map());
}

export function readKeys(name: StoreName): Promise<IDBValidKey[]> {
  return read(name, (store) => result(store.getAllKeys())).catch(() => []);
}

export function readEntry(name: StoreName, key: string): Promise<unknown> {
  return read(name, (store) => result(store.get(key))).catch(() => undefined);
}

async function read<T>(name: StoreName, query: (store: IDBObjectStore) => Promise<T>): Promise<T> {
  const opening = indexedDB.open("heddle");
  // Creating the database is the writer's job.
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const timeout = new Promise<never>((_, reject) => setTimeout(reject, patience));
  const database = await Promise.race([result(opening), timeout]);
  try {
    return await query(database.transaction(name).objectStore(name));
  } finally {
    database.close();
  }
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
