import { defineConfig } from "@playwright/test";
import { chromium } from "./tests/chromium";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: process.env.CI ? "dot" : "list",
  use: { launchOptions: chromium },
});
