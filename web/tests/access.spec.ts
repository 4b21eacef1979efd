// Every view, light and dark, wide and narrow. SCREENSHOTS names a folder in which to keep pictures of them.

import { button, expect, perform, read, tab, test } from "./page";

const axe = read("web/node_modules/axe-core/axe.min.js");

const views = {
  race: ["racy-sum", (page) => perform(page, "Run")],
  iterations: ["dynamic", (page) => perform(page, "Run").then(() => tab(page, "Iterations").click())],
  scaling: [
    "false-sharing",
    async (page) => {
      await perform(page, "Run");
      await tab(page, "Scaling").click();
      await page.getByRole("table").waitFor();
    },
  ],
  wasm: ["gcd", (page) => button(page, "Wasm").click()],
  step: ["pthreads", (page) => perform(page, "Run").then(() => tab(page, "Step").click())],
  explore: ["store-buffering", (page) => perform(page, "Explore").then(() => perform(page, "a=0 b=0"))],
  graph: ["gcd", (page) => button(page, "Graph").click()],
  remarks: ["attributes", (page) => button(page, "Remarks").click()],
  gallery: ["hello", (page) => button(page, "Examples").click()],
};

const sizes = { wide: { width: 1360, height: 820 }, narrow: { width: 390, height: 800 } };

for (const colorScheme of ["light", "dark"]) {
  for (const [size, viewport] of Object.entries(sizes)) {
    test.describe(() => {
      test.use({ colorScheme, viewport });
      test(`nothing is seriously hard to use, ${colorScheme} and ${size}`, async ({ page, open }) => {
        for (const [view, [example, reach]] of Object.entries(views)) {
          await page.goto("about:blank");
          await open(example);
          await reach(page);
          await page.waitForTimeout(400);
          await page.evaluate(axe);
          const { violations } = await page.evaluate("axe.run()");
          const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
          const found = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
          expect.soft(found, view).toEqual([]);
          expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(viewport.width);
          const folder = process.env.SCREENSHOTS;
          if (folder) await page.screenshot({ path: `${folder}/${view}-${colorScheme}-${size}.png`, fullPage: true });
        }
      });
    });
  }
}
