import { readFileSync } from "node:fs";
import { button, region, type } from "./page";
import { expect, test } from "./site";

const endless = readFileSync(new URL("../../playground/testdata/hosts/endless.ll", import.meta.url), "utf8");

test("the page stays responsive during an endless loop, which Stop ends", async ({ page, site }) => {
  await page.goto(site.url);
  await type(page, endless);
  await button(page, "Run").click();
  await expect(page.getByRole("status")).toContainText("steps");
  await type(page, "; typed while it runs");
  await expect(region(page, "Source")).toContainText("typed while it runs");
  await button(page, "Stop").click();
  await expect(region(page, "Output")).toContainText("before the loop");
  await expect(page.getByRole("status")).toContainText("Stopped");
});
