// The module is kept in IndexedDB under its hash.

import { gzipSync } from "node:zlib";
import { button, region } from "./page";
import { anotherBuild, expect, moduleName, sha256, slow, test } from "./site";

const hashOf = (files) => sha256(files.get(moduleName(files)));

async function visit(page, site, folder = "") {
  await page.goto(site.url + folder);
  await button(page, "Run").click();
  await expect(region(page, "Output")).toContainText("should be 5050");
}

/** Returns the hash of each stored module by its key, after flipping a bit in each if asked. */
function storedModules(page, damage = false) {
  return page.evaluate(async (damage) => {
    if ((await indexedDB.databases()).length === 0) return {};
    const result = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const database = await result(indexedDB.open("heddle"));
    const store = () => database.transaction("modules", "readwrite").objectStore("modules");
    const hashes = {};
    for (const key of await result(store().getAllKeys())) {
      const bytes = await result(store().get(key));
      if (!(bytes instanceof Uint8Array)) continue;
      if (damage) {
        bytes[bytes.length - 5000] ^= 1;
        await result(store().put(bytes, key));
      }
      hashes[key] = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex();
    }
    return hashes;
  }, damage);
}

/** Waits until the modules of just some builds are stored, whole. */
async function expectStored(page, ...builds) {
  const hashes = builds.map(({ files }) => hashOf(files));
  await expect.poll(() => storedModules(page)).toEqual(Object.fromEntries(hashes.map((hash) => [hash, hash])));
}

/** Puts a build in a folder of the site. */
function publish(site, folder, files) {
  for (const [name, bytes] of [...files]) site.files.set(folder + name, bytes);
  return { folder, files };
}

test("a second visit fetches no module", async ({ page, site }) => {
  await visit(page, site);
  await expectStored(page, site);
  await visit(page, site);
  expect(site.downloads()).toBe(1);
});

test("a damaged entry is fetched again and mended", slow, async ({ page, site }) => {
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

test("two builds on one origin keep a module each", slow, async ({ page, site, built }) => {
  const builds = [publish(site, "v1/", new Map(built)), publish(site, "v2/", anotherBuild(site.files))];
  await visit(page, site, "v1/");
  await expectStored(page, builds[0]);
  await visit(page, site, "v2/");
  await expectStored(page, ...builds);
  for (const { folder } of builds) await visit(page, site, folder);
  expect(site.downloads()).toBe(2);
});

test("folders with one build share its module, which stays while one of them uses it", slow, async ({ page, site }) => {
  const first = new Map(site.files);
  await visit(page, site);
  await expectStored(page, site);
  const copy = publish(site, "de/", first);
  await visit(page, site, "de/");
  expect(site.downloads()).toBe(1);

  const next = publish(site, "", anotherBuild(first));
  await visit(page, site);
  await expectStored(page, copy, next);
});

test("of five builds, the one used longest ago gives way", slow, async ({ page, site, built }) => {
  test.slow();
  const builds = [publish(site, "v0/", new Map(built))];
  for (const n of [1, 2, 3, 4]) builds.push(publish(site, `v${n}/`, anotherBuild(builds[n - 1].files)));
  for (const n of [0, 1, 2, 3]) {
    await visit(page, site, `v${n}/`);
    await expectStored(page, ...builds.slice(0, n + 1));
  }
  await visit(page, site, "v0/");
  await visit(page, site, "v4/");
  await expectStored(page, ...builds.toSpliced(1, 1));
});

test("tabs that open together fetch the module once", slow, async ({ page, context, site }) => {
  const other = await context.newPage();
  await Promise.all([visit(page, site), visit(other, site)]);
  expect(site.downloads()).toBe(1);
});

const refusals = {
  denied: 'Object.defineProperty(self, "indexedDB", { get() { throw new DOMException("no", "SecurityError"); } });',
  "denied at opening": 'IDBFactory.prototype.open = () => { throw new DOMException("no", "SecurityError"); };',
};
for (const [refusal, script] of Object.entries(refusals)) {
  test(`the page works with storage ${refusal}`, slow, async ({ page, site }) => {
    const worker = [...site.files.keys()].find((name) => /^worker.*\.js$/.test(name));
    site.files.set(worker, script + site.files.get(worker));
    site.files.set(`${worker}.gz`, gzipSync(site.files.get(worker)));
    await page.addInitScript(script);
    await visit(page, site);
    await visit(page, site);
    expect(site.downloads()).toBe(2);
  });
}

test("the page works with storage full", slow, async ({ page, site, context }) => {
  const devtools = await context.newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 100_000 });
  await visit(page, site);
  await expect.poll(() => page.evaluate(async () => (await indexedDB.databases()).length)).toBe(1);
  await visit(page, site);
  expect(site.downloads()).toBe(2);
});
