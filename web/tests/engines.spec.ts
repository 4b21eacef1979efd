// The main paths of the page and the embed, and the same JSON, in Chromium, Firefox and WebKit.

import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addClientPage } from "./client";
import { engines } from "./drivers";
import { nestings } from "./nestings";
import { link, read } from "./page";
import { expect, heddle, host, optimised, test } from "./site";
import { region, User } from "./user";

const status = "[role=status]";
const maxSteps = 2_000_000;
const passes = "mem2reg,instsimplify,simplifycfg,dce";

async function usePage(user, site, picture) {
  const { browser } = user;
  const open = async (fragment, text) => {
    await browser.visit(site.url + fragment);
    await user.sees(region("Source"), text);
  };

  await test.step("run a racy program, and see its race and its timeline", async () => {
    await open("", "sum += i");
    await user.sees(region("LLVM IR"), "define");
    await user.click("Run");
    await user.sees(region("Output"), "should be 5050");
    await user.sees(region("Findings"), "reduction(+:sum)");
    await user.waitsFor(() => document.querySelector("canvas")?.width > 100);
    await picture("run");
  });
  await test.step("see the graph", async () => {
    await user.click("Graph");
    await user.sees(region("Control-flow graph"), "ret ");
    await picture("graph");
    await user.click("Graph");
  });
  await test.step("leave the gallery by a click beside it", async () => {
    await user.click("Examples");
    await user.sees("dialog", "A racy sum");
    await picture("gallery");
    await browser.click(3, 3);
    await user.waitsFor(() => document.querySelector("dialog") === null);
  });
  await test.step("check", async () => {
    await open("#example=hidden-race", "pairs");
    await user.click("Check");
    await user.sees(region("Findings"), "data race on 'pairs[");
  });
  await test.step("explore, and open an execution", async () => {
    await open("#example=store-buffering", "atomic");
    await user.click("Explore");
    await user.click("a=0 b=0");
    await user.sees(".execution", "it could also have seen 1");
    await picture("explore");
  });
  await test.step("stop an endless loop", async () => {
    await open(link({ "endless.ll": read("playground/testdata/hosts/endless.ll") }), "before the loop");
    await user.click("Run");
    await user.sees(status, "steps");
    await user.click("Stop");
    await user.sees(status, "Stopped");
    await user.sees(region("Output"), "before the loop");
  });
  await test.step("type a program, run it by the keyboard, and share it", async () => {
    await open(link({ "a.c": "int unwritten = ;" }), "unwritten");
    await user.retypes(region("Source"), "int main(void) { return 6 * 7; }");
    await browser.press("Control", "Enter");
    await user.sees(status, "Exited with 42");
    await user.click("Share");
    await user.click("Link", "input");
    const address = await browser.evaluate(() => document.activeElement.value);
    await picture("share");
    await open("#example=hello", "hello");
    await open(new URL(address).hash, "6 * 7");
  });
  await test.step("come back offline, to the saved work", async () => {
    await user.waitsFor(() => navigator.serviceWorker.controller !== null);
    await user.waitsFor(async () => (await navigator.locks.query()).held.length === 0);
    await user.retypes(region("Source"), "int main(void) { return 43; }");
    await user.sees(region("LLVM IR"), "i32 43");
    expect(site.downloads()).toBe(1);
    expect(site.sent).toBeLessThanOrEqual(5_000_000);
    site.close();
    await open("index.html", "return 43");
    await user.click("Run");
    await user.sees(status, "Exited with 43");
  });
}

async function useEmbed(user, site, picture) {
  const code = read("playground/examples/racy-sum.c").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const html = `<!doctype html><script src="${site.url}heddle.js"></script>
    <heddle-snippet threads="2"><pre><code class="language-c">${code}</code></pre></heddle-snippet>`;
  const manual = await host(new Map([["index.html", html]]));
  try {
    await user.browser.visit(manual.url);
    await user.click("Run");
    await user.sees(region("Findings"), "reduction(+:sum)");
    await user.click("Edit");
    await user.retypes(".editor", "int main(void) { return 6 * 7; }");
    await picture("snippet");
    await user.browser.press("Control", "Enter");
    await user.sees(status, "Exited with 42");

    await user.browser.visit(`${site.url}embed.html${read("web/tests/fixtures/frame-1.txt").trim()}`);
    await user.click("Run");
    await user.sees(region("Output"), "1 + 1 & <b>");
  } finally {
    manual.close();
  }
}

