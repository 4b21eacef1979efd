// Live snippets in other people's pages.

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { actionsOf, readSnippet, requestOf } from "../src/embed/snippet";
import { button, read, region, sourceLine } from "./page";
import { expect, heddle, host, isModule, need, test as withSite } from "./site";

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const block = (text) => `<pre><code class="language-c">${escaped(text)}</code></pre>`;
const element = (text, attributes = "") => `<heddle-snippet ${attributes}>${block(text)}</heddle-snippet>`;
const printing = (word) => `#include <stdio.h>\nint main(void) { puts("${word}"); }`;
const racy = read("playground/examples/racy-sum.c");

/** `show` opens a page that has another origin than the script. */
const test = withSite.extend({
  show: async ({ page, site }, use) => {
    const other = await host(new Map());
    await use((body) => {
      other.files.set("index.html", `<!doctype html><script src="${site.url}heddle.js"></script><body>${body}`);
      return page.goto(other.url);
    });
    other.close();
  },
});

test("markers are read as `heddle test` reads them", () => {
  for (const { text, request, error } of JSON.parse(read("runner/internal/snippet/testdata/snippets.json"))) {
    const snippet = readSnippet(text);
    const make = () => requestOf(snippet, actionsOf(snippet)[0]);
    if (error) expect(make).toThrow(error);
    else expect(make()).toEqual(request);
  }
});

test("fifty snippets cost one small script, and then one worker and one module", async ({ page, site, show }) => {
  await show(Array.from({ length: 50 }, (_, n) => element(printing(`number ${n}`))).join(""));
  await expect(button(page, "Run")).toHaveCount(50);
  expect(site.requests).toEqual(["heddle.js"]);
  expect(gzipSync(site.files.get("heddle.js")).length).toBeLessThanOrEqual(10_000);
  for (const n of [3, 49]) await button(page, "Run").nth(n).click();
  await expect(region(page, "Output")).toHaveText([/number 3/, /number 49/]);
  expect(page.workers()).toHaveLength(1);
  expect(site.requests.filter(isModule)).toHaveLength(1);
  expect(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(0);
});

test("a runaway snippet is stopped, and harms no other", async ({ page, show }) => {
  await show(element("int main(void) { for (;;); }") + element(printing("alive")));
  await button(page, "Run").first().click();
  await button(page, "Run").last().click();
  await expect(region(page, "Output")).toContainText("alive");
  await button(page, "Stop").click();
  await expect(page.getByRole("status").first()).toHaveText("Stopped");
});

test("a snippet shows findings and a timeline, and is edited, reset and opened", async ({ page, context, show }) => {
  await show(element(racy, 'threads="2"'));
  await button(page, "Run").click();
  await expect(region(page, "Findings")).toContainText("reduction(+:sum)");
  await expect(page.getByRole("img", { name: /^Timeline of 2 threads/ })).toBeVisible();
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/snippet.png`, fullPage: true });

  await button(page, "Edit").click();
  await page.getByRole("textbox").fill(printing("edited"));
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(region(page, "Output")).toContainText("edited");
  await button(page, "Reset").click();
  await expect(page.locator("pre", { hasText: "sum += i" })).toBeVisible();

  const [playground] = await Promise.all([context.waitForEvent("page"), button(page, "Open in playground").click()]);
  await expect(sourceLine(playground, "sum += i")).toBeVisible();
  await expect(playground.getByLabel("Threads")).toHaveValue("2");
});

test("attributes choose the action", async ({ page, show }) => {
  const cases = [
    ["Check", 'action="check"', read("playground/examples/hidden-race.c"), "data race"],
    ["Explore", 'action="explore"', read("playground/examples/store-buffering.c"), "weak memory only"],
    ["Show IR", 'action="lower"', racy, "@__kmpc_fork_call"],
    ["Show changes", 'action="diff" passes="mem2reg"', racy, "-  %i.private = alloca"],
    ["Run", 'threads="two"', racy, "'two' is not a whole number"],
  ];
  await show(cases.map(([, attributes, text]) => element(text, attributes)).join(""));
  for (const [index, [label, , , shown]] of cases.entries()) {
    const snippet = page.locator("heddle-snippet").nth(index);
    await button(snippet, label).click();
    await expect(snippet.locator(".result")).toContainText(shown);
  }
});

test("blocks with <br> and line numbers are upgraded, also after in-page navigation", async ({ page, show }) => {
  const generated = (word) => {
    const text = `// heddle: run\n// heddle: file a.c\n${printing(word)}\n// heddle: file b.c\nint b;`;
    const number = '<span class="codeLineNumber_x">9</span>';
    const lines = text.split("\n").map((line) => `<span class="token-line">${number}${escaped(line)}<br></span>`);
    return `<div class="theme-code-block"><pre><code>${lines.join("")}</code></pre><button>Copy</button></div>`;
  };
  await show(`<main>${generated("first")}${block("int unmarked;")}</main>`);
  for (const word of ["first", "second"]) {
    await expect(page.locator("heddle-snippet")).toHaveCount(1);
    await expect(page.locator("heddle-snippet")).toContainText(word);
    await button(page, "Run").click();
    await expect(region(page, "Output")).toContainText(word);
    await page.locator("main").evaluate((main, html) => main.setHTMLUnsafe(html), generated("second"));
  }
});

