// Files that a program reads and writes.

import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { built, button, choose, expect, packed, perform, read, region, status, tabs, test } from "./page";
import { slow } from "./site";

const dump = `#include <stdio.h>
int main(void) {
  FILE *in = fopen("in.bin", "rb");
  if (!in) return 3;
  for (int c; (c = fgetc(in)) != EOF;) printf("%02x", c);
}`;
const binary = Buffer.from("fffe000d0a", "hex");

async function expectDump(page) {
  await perform(page, "Run");
  await expect(region(page, "Output")).toContainText(binary.toString("hex"));
}

async function share(page) {
  await button(page, "Share").click();
  return page.getByRole("textbox", { name: "Link" }).inputValue();
}

/** The colours at the corners of each image, by its name. */
const corners = (page) =>
  page.locator(".written-files canvas").evaluateAll((canvases) => {
    const colour = (canvas, x, y) => {
      const { data } = canvas.getContext("2d").getImageData(x * (canvas.width - 1), y * (canvas.height - 1), 1, 1);
      return data[3] ? Array.from(data.slice(0, 3), (level) => level.toString(16).padStart(2, "0")).join("") : "none";
    };
    const all = (canvas) => [0, 1, 2, 3].map((n) => colour(canvas, n % 2, n >> 1)).join(" ");
    return Object.fromEntries(canvases.map((canvas) => [canvas.ariaLabel, all(canvas)]));
  });

test("a file that is no source is read byte for byte, and saved work and links keep it", async ({ page, open }) => {
  await open("fork");
  await choose(page, { "in.bin": binary, "dump.c": dump });
  await expect(button(page, "Remove in.bin")).toBeVisible();
  await expect(tabs(page, "Files")).toHaveText(["dump.c"]);
  await expectDump(page);
  await page.reload();
  await expectDump(page);
  const link = await share(page);
  await page.keyboard.press("Escape");

  await button(page, "Remove in.bin").click();
  await expect(status(page)).toContainText("edited since");
  await perform(page, "Run");
  await expect(region(page, "Output")).toContainText('not given a file "in.bin"');
  await page.goto(link);
  await expect(button(page, "Remove in.bin")).toBeVisible();
  await expectDump(page);
});

test("data that is dropped on an example does not keep a source from replacing it", slow, async ({ page, open }) => {
  await open("fork");
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "other.bin"));
    return transfer;
  }, Array.from(binary));
  await region(page, "Source").dispatchEvent("drop", { dataTransfer });
  await page.getByRole("textbox", { name: "Name of other.bin" }).fill("in.bin");
  await page.keyboard.press("Enter");
  await choose(page, { "dump.c": dump });
  await expect(tabs(page, "Files")).toHaveText(["dump.c"]);
  await expectDump(page);
});

test("a link says when it leaves data out, which saved work still keeps", slow, async ({ page, open }) => {
  await open({ "dump.c": dump });
  await choose(page, { "big.bin": randomBytes(5 << 20), "vast.bin": Buffer.alloc(30 << 20) });
  await expect(page.getByRole("alert")).toContainText("vast.bin cannot be opened");
  await button(page, "Dismiss").click();
  expect((await share(page)).length).toBeLessThan(2000);
  await expect(page.getByRole("alert")).toContainText("leaves them out. Send them with it: big.bin");
  await expect(async () => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await built(other);
    const text = await region(other, "Source").textContent();
    await other.close();
    expect(text).toContain("5,242,880 bytes");
  }).toPass();
});

test("a link of format 1 with data opens whole, unless the data is damaged", async ({ page, site }) => {
  await page.goto(site.url + read("web/tests/fixtures/link-1-data.txt").trim());
  await expectDump(page);
  const dataFiles = [{ name: "a", base64: "not base64" }];
  await page.goto(site.url + packed({ version: 1, files: [{ name: "a.c", text: "" }], dataFiles }));
  await expect(page.getByRole("alert")).toContainText("it is damaged");
});

test("written files are listed and downloaded, and images are drawn", async ({ page, open }) => {
  await open({ "images.c": read("web/tests/fixtures/images.c") });
  await perform(page, "Run");
  const [colours, greys] = ["ff0000 0000ff 000000 ffffff", "0a0a0a 202020 000000 ffffff"];
  await expect
    .poll(() => corners(page))
    .toEqual({
      "ascii.ppm": colours,
      "binary.ppm": colours,
      "picture.bmp": colours,
      "ascii.pgm": greys,
      "binary.pgm": greys,
      "deep.pgm": greys,
      "bits.pbm": "ffffff 000000 000000 ffffff",
      "short.ppm": "ff0000 none none none",
    });
  const item = (hasText) => page.getByRole("list", { name: "Written files" }).getByRole("listitem").filter({ hasText });
  await expect(item("short.ppm")).toContainText("ends early");
  await expect(item("vast.ppm")).toContainText("not drawn: it is too large");
  await expect(item("notes")).toHaveText("<b>notes.txt45 bytesDownload");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download binary.pgm").click()]);
  expect(download.suggestedFilename()).toBe("binary.pgm");
  expect(readFileSync(await download.path(), "latin1")).toBe("P5\n2 2\n255\n\n \0\xff");
});

test("a snippet reads its data file, and draws what it writes", async ({ page, site }) => {
  const snippet = `// heddle: run
#include <stdio.h>
int main(void) {
  int level;
  fscanf(fopen("level.txt", "r"), "%d", &level);
  fprintf(fopen("grey.pgm", "w"), "P2 1 1 255 %d", level);
}
// heddle: file level.txt
16`;
  await page.goto(`${site.url}embed.html#s1=${encodeURIComponent(snippet)}`);
  await button(page, "Run").click();
  await expect(button(page, "Download grey.pgm")).toBeVisible();
  await expect.poll(() => corners(page)).toEqual({ "grey.pgm": "101010 101010 101010 101010" });
});
