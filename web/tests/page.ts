// What a user does on the page, for the tests to share.

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, test as withSite } from "./site";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const tab = (page, name) => page.getByRole("tab", { name, exact: true });
export const tabs = (page, name) => page.getByRole("tablist", { name, exact: true }).getByRole("tab");
export const status = (page) => page.getByRole("status");

/** The lines of an editor that hold some text. */
export const sourceLine = (page, hasText) => region(page, "Source").locator(".cm-line", { hasText });
export const irLine = (page, hasText) => region(page, "LLVM IR").locator(".cm-line", { hasText });

/** Reads a file of the repository. */
export const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** Replaces the text of the open file. */
export async function type(page, text) {
  await region(page, "Source").getByRole("textbox").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Opens files from the disk, given by name. */
export async function choose(page, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open files").click()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })),
  );
}

/** Presses Run, Check or Explore, and waits for the result. */
export async function perform(page, action) {
  await button(page, action).click();
  await expect(button(page, "Stop")).toBeDisabled();
}

/** Waits until the open workspace has been built, with or without errors. */
export const built = (page) => expect(page.locator(".stages button, .problems li").first()).toBeAttached();

export const packed = (value) => `#w1=${deflateSync(JSON.stringify(value)).toString("base64url")}`;

/** The fragment of a link to some files, given by name. */
export const link = (files, rest = {}) =>
  packed({ version: 1, files: Object.entries(files).map(([name, text]) => ({ name, text })), ...rest });

/** `open` takes an example's name, or what `link` takes. An exception or a breach of the page's policy fails the test. */
export const test = withSite.extend({
  open: async ({ page, site }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      // Chromium's own editing tries to style the text that replaces a selection; no script is then at fault.
      const isEditing = /inline style/.test(message.text()) && !message.location().url.endsWith(".js");
      if (/Content.Security.Policy/.test(message.text()) && !isEditing) faults.push(message.text());
    });
    await use(async (what, rest) => {
      await page.goto(site.url + (typeof what === "string" ? `#example=${what}` : link(what, rest)));
      await page.evaluate(() => new Promise((opened) => setTimeout(opened, 50)));
      await built(page);
    });
    expect(faults).toEqual([]);
  },
});

export { expect };
