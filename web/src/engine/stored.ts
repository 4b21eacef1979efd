// Reads the database that wasm/store.go writes. Reading cannot be left to the
// module, since the module is among the things stored.

export type StoreName = "modules" | "workspaces";

/** A browser that never answers must not keep the page from starting. */
const patience = 3000;

/** Returns a store's entries: none if the database is absent, denied or unreadable. */
export function readStore(name: StoreName): Promise<Map<IDBValidKey, unknown>> {
  const timeout = new Promise<never>((_, reject) => setTimeout(reject, patience));
  return Promise.race([readEntries(name), timeout]).catch(() => new Map());
}

async function readEntries(name: StoreName): Promise<Map<IDBValidKey, unknown>> {
  const opening = indexedDB.open("heddle");
  // Creating the database is the writer's job.
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await result(opening);
  try {
    const store = database.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    return new Map(keys.map((key, index) => [key, values[index]]));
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
