// What a reader does with a snippet, for the tests to share.

import { expect, host, test as withSite } from "./site";

export const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
export const block = (text) => `<pre><code class="language-c">${escaped(text)}</code></pre>`;
export const element = (text, attributes = "") => `<heddle-snippet ${attributes}>${block(text)}</heddle-snippet>`;
export const printing = (word) => `#include <stdio.h>\nint main(void) { puts("${word}"); }`;

/** `show` opens a page that has another origin than the script, unless its head names another script. */
export const test = withSite.extend({
  show: async ({ page, site }, use) => {
    const other = await host(new Map());
    await use((body, head = `<script src="${site.url}heddle.js"></script>`) => {
      other.files.set("index.html", `<!doctype html><meta charset="utf-8">${head}<body>${body}`);
      return page.goto(other.url);
    });
    other.close();
  },
});

/** Returns the number that the editor shows beside a line. */
export function numberBeside(line) {
  return line.evaluate((line) => {
    const { top } = line.getBoundingClientRect();
    const numbers = [...line.getRootNode().querySelectorAll(".cm-lineNumbers .cm-gutterElement")];
    const distance = (number) => Math.abs(number.getBoundingClientRect().top - top);
    return numbers.findLast((number) => distance(number) < 8).textContent;
  });
}

/** Turns the wheel over something, and expects the page to scroll. */
export async function expectToScrollOver(page, target) {
  await target.hover();
  const before = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, 40);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
}

export async function screenshot(page, name) {
  if (!process.env.SCREENSHOTS) return;
  await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
}

export { expect };
