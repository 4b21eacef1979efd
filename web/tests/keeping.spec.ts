// Links and saved work: nothing is lost, and what a release stored opens in every later one.

import { inflateSync } from "node:zlib";
import { built, button, expect, packed, perform, read, region, sourceLine, status, tabs, test, type } from "./page";

const program = (n) => `define i32 @main() {\n  ret i32 ${n}\n}\n`;
const shows = (page, n) => expect(sourceLine(page, "ret i32")).toHaveText(`  ret i32 ${n}`);

/** Does something with the store of workspaces, once the page has made it. */
const inStore = (page, method, ...args) =>
  page.evaluate(
    async ([method, args]) => {
      const result = (request) =>
        new Promise((done) => request.addEventListener("success", () => done(request.result)));
      while ((await indexedDB.databases()).length === 0) await new Promise((again) => setTimeout(again, 50));
      const database = await result(indexedDB.open("heddle"));
      return result(
        database
          .transaction("workspaces", "readwrite")
          .objectStore("workspaces")
          [method](...args),
      );
    },
    [method, args],
  );

/** Waits until IndexedDB holds just the programs with some numbers. */
async function expectStored(page, ...numbers) {
  const texts = async () => (await inStore(page, "getAll")).map((record) => JSON.parse(record).workspace.files[0].text);
  await expect.poll(async () => (await texts()).sort()).toEqual(numbers.map(program));
}

async function sharedLink(page) {
  await button(page, "Share").click();
  const address = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return address;
}

const unpacked = (address) => JSON.parse(inflateSync(Buffer.from(address.split("#w1=")[1], "base64url")).toString());

const record = read("web/tests/fixtures/saved-1.json");

/** Sees that the page holds all of the workspace in the fixtures. */
async function expectFixture(page) {
  await expect(tabs(page, "Files")).toHaveText(["main.ll", "größe.ll"]);
  await expect(tabs(page, "Stages")).toHaveText(["parsed", "linked", "mem2reg", "function-attrs"]);
  await perform(page, "Run");
  await expect(status(page)).toContainText("Exited with 3");
  expect(unpacked(await sharedLink(page))).toMatchObject(JSON.parse(record).workspace);
}

test("a link of format 1 opens whole, starts no run and sends nothing", async ({ page, site }) => {
  await page.goto(site.url + read("web/tests/fixtures/link-1.txt").trim());
  await built(page);
  await expect(status(page)).toHaveText("Not run yet");
  await expectFixture(page);
  expect(site.requests.filter((name) => !site.files.has(name))).toEqual([]);
});

test("saved work of format 1 opens whole, beside a record that cannot be read", async ({ page, site, open }) => {
  await open("fork");
  await inStore(page, "put", record, "1");
  await inStore(page, "put", "{", "2");
  await page.goto(site.url);
  await expectFixture(page);
});

test("a shared link opens in another browser", async ({ page, browser, open }) => {
  await open("fork");
  await type(page, program(5));
  await page.getByLabel("Seed").fill("12");
  const other = await browser.newPage();
  await other.goto(await sharedLink(page));
  await shows(other, 5);
  await expect(other.getByLabel("Seed")).toHaveValue("12");
  await other.close();
});

test("work survives a reload and opening someone's link", async ({ page, open }) => {
  await open("fork");
  await type(page, program(1));
  await expect(page).not.toHaveURL(/#/);
  await page.reload();
  await shows(page, 1);
  await expectStored(page, 1);

  await open({ "theirs.ll": program(2) });
  await type(page, program(3));
  await expectStored(page, 1, 3);
  await button(page, "Saved").click();
  await button(page, "Delete fork.ll").click();
  await expectStored(page, 3);
  await button(page, "Undo").click();
  await expectStored(page, 1, 3);
  await page.getByRole("button", { name: /^fork.ll/ }).click();
  await shows(page, 1);
});

test("work survives a crashed worker", async ({ page, open }) => {
  await open("fork");
  await page.workers()[0].evaluate(() => {
    TextDecoder.prototype.decode = () => {
      throw new RangeError("Maximum call stack size exceeded");
    };
  });
  await type(page, program(4));
  await expectStored(page, 4);
  await perform(page, "Run");
  await expect(status(page)).toContainText("Exited with 4");
});

test("two tabs never overwrite each other", async ({ page, context, site, open }) => {
  await open("fork");
  await type(page, program(1));
  await expectStored(page, 1);
  const second = await context.newPage();
  await second.goto(site.url);
  await shows(second, 1);
  await type(second, program(2));
  await type(page, program(3));
  await expectStored(page, 2, 3);
  await Promise.all([page.reload(), second.reload()]);
  await shows(page, 3);
  await shows(second, 2);
});

test("a damaged link gets a message, and the work stays", async ({ page, site, open }) => {
  await open({ "a.ll": program(6) });
  const whole = read("web/tests/fixtures/link-1.txt").trim();
  const links = [
    [whole.slice(0, -9), "damaged or cut short"],
    [`${whole.slice(0, 60)}AAAA${whole.slice(64)}`, "damaged or cut short"],
    ["#w1=%%%", "damaged or cut short"],
    [packed({ version: 1, files: [{ name: 1 }] }), "it is damaged"],
    [packed({ version: 2 }), "newer Heddle"],
    ["#w2=abc", "newer Heddle"],
    [packed({ version: 1, about: " ".repeat(65 << 20) }), "more than 64 MiB"],
    ["#example=none", "no such example"],
  ];
  for (const [fragment, message] of links) {
    await page.goto(site.url + fragment);
    await expect(page.getByRole("alert")).toContainText(message);
    await button(page, "Dismiss").click();
  }
  await shows(page, 6);
});

const cachedFiles = (page) =>
  page.evaluate(async () => {
    const lists = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return lists.flat().map(({ url }) => url.split("/").at(-1));
  });

async function keptOffline(page) {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await inStore(page, "count");
}

test("after one visit the page works offline", async ({ page, site, open }) => {
  await open("fork");
  await type(page, program(8));
  await expectStored(page, 8);
  await keptOffline(page);
  site.close();
  await page.reload();
  await perform(page, "Run");
  await expect(status(page)).toContainText("Exited with 8");
  await button(page, "Graph").click();
  await expect(page.getByRole("group", { name: "Control-flow graph" })).toContainText("ret i32 8");
});

test("a new release replaces the old, whose open tabs are told", async ({ page, context, site, open }) => {
  await open("fork");
  await keptOffline(page);
  site.release();
  const next = await context.newPage();
  await next.goto(site.url);
  await expect(button(page, "Reload")).toBeVisible();
  await expect(button(next, "Reload")).toHaveCount(0);
  expect((await cachedFiles(next)).filter((name) => !site.files.has(name))).toEqual([]);
  await type(next, program(9));
  await expectStored(next, 9);
  site.close();
  await button(page, "Reload").click();
  await perform(page, "Run");
  await expect(region(page, "Output")).toContainText("hello");
});
