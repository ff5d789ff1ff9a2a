import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync } from "node:fs";
import path from "node:path";
import { expect, test } from "./support/index.js";
import { DIST, ROOT, serve } from "./support/site.js";

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });
  const stored = (page) => page.evaluate(() => caches.keys());

  /** Serves a copy of the site, lets the page store it, and then puts a new release on the server. */
  async function storeThenRelease(page, folder) {
    cpSync(DIST, folder, { recursive: true });
    const site = await serve(folder);
    await page.goto(`${site.url}#/commando/2`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const [first] = await stored(page);
    appendFileSync(path.join(folder, "host.js"), "\nglobalThis.release = 2;\n");
    execFileSync("sh", [path.join(ROOT, "scripts/stamp-offline")], { env: { ...process.env, TRUNK_STAGING_DIR: folder } });
    return { site, first };
  }

  async function reloadAndExpectNotice(page) {
    await page.reload();
    // The browser makes this check by itself, but in its own time.
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(page.getByText("A new release of spritescope is ready.")).toBeVisible();
  }

  test("a new release replaces the cached one, and the site then works with its server gone", async ({ explorer, page }, info) => {
    const { site, first } = await storeThenRelease(page, info.outputPath("site"));
    await reloadAndExpectNotice(page);
    await expect.poll(() => stored(page)).toEqual([expect.not.stringContaining(first)]);

    site.close();
    await page.goto(`${site.url}index.html#/dmg/3?chip=CARE`);
    await explorer.ready();
    await expect(explorer.chip("CARE")).toHaveClass(/selected/);
    expect(await page.evaluate(() => globalThis.release)).toBe(2);
  });

  test("a release that arrives while the app is still starting is announced too", async ({ page }, info) => {
    const { site } = await storeThenRelease(page, info.outputPath("site"));
    await page.addInitScript(() => {
      WebAssembly.instantiateStreaming = () => new Promise(() => {});
    });
    await reloadAndExpectNotice(page);
    await expect(page.locator("#loading")).toBeVisible();
    site.close();
  });

  test("a release takes over even if the page was fetching files when it arrived", async ({ page }, info) => {
    const { site } = await storeThenRelease(page, info.outputPath("site"));
    await page.addInitScript(async () => {
      const fetching = setInterval(() => fetch("icon.svg"), 5);
      const registration = await navigator.serviceWorker.ready;
      const stopOnceInstalled = () =>
        registration.installing?.addEventListener("statechange", () => setTimeout(() => clearInterval(fetching), 300));
      registration.addEventListener("updatefound", stopOnceInstalled);
      stopOnceInstalled();
    });
    await reloadAndExpectNotice(page);
    site.close();
  });
});

test("the site asks only its own folder, and its policy allows no other host or inline script", async ({ explorer, page, site, errors }) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await explorer.open("#/commando/2");
  expect(asked.filter((url) => !url.startsWith(site.url) && !url.startsWith("blob:"))).toEqual([]);
  expect(asked.filter((url) => url.endsWith("main_bg.wasm"))).toHaveLength(1);

  const other = await serve();
  const fetched = await page.evaluate((url) => fetch(url, { mode: "no-cors" }).then(() => true, () => false), other.url);
  other.close();
  expect(fetched).toBe(false);
  await page.evaluate(() => document.head.append(Object.assign(document.createElement("script"), { text: "self.ran = true" })));
  expect(await page.evaluate(() => self.ran)).toBeUndefined();
  expect(errors.splice(0).join()).toContain("Content Security Policy");
});

test("a crash shows a message, and reloading returns to the same place", async ({ explorer, page, errors }) => {
  await explorer.open("#/commando/2?chip=7D&scene=overlap&line=99");
  // The app counts on this call, so taking it away makes real Rust code panic.
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {
      throw new Error("out of order");
    };
    document.querySelector('[aria-label="Next frame"]').click();
  });
  const dialog = page.getByRole("dialog", { name: "spritescope has stopped" });
  await expect(dialog).toContainText("out of order");
  await dialog.getByRole("button", { name: "Reload" }).click();
  await expect(dialog).toBeHidden();
  await explorer.ready();
  await expect(page).toHaveURL(/chip=7D&scene=overlap&frame=1&line=99/);
  errors.splice(0);
});

test("a crash in the simulator is reported, and the next step starts a new one", async ({ explorer, page }) => {
  await explorer.open("#/commando/2");
  await explorer.pictureReady();
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function () {
      Worker.prototype.postMessage = post;
      this.postMessage(new Uint8Array(0));
    };
    document.querySelector('[aria-label="Next frame"]').click();
  });
  await expect(explorer.monitor).toContainText("The simulator crashed");
  await explorer.press("Next line");
  await expect(explorer.monitor).not.toContainText("crashed");
  expect((await explorer.nets(".high")).length).toBeGreaterThan(0);
});
