// The service worker, which lets the page open without a network. It keeps everything but the
// module, which is in IndexedDB. Each release has a cache of its own, and deletes the others.

import { comesInBrotli, fetchFile, fetchPacked } from "../engine/packed";

/** The page's files and a name for this set of them, filled in by the build. */
declare const RELEASE: { name: string; files: string[] };

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void>; matchAll(): Promise<{ postMessage(files: string[]): void }[]> };
};

const home = new URL(".", location.href).href;
/** Several playgrounds may share an origin, and so its caches. */
const cachePrefix = `heddle ${home} `;
const cacheName = cachePrefix + RELEASE.name;
const page = `${home}index.html`;
const files = RELEASE.files.map((name) => home + name);

const types: Record<string, string> = { js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await Promise.all(files.map(async (url) => cache.put(url, await fetchCheaply(url))));
  // Many hosts redirect index.html to its folder. A browser refuses to navigate to a response that remembers a
  // redirect, so a copy is kept.
  const response = await fetchFile(page, { cache: "no-cache" });
  await cache.put(page, new Response(response.body, { headers: response.headers }));
  await worker.skipWaiting();
}

/** The page has just fetched most of these files, but the HTTP cache need not have kept them. */
async function fetchCheaply(url: string): Promise<Response> {
  if (await comesInBrotli(url)) return fetchFile(url, { cache: "force-cache" });
  const extension = url.slice(url.lastIndexOf(".") + 1);
  return new Response(await fetchPacked(url), { headers: { "Content-Type": types[extension] ?? "" } });
}

async function activate(): Promise<void> {
  const names = await caches.keys();
  const older = names.filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
  // A tab of an older release has just lost its files, and can tell from these.
  const tabs = await worker.clients.matchAll();
  for (const tab of tabs) tab.postMessage(files);
}

const cached = (url: string) => caches.match(url, { cacheName, ignoreVary: true });

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const url = request.url.replace(/[?#].*/, "");
  if (url === home || url === page) {
    // The network comes first, so that a new release shows at once.
    event.respondWith(fetch(request).catch(async () => (await cached(page)) ?? Response.error()));
  } else if (files.includes(url)) {
    event.respondWith(cached(url).then((response) => response ?? fetch(request)));
  }
});
