// Links and saved work: nothing is lost, and what a release stored opens in every later one.

import { randomBytes } from "node:crypto";
import { inflateSync } from "node:zlib";
import {
  built,
  button,
  choose,
  expect,
  packed,
  perform,
  read,
  region,
  sourceLine,
  status,
  tab,
  tabs,
  test,
  type,
} from "./page";
import { slow } from "./site";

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

const entries = (page) => page.getByRole("dialog", { name: "Saved work" }).getByRole("listitem");
const entry = (page, hasText) => entries(page).filter({ hasText });

/** Makes a saved workspace of a program with a number. */
async function save(page, open, n) {
  await open("fork");
  await type(page, program(n));
  await expect(page).not.toHaveURL(/#/);
}

test(
  "saved entries differ by a line of their own, and keep the names that they are given",
  slow,
  async ({ page, open }) => {
    await save(page, open, 11);
    await save(page, open, 12);
    await button(page, "Saved").dblclick();
    await expect(entries(page)).toHaveText([/ret i32 12/, /ret i32 11/]);
    for (const n of [11, 12]) {
      await button(entry(page, `ret i32 ${n}`), "Rename fork.ll").click();
      await page.keyboard.type(`Week ${n}\n`);
      await expect(button(page, `Rename Week ${n}`)).toBeFocused();
    }
    await page.keyboard.press("Enter");
    await page.keyboard.type("Never mind");
    await page.keyboard.press("Escape");
    await expect(entries(page)).toHaveText([/^Week 12/, /^Week 11/]);
    await page.keyboard.press("Escape");
    await type(page, program(13));
    await page.reload();
    await expect(page).toHaveTitle("Week 12 · Heddle");
    await button(page, "Saved").click();
    await expect(entries(page)).toHaveText([/^Week 12/, /^Week 11/]);
  },
);

test("a double click deletes one entry, which comes back to its place even later", slow, async ({ page, open }) => {
  for (const n of [11, 12, 13, 14]) await save(page, open, n);
  await button(page, "Saved").click();
  await button(entry(page, "ret i32 12"), "Delete fork.ll").dblclick({ delay: 100 });
  await expect(button(page, "Undo")).toBeFocused();
  await expectStored(page, 11, 13, 14);
  await page.keyboard.press("Escape");
  await button(page, "Saved").click();
  await button(page, "Undo").dblclick({ delay: 100 });
  await expect(entries(page)).toHaveText([/i32 14/, /i32 13/, /i32 12/, /i32 11/]);
  await expectStored(page, 11, 12, 13, 14);
});

test(
  "a workspace that another tab shows cannot be deleted, even from an old list",
  slow,
  async ({ page, site, open }) => {
    await save(page, open, 11);
    await open("gcd");
    await button(page, "Saved").click();
    await button(page, "Delete fork.ll").waitFor();
    const second = await page.context().newPage();
    await second.goto(site.url);
    await shows(second, 11);
    await button(page, "Delete fork.ll").click();
    await expect(entries(page)).toContainText("open in another tab");
    await expect(button(page, "Delete fork.ll")).toHaveCount(0);
    await expectStored(page, 11);
  },
);

test(
  "undoing a deletion brings back what another tab wrote since the list was drawn",
  slow,
  async ({ page, site, open }) => {
    await save(page, open, 11);
    await open("gcd");
    await button(page, "Saved").click();
    await button(page, "Delete fork.ll").waitFor();
    const second = await page.context().newPage();
    await second.goto(site.url);
    await type(second, program(12));
    await expectStored(page, 12);
    await second.close();
    await page.waitForFunction(async () => (await navigator.locks.query()).held.length === 0);
    await button(page, "Delete fork.ll").click();
    await expectStored(page);
    await button(page, "Undo").click();
    await expectStored(page, 12);
  },
);

test("Back and Forward return to each workspace, and make no copies", async ({ page, site }) => {
  await page.goto(site.url);
  await button(page, "Saved").click();
  await button(page, "New LLVM IR").click();
  await expect(tabs(page, "Files")).toHaveText(["main.ll"]);
  await type(page, program(11));
  await button(page, "Examples").dblclick();
  await page.locator('a[href="#example=fork"]').click();
  await expect(tabs(page, "Files")).toHaveText(["fork.ll"]);
  await type(page, program(12));
  await page.goBack();
  await shows(page, 11);
  await type(page, program(13));
  await page.goBack();
  await expect(tabs(page, "Files")).toHaveText(["racy-sum.c"]);
  await page.goForward();
  await shows(page, 13);
  await page.goForward();
  await shows(page, 12);
  await button(page, "Saved").click();
  await entry(page, "ret i32 13").getByRole("button").first().click();
  await shows(page, 13);
  await page.reload();
  await shows(page, 13);
  await page.goBack();
  await shows(page, 12);
  await expectStored(page, 12, 13);
});

test("a link and a reload keep the stage and the view", async ({ page, browser, open }) => {
  await open({ "a.c": "int main(void) { int n = 4; return n; }" }, { passes: ["mem2reg", "dce"] });
  await tab(page, "mem2reg").click();
  for (const toggle of ["Diff", "Debug info", "Graph"]) await button(page, toggle).click();
  const other = await browser.newPage();
  await other.goto(await sharedLink(page));
  await page.reload();
  for (const each of [page, other]) {
    await expect(tab(each, "mem2reg")).toHaveAttribute("aria-selected", "true");
    await expect(region(each, "LLVM IR").getByRole("button", { pressed: true })).toHaveText(["Debug info", "Graph"]);
  }
  await other.close();
});

test("a link opens its run in the view that was shown", slow, async ({ page, browser, open }) => {
  await open("dynamic");
  await perform(page, "Run");
  await tab(page, "Iterations").click();
  const other = await browser.newPage();
  await other.goto(await sharedLink(page));
  await perform(other, "Run");
  await expect(tab(other, "Iterations")).toHaveAttribute("aria-selected", "true");
  await other.close();
});

test("a link whose view makes no sense still opens", slow, async ({ page, open }) => {
  await open({ "a.ll": program(1) }, { view: { stage: "last", diff: 3, graph: true, later: {} } });
  await expect(page.getByRole("group", { name: "Control-flow graph" })).toContainText("ret i32 1");
});

test("passes that a RUN line displaces come back: by Undo, without the line, or later", async ({ page, open }) => {
  const own = ["parsed", "mem2reg", "instsimplify"];
  const paste = async () => {
    await type(page, `; RUN: opt -S -passes=dce %s\n${program(1)}`);
    await expect(tabs(page, "Stages")).toHaveText(["parsed", "dce"]);
  };
  await open({ "a.ll": program(1) }, { passes: own.slice(1) });
  await paste();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(tabs(page, "Stages")).toHaveText(own);
  await expect(button(page, "Undo")).toHaveCount(0);
  await paste();
  await button(page, "Undo").click();
  await expect(tabs(page, "Stages")).toHaveText(own);
  await type(page, "@g = global i8 0");
  await expect(region(page, "LLVM IR")).toContainText("@g");
  await paste();
  await page.reload();
  await button(page, "Passes").click();
  await button(page, "Restore them").click();
  await expect(tabs(page, "Stages")).toHaveText(own);
});

test("the browser is asked to keep the storage, once there is work in it", slow, async ({ page, open }) => {
  await page.addInitScript("self.asked = 0; navigator.storage.persist = async () => ++self.asked > 0");
  await open("fork");
  expect(await page.evaluate("asked")).toBe(0);
  for (const n of [1, 2]) {
    await type(page, program(n));
    await expectStored(page, n);
  }
  expect(await page.evaluate("asked")).toBe(1);
});

test("storage is not blamed when the compiler cannot be loaded, and the work is kept", slow, async ({ page, site }) => {
  const module = [...site.files.keys()].filter((name) => name.includes(".wasm"));
  for (const name of module) site.files.delete(name);
  await page.goto(`${site.url}#example=fork`);
  await type(page, program(1));
  await page.waitForTimeout(2000);
  await expect(page.getByText(/storage/)).toHaveCount(0);
  await page.reload();
  await shows(page, 1);
});

test(
  "storage is called full while it is, and the page asks before it loses the work",
  slow,
  async ({ page, site, open }) => {
    const devtools = await page.context().newCDPSession(page);
    const origin = new URL(site.url).origin;
    await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1_000_000 });
    await open({ "a.ll": program(1) });
    await choose(page, { "big.bin": randomBytes(5 << 20) });
    await expect(page.getByRole("alert")).toContainText("not saved: this browser's storage is full");
    const asking = page.waitForEvent("dialog");
    await page.close({ runBeforeUnload: true });
    await (await asking).dismiss();
    await button(page, "Remove big.bin").click();
    await expect(page.getByRole("alert")).toHaveCount(0);
  },
);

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

test("a new release replaces the old, whose open tabs are told", slow, async ({ page, context, site, open }) => {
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