test("a snippet follows the site's theme", async ({ page, show }) => {
  await show(`<style>.night { color: #eee }</style>${element(racy)}`);
  await expect(button(page, "Edit")).toHaveCSS("color-scheme", "light");
  await page.evaluate(() => document.body.classList.add("night"));
  await expect(button(page, "Edit")).toHaveCSS("color-scheme", "dark");
});

test("scripts can make requests of their own", async ({ page, show }) => {
  await show("");
  const files = [{ name: "a.c", text: printing("asked") }];
  expect(await page.evaluate((files) => Heddle.run({ action: "run", files }), files)).toMatchObject({
    stdout: "asked\n",
  });
});

test("a frame of format 1 runs its snippet", async ({ page, site }) => {
  await page.setContent(
    `<iframe height="400" src="${site.url}embed.html${read("web/tests/fixtures/frame-1.txt").trim()}">`,
  );
  await button(page.frameLocator("iframe"), "Run").click();
  await expect(region(page.frameLocator("iframe"), "Output")).toContainText("1 + 1 & <b>");
});

const generators = {
  mkdocs: { tool: "mkdocs", args: ["build", "--site-dir", "out"], copy: "docs/heddle", from: "mkdocs" },
  sphinx: { tool: "sphinx-build", args: [".", "out"], copy: "extra/heddle", from: "python3-sphinx" },
};

for (const [name, { tool, args, copy, from }] of Object.entries(generators)) {
  test(`a site that ${name} builds runs its snippets`, async ({ page }, info) => {
    need(spawnSync(tool, ["--version"]).status === 0, `${tool} is missing; get it with: apt-get install ${from}`);
    const cwd = info.outputPath();
    cpSync(join(import.meta.dirname, "fixtures", name), cwd, { recursive: true });
    execFileSync(heddle, ["test", "--engine=native", "."], { cwd });
    execFileSync(heddle, ["site", copy], { cwd });
    execFileSync(tool, args, { cwd, stdio: "pipe" });

    const out = join(cwd, "out");
    const entries = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = entries.map((entry) => join(entry.parentPath, entry.name));
    const site = await host(new Map(paths.map((path) => [relative(out, path), readFileSync(path)])));
    await page.route(
      (url) => !url.href.startsWith(site.url),
      (route) => route.abort(),
    );
    await page.goto(site.url);
    await button(page, "Run").click();
    await expect(region(page, "Output")).toContainText("a team of 3");
    expect(await page.locator("heddle-snippet > *").first().innerText()).toMatch(/^int main/);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
    site.close();
  });
}
