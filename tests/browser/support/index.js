import { test as base, expect } from "@playwright/test";
import { Explorer } from "./explorer.js";
import { serve } from "./site.js";

export { expect, Explorer };

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serve();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],

  baseURL: ({ site }, use) => use(site.url),

  /** Any error in the page fails the test, a breach of its security policy included, unless the test takes it out. */
  errors: [
    async ({ page }, use) => {
      const errors = [];
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.message));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],

  explorer: ({ page }, use) => use(new Explorer(page)),
});
