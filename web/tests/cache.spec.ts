// The module is kept in IndexedDB under its hash.

import { createHash } from "node:crypto";
import { button, region } from "./page";
import { expect, isModule, test } from "./site";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const moduleOf = (site) => [...site.files].find(([name]) => isModule(name));

async function visit(page, site) {
  await page.goto(site.url);
  await button(page, "Run").click();
  await expect(region(page, "Output")).toContainText("should be 5050");
}

/** Returns each stored module's key and the hash of its bytes, after flipping a bit in them if asked. */
function storedModules(page, damage = false) {
  return page.evaluate(async (damage) => {
    if ((await indexedDB.databases()).length === 0) return [];
    const result = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const database = await result(indexedDB.open("heddle"));
    const store = database.transaction("modules", "readwrite").objectStore("modules");
    const [[key, ...others], [bytes]] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    if (!key) return [];
    if (damage) {
      bytes[bytes.length - 5000] ^= 1;
      await result(store.put(bytes, key));
    }
    return [key, new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex(), ...others];
  }, damage);
}

async function expectStored(page, site) {
  const hash = sha256(moduleOf(site)[1]);
  await expect.poll(() => storedModules(page)).toEqual([hash, hash]);
}

test("a second visit fetches no module", async ({ page, site }) => {
  await visit(page, site);
  await expectStored(page, site);
  await visit(page, site);
  expect(site.downloads()).toBe(1);
});

test("a damaged entry is fetched again and mended", async ({ page, site }) => {
  await visit(page, site);
  await expectStored(page, site);
  await storedModules(page, true);
  await visit(page, site);
  expect(site.downloads()).toBe(2);
  await expectStored(page, site);
});

test("a new build replaces the old entry", async ({ page, site }) => {
  await visit(page, site);
  await expectStored(page, site);
  site.release();
  await visit(page, site);
  expect(site.downloads()).toBe(2);
  await expectStored(page, site);
});

const refusals = {
  denied: 'Object.defineProperty(self, "indexedDB", { get() { throw new DOMException("no", "SecurityError"); } });',
  "denied at opening": 'IDBFactory.prototype.open = () => { throw new DOMException("no", "SecurityError"); };',
};
for (const [refusal, script] of Object.entries(refusals)) {
  test(`the page works with storage ${refusal}`, async ({ page, site }) => {
    const worker = [...site.files.keys()].find((name) => name.startsWith("worker"));
    site.files.set(worker, script + site.files.get(worker));
    await page.addInitScript(script);
    await visit(page, site);
    await visit(page, site);
    expect(site.downloads()).toBe(2);
  });
}

test("the page works with storage full", async ({ page, site, context }) => {
  const devtools = await context.newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 100_000 });
  await visit(page, site);
  await expect.poll(() => page.evaluate(async () => (await indexedDB.databases()).length)).toBe(1);
  await visit(page, site);
  expect(site.downloads()).toBe(2);
});
