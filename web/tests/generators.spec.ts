// Snippets in sites that real generators build, by the recipes of docs/embedding.md. `make test-long` runs these.

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import { button, region } from "./page";
import { heddle, host, need, optimised } from "./site";
import { expect, expectToScrollOver, numberBeside, screenshot, test } from "./snippets";

const fixtures = join(import.meta.dirname, "fixtures");
const fromDebian = (name) => `apt-get install ${name}`;

/**
 * `folder` is where Heddle's files go, and `raceLine` the number that a reader sees beside the racing line.
 * `copy` finds the site's button for that, and `darken` uses its switch.
 */
const generators = {
  mkdocs: {
    command: ["mkdocs", "build", "--site-dir", "out"],
    advice: fromDebian("mkdocs"),
    folder: "docs/heddle",
    raceLine: 11,
  },
  material: {
    command: ["mkdocs", "build", "--site-dir", "out"],
    probe: { args: ["build", "--help"], answer: /material/ },
    advice: fromDebian("mkdocs-material"),
    folder: "docs/heddle",
    raceLine: 11,
    copy: ".md-clipboard",
    darken: (page) => page.getByTitle("Switch to dark mode").click(),
  },
  sphinx: {
    command: ["sphinx-build", ".", "out"],
    advice: fromDebian("python3-sphinx python3-sphinx-copybutton"),
    folder: "extra/heddle",
    raceLine: 31,
    copy: ".copybtn",
  },
  mdbook: {
    command: ["mdbook", "build", "--dest-dir", "out"],
    advice: "micromamba install -c conda-forge mdbook",
    folder: "src/heddle",
    raceLine: 11,
    copy: ".clip-button",
    async darken(page) {
      await button(page, "Change theme").click();
      await page.getByRole("menuitem", { name: "Navy" }).click();
    },
  },
  docusaurus: {
    command: [join(fixtures, "docusaurus/node_modules/.bin/docusaurus"), "build", "--out-dir", "out", "--no-minify"],
    advice: "make test-long",
    folder: "static/heddle",
    raceLine: 11,
    copy: '[aria-label="Copy code to clipboard"]',
    darken: (page) => page.getByRole("button", { name: /^Switch between dark and light mode/ }).click(),
  },
};

/** Tests a fixture's snippets as its author would, builds it, and returns the site's files. */
function build(name, { command: [tool, ...args], probe = { args: ["--version"], answer: /\d/ }, advice, folder }) {
  const { stdout } = spawnSync(tool, probe.args, { encoding: "utf8" });
  need(probe.answer.test(stdout ?? ""), `${name} is missing; get it with: ${advice}`);

  const cwd = mkdtempSync(join(tmpdir(), `heddle-${name}-`));
  const modules = join(fixtures, name, "node_modules");
  cpSync(join(fixtures, name), cwd, { recursive: true, filter: (path) => basename(path) !== "node_modules" });
  execFileSync(heddle, ["test", "--engine=native", "."], { cwd });
  execFileSync(heddle, ["site", folder], { cwd });
  if (existsSync(modules)) symlinkSync(modules, join(cwd, "node_modules"));
  execFileSync(tool, args, { cwd, stdio: "pipe" });

  const out = join(cwd, "out");
  const entries = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  const files = new Map(paths.map((path) => [relative(out, path), readFileSync(path)]));
  rmSync(cwd, { recursive: true });
  return files;
}

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

for (const [name, generator] of Object.entries(generators)) {
  test(`a reader uses the snippets of a site that ${name} builds`, optimised, async ({ page }) => {
    test.slow();
    const site = await host(build(name, generator));
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /React|hydrat/i.test(message.text()) && faults.push(message.text()));
    await page.route(
      (url) => !url.href.startsWith(site.url),
      (route) => route.abort(),
    );
    await page.goto(site.url);
    const snippet = page.locator("heddle-snippet").first();
    const code = page.locator("pre", { hasText: "int sum = 0" });
    const racingLine = page.locator(".cm-line", { hasText: "sum += 1" });

    await test.step("the block is the site's own, less its hidden lines", async () => {
      await expect(button(snippet, "Run")).toBeVisible();
      await expect.soft(code).toHaveCount(1);
      expect.soft(await code.last().innerText()).toMatch(/^\s*\d*int main/);
    });

    if (generator.copy) {
      await test.step("its copy button works", async () => {
        await code.last().hover();
        await page.locator(generator.copy).first().click();
        await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("sum += 1;");
      });
    }

    await test.step("a finding names the line that the reader sees", async () => {
      await button(snippet, "Run").click();
      await expect(region(page, "Output")).toContainText("a team of 3");
      await screenshot(page, `${name}-light`);
      await button(region(page, "Findings"), `main.c:${generator.raceLine}`).first().click();
      expect(await numberBeside(racingLine)).toBe(String(generator.raceLine));
    });

    await test.step("the editor gets the keys that the site has shortcuts for", async () => {
      await page.keyboard.press("End");
      await page.keyboard.type(" // sf/?np,.!");
      for (const key of ["ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]) {
        await page.keyboard.press(key);
      }
      await page.keyboard.type("#");
      await expect(racingLine).toHaveText("sum += 1; // sf/?np,.#!");
      expect(page.url()).toBe(site.url);
    });

    await test.step("the wheel scrolls past the editor", async () => {
      await page.setViewportSize({ width: 1280, height: 500 });
      await expectToScrollOver(page, racingLine);
      await page.setViewportSize({ width: 1280, height: 720 });
      await page.mouse.wheel(0, -2000);
    });

    if (generator.darken) {
      await test.step("the dark switch turns the snippet and its block, and keeps the edits", async () => {
        await generator.darken(page);
        for (const name of ["Run", "Check"]) await expect(button(page, name)).toHaveCSS("color-scheme", "dark");
        await expect(racingLine).toContainText("sf/?np");
        await screenshot(page, `${name}-dark-editor`);
      });
    }

    await test.step("an element around a block gives it its options", async () => {
      await button(snippet, "Reset").click();
      await expect(code).toBeVisible();
      const wrapper = page.locator('heddle-snippet[action="check"]');
      await button(wrapper, "Check").click();
      await expect(region(wrapper, "Findings")).toContainText(/None in \d+ execution/);
      await screenshot(page, `${name}-end`);
    });

    await test.step("the next page has its own", async () => {
      await page.locator('a[href*="next"]:visible').first().click();
      await expect(page.locator("heddle-snippet")).toHaveCount(1);
      await button(page, "Run").click();
      await expect(region(page, "Output")).toContainText("the next page");
    });

    expect(faults).toEqual([]);
    site.close();
  });
}
