// @ts-check
import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/browser/support/browsers.js";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.js",
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Generous, for slow and busy machines: no test is about speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    serviceWorkers: "block",
    launchOptions: chromiumOptions(),
  },
});
