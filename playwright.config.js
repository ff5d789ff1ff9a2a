// @ts-check
import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/browser/support/browsers.js";

// Playwright's own Firefox is a patched one. This channel speaks WebDriver BiDi to a stock one, which scripts/test finds.
// Playwright is held at 1.64, because later ones send a command that Firefox 157 does not know.
const firefox = {
  name: "firefox",
  use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: process.env.FIREFOX } },
  grep: /@firefox/,
};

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
  },
  projects: [{ name: "chromium", use: { launchOptions: chromiumOptions() } }, ...(process.env.FIREFOX ? [firefox] : [])],
});