/** Returns what the command prints natively for a request with one file: its JSON, or for `opt` its IR. */
function natively({ action, files: [{ name, text }], ...settings }) {
  const cwd = test.info().outputPath();
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, name), text);
  const flags = Object.entries(settings).map(([key, value]) => `--${key.replace("maxSteps", "max-steps")}=${value}`);
  if (action !== "opt") flags.push("--json");
  const options = { cwd, encoding: "utf8", env: {}, maxBuffer: 1 << 28 };
  return spawnSync(heddle, [action, "--engine=native", ...flags, name], options).stdout;
}

const ask = (browser, request) => browser.evaluate((json) => engine.runJSON(json), JSON.stringify(request));

/** Sees that a browser gives the command's bytes, and returns its response. */
async function expectSame(browser, request, label) {
  const json = await ask(browser, request);
  const response = JSON.parse(json);
  expect(request.action === "opt" ? (response.ir ?? json) : json, label).toBe(natively(request));
  return response;
}

async function compareJSON(browser) {
  const fileAt = (folder, name) => [{ name, text: read(`playground/${folder}/${name}`) }];
  for (const name of readdirSync(new URL("../../playground/testdata/hosts", import.meta.url))) {
    for (const tier of ["interpreter", "compiled"]) {
      const request = { action: "run", files: fileAt("testdata/hosts", name), seed: 7, maxSteps, tier };
      await expectSame(browser, request, `${name}, ${tier}`);
    }
  }
  const examples = [
    ["racy-sum.c", { action: "run", tier: "compiled" }],
    ["imbalance.c", { action: "run", maxSteps }],
    ["hidden-race.c", { action: "check" }],
    ["store-buffering.c", { action: "explore" }],
    ["reduction.c", { action: "opt", passes }],
  ];
  for (const [name, settings] of examples) {
    const response = await expectSame(browser, { ...settings, files: fileAt("examples", name) }, name);
    expect(response.status, name).not.toBe("error");
  }
}

/** Returns the greatest depth that is accepted. It may be below 256, since what holds the nest counts too. */
function deepest(requestAt) {
  let [accepted, refused] = [16, 272];
  while (refused - accepted > 1) {
    const depth = (accepted + refused) / 2;
    if (JSON.parse(natively(requestAt(depth))).status === "error") refused = depth;
    else accepted = depth;
  }
  return accepted;
}

const mains = { "a.c": "int main(void) { return 0; }", "a.ll": "define i32 @main() { ret i32 0 }" };

/** Of all constructs, a combined one takes the most frames to lower. */
const combined = "#pragma omp parallel for\nfor (int i = 0; i < 1; i++)\n";
const loops = (depth) => `void f(void) {\n${combined.repeat(depth)}; }`;
const allNestings = { ...nestings, "a.c": { ...nestings["a.c"], loops } };

async function nestToTheLimit(browser) {
  for (const [name, shapes] of Object.entries(allNestings)) {
    for (const [shape, text] of Object.entries(shapes)) {
      const runAt = (depth) => ({ action: "run", files: [{ name, text: `${text(depth)}\n${mains[name]}` }] });
      const depth = deepest(runAt);
      const label = `${depth} levels of ${shape}`;
      const { files } = runAt(depth);
      expect(await expectSame(browser, runAt(depth), label), label).toMatchObject({ status: "exited" });
      await expectSame(browser, { action: "opt", files, passes }, label);
      expect(JSON.parse(await ask(browser, { action: "view", files })).status, label).not.toBe("error");

      const refusal = await expectSame(browser, runAt(depth + 1), `more than ${label}`);
      expect(refusal.diagnostics[0].message, label).toContain("256");
    }
  }
}

for (const [name, start] of Object.entries(engines)) {
  test.describe(name, optimised, () => {
    // The tests of an engine share one browser, and so one worker. Each has an origin, and so storage, of its own.
    test.describe.configure({ mode: "default", timeout: 300_000 });
    let browser = null;
    test.beforeAll(async ({ playwright }) => {
      test.setTimeout(300_000);
      browser = await start(playwright);
    });
    test.afterAll(() => browser?.close());

    async function picture(view) {
      const folder = process.env.SCREENSHOTS;
      if (folder) writeFileSync(join(folder, `${name}-${view}.png`), await browser.screenshot());
    }

    test("the page", ({ site }) => usePage(new User(browser), site, picture));
    test("the embed", ({ site }) => useEmbed(new User(browser), site, picture));
    test("the JSON is the command's, also at the limit of nesting", async ({ site }) => {
      await browser.visit(addClientPage(site));
      await nestToTheLimit(browser);
      await compareJSON(browser);
    });
  });
}
